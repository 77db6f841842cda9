# Calls to norm.

run_em <- function(prepared) {
  norm::em.norm(prepared, showits = FALSE, maxits = 5000, criterion = 1e-11)
}

check_em <- function(values) {
  prepared <- norm::prelim.norm(values)
  theta <- run_em(prepared)
  further <- norm::em.norm(prepared, theta, showits = FALSE, maxits = 1)
  fit <- norm::getparam.norm(prepared, theta, corr = TRUE)
  list(means = fit$mu, deviations = fit$sdv, correlations = fit$r, step = max(abs(further - theta)))
}

# Each imputation is reduced to its covariances and then its means.
check_data_augmentation <- function(values, m, steps, seed) {
  prepared <- norm::prelim.norm(values)
  theta <- run_em(prepared)
  norm::rngseed(seed)
  summarise(t(replicate(m, {
    theta <<- norm::da.norm(prepared, theta, steps = steps)
    filled <- norm::imp.norm(prepared, theta, values)
    c(cov(filled), colMeans(filled))
  })))
}
