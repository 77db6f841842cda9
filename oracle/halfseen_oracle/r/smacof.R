# Calls to smacof, for a fixed number of iterations from a given start.

check_proxscal <- function(sources, weights, start, iterations, transformation, ties) {
  run <- function(delta, type, init, itmax) {
    smacof::smacofSym(
      delta, ncol(start), type, weights, init, ties,
      itmax = itmax, eps = -Inf, spline.degree = 2, spline.intKnots = 1
    )
  }
  delta <- dhat <- as.dist(sources[1, , ])
  fit <- run(delta, sub("spline", "mspline", transformation), start, iterations)
  negative <- FALSE
  if (transformation == "interval") for (step in seq_len(iterations)) {
    start <- run(dhat, "ratio", start, 1)$conf
    line <- nnls::nnls(cbind(1, c(delta) - min(delta)), c(dist(start)))
    dhat[] <- line$fitted / sqrt(mean(line$fitted^2))
    negative <- negative || min(line$x) == 0
  }
  if (negative) fit <- list(stress = sqrt(mean((dhat - dist(start))^2)), conf = start)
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
