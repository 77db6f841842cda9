# Calls to smacof, for a fixed number of iterations from a given start.

check_proxscal <- function(sources, weights, start, iterations, transformation, ties) {
  run <- function(itmax) {
    smacof::smacofSym(
      sources[1, , ], ncol(start), sub("spline", "mspline", transformation), weights, start, ties,
      itmax = itmax, eps = -Inf, spline.degree = 2, spline.intKnots = 1
    )
  }
  fit <- run(iterations)
  strays <- function(itmax) with(run(itmax), min(dhat) < 0 || cov(c(dhat), c(delta)) < 0)
  negative <- transformation == "interval" && !is.null(Find(strays, seq_len(iterations)))
  list(stress = fit$stress^2, spaces = stacked(list(fit$conf)), went_negative = negative)
}

check_proxscal_sources <- function(sources, start, iterations, model, transformation) {
  constraint <- c(identity = "identity", weighted = "indscal", generalized = "idioscal")[[model]]
  fit <- smacof::smacofIndDiff(
    lapply(unstacked(sources), as.dist), ncol(start), transformation, constraint,
    init = start, itmax = iterations, eps = -Inf
  )
  list(stress = fit$stress^2, spaces = stacked(fit$conf))
}
