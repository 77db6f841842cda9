check_reliability <- function(matrix) {
  dimnames(matrix) <- rep(list(paste0("x", seq_len(nrow(matrix)))), 2)
  capture.output(
    alpha <- psych::alpha(matrix, check.keys = TRUE, warnings = FALSE),
    omega <- psych::omega(matrix, nfactors = 1, plot = FALSE)
  )
  list(alpha = alpha$total$std.alpha, omega = omega$omega.tot)
}
