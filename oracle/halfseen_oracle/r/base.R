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

check_effects <- function(x, y, z, group, family, kind) {
  rows <- data.frame(x = c(x), y = c(y), z = c(z), group = factor(group))
  bent <- function(values, seen) {
    knots <- quantile(seen, c(0.05, 0.35, 0.65, 0.95))
    splines::ns(values, knots = knots[2:3], Boundary.knots = knots[c(1, 4)])[, 1:3]
  }
  seen <- rows
  own <- if (kind == "arm") identity else function(values) bent(values, seen$x)
  formula <- y ~ own(x) + bent(z, seen$z) + group + I(x * z) + I(x * (group == 1)) + I(x * (group == 2))
  fit <- if (family == "gaussian") lm(formula, rows) else glm(formula, family, rows, epsilon = 1e-13)
  inverse <- if (family == "gaussian") identity else fit$family$linkinv
  scaled <- residuals(fit, "response") / sqrt(1 - hatvalues(fit))
  pulls <- (model.matrix(fit) * scaled) %*% summary(fit)$cov.unscaled
  standardised <- function(value) {
    rows$x <- value
    design <- model.matrix(formula, rows)
    each <- function(beta) c(inverse(design %*% beta))
    slope <- apply(diag(1e-5, ncol(design)), 1, function(h) {
      mean(each(coef(fit) + h) - each(coef(fit) - h)) / 2e-5
    })
    means <- each(coef(fit))
    list(mean = mean(means), influence = (means - mean(means)) / length(means) + c(pulls %*% slope))
  }
  h <- 1e-3 * sd(rows$x)
  quartiles <- quantile(rows$x, c(0.75, 0.25))
  compared <- if (kind == "arm") list(list(1, 0, 1)) else
    list(list(rows$x + h, rows$x - h, 2 * h), list(quartiles[1], quartiles[2], 1))
  links <- list(gaussian = "identity", poisson = c("identity", "log"), binomial = c("identity", "log", "logit"))
  found <- NULL
  for (link in lapply(links[[family]], make.link)) for (pair in compared) {
    ends <- lapply(pair[1:2], function(value) {
      at <- standardised(value)
      linked <- link$linkfun(at$mean)
      c(linked, at$influence / link$mu.eta(linked))
    })
    change <- (ends[[1]] - ends[[2]]) / pair[[3]]
    found <- rbind(found, c(change[1], sqrt(sum(change[-1]^2))))
  }
  list(estimate = found[, 1], se = found[, 2], df = df.residual(fit))
}
