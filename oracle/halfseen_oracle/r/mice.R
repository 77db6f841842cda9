check_pooling <- function(estimates, variances, df) {
  fits <- lapply(seq_len(ncol(estimates)), function(j) {
    mice::pool.scalar(estimates[, j], variances[, j], n = if (is.na(df)) Inf else df + 1)
  })
  take <- function(name) vapply(fits, `[[`, 0, name)
  se <- sqrt(take("t"))
  list(
    estimate = take("qbar"), se = se, df = take("df"), missing_information = take("fmi"),
    upper = take("qbar") + qt(0.975, take("df")) * se, added = take("r")
  )
}

check_fitting <- function(long, family) {
  long <- setNames(as.data.frame(ifelse(is.nan(long), NA, long)), c(".imp", ".id", "y", "x", "z", "g"))
  long$g <- factor(long$g)
  tables <- mice::complete(mice::as.mids(long), "all")
  fits <- function(formula) {
    mice::as.mira(lapply(tables, function(rows) {
      first <- glm(formula, family, rows, epsilon = 1e-14)
      glm(formula, family, rows, start = coef(first))  # its variances lag one step behind
    }))
  }
  whole <- fits(y ~ x * z + g)
  pooled <- summary(mice::pool(whole))
  list(
    estimate = pooled$estimate, se = pooled$std.error, df = pooled$df, p_value = pooled$p.value,
    joint = as.numeric(mice::D1(whole, fits(y ~ x * z))$result[1:4])
  )
}
