# Calls to sbgcop.

# Draws as [draw, i, j]. A column with more than `freeze_above` values keeps its normal scores.
copula_draws <- function(values, prior_df, sweeps, thin, freeze_above, seed) {
  fit <- sbgcop::sbgcop.mcmc(
    values, n0 = prior_df, nsamp = sweeps, odens = thin, impute = FALSE,
    plugin.threshold = freeze_above, seed = seed, verb = FALSE
  )
  aperm(fit$C.psamp, c(3, 1, 2))
}

check_copula <- function(values, prior_df, seed) {
  draws <- copula_draws(values, prior_df, 14000, 2, Inf, seed)[-(1:1000), , ]
  summarise(matrix(draws, nrow(draws))[, lower.tri(diag(ncol(values)))])
}

check_copula_mar <- function(values, truth, seed) {
  list(correlation = mean(copula_draws(values, 3, 1000, 1, 100, seed)[-(1:500), 1, 2]))
}
