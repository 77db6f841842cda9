# What bridge.py needs on R's side.

version_of <- function(package) {
  if (requireNamespace(package, quietly = TRUE)) packageDescription(package)$Version else ""
}

# Returns list(value = ...) with every number a double, or list(error = ...).
attempt <- function(.function, ...) {
  nan_to_na <- function(x) if (is.double(x)) replace(x, is.nan(x), NA) else x
  to_double <- function(x) if (is.character(x)) x else x + 0
  tryCatch({
    value <- suppressMessages(suppressWarnings(do.call(.function, lapply(list(...), nan_to_na))))
    rapply(list(value = value), to_double, how = "replace")
  }, error = function(e) list(error = conditionMessage(e)))
}
