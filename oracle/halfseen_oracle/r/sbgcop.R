# Calls to sbgcop.

# Draws as [draw, i, j]. A column with more than `freeze_above` values keeps its normal scores.
copula_draws <- function(values, prior_df, sweeps, thin, freeze_above, seed) {
  fit <- sbgcop::sbgcop.mcmc(
    values, n0 = prior_df, nsamp = sweeps, odens = thin, impute = FALSE,
    plugin.threshold = freeze_above, seed = seed, verb = FALSE
  )
  aperm(fit$C.psamp, c(3, 1, 2))
}
