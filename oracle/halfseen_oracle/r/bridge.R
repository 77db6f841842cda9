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

# The mean and variance of each column of `draws`, in batches of rows: see `sampling_gaps`.
summarise <- function(draws, batches = 20) {
  batch <- ceiling(seq_len(nrow(draws)) * batches / nrow(draws))
  means <- function(x) signif(rowsum(x, batch) / tabulate(batch), 7)
  list(mean = means(draws), variance = means(scale(draws, scale = FALSE)^2))
}

# The matrices of a stack [k, i, j] as a list, and back.
unstacked <- function(stack) asplit(stack, 1)
stacked <- function(matrices) aperm(simplify2array(matrices), c(3, 1, 2))
