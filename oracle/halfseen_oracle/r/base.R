# Calls to base R, clue, mclust and mice.

check_correlations <- function(values) {
  r <- function(method) cor(values, use = "pairwise.complete.obs", method = method)
  list(
    kendall = sin(pi / 2 * r("kendall")), spearman = 2 * sin(pi / 6 * r("spearman")),
    pearson = r("pearson"), rows = crossprod(!is.na(values))
  )
}

check_cmdscale <- function(dissimilarities, dimensions) {
  list(points = cmdscale(dissimilarities, dimensions))
}

check_forgy <- function(points, centres) {
  fit <- kmeans(points, centres, iter.max = 100, algorithm = "Forgy")
  list(labels = fit$cluster - 1, within = fit$tot.withinss, smallest = min(fit$size))
}

# Each row of `first` is a partition, to be compared with that row of `second`.
by_row <- function(first, second, index) {
  vapply(seq_len(nrow(first)), function(k) index(first[k, ], second[k, ]), 0)
}

check_indices <- function(first, second) {
  hard <- function(labels) clue::as.cl_hard_partition(as.integer(factor(labels)))
  index <- function(method) {
    by_row(first, second, function(a, b) clue::cl_agreement(hard(a), hard(b), method)[1])
  }
  list(rand = index("Rand"), ochiai = index("FM"), adjusted_rand = index("cRand"))
}

check_adjusted_rand <- function(first, second) {
  list(adjusted_rand = by_row(first, second, mclust::adjustedRandIndex))
}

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
