# Calls to pcalg. Variables count from 0 in Python and from 1 here.

as_graph <- function(adjacency) {
  names <- as.character(seq_len(nrow(adjacency)))
  named <- matrix(adjacency, length(names), dimnames = list(names, names))
  as(graph::graphAM(named, "directed"), "graphNEL")
}

# [i, j] is 1 for i -> j; both ways are 1 for i - j and 2 for i <-> j.
run_pc <- function(test, statistics, p, alpha, colliders, ...) {
  pcalg::pc(
    statistics, test, alpha, p = p, solve.confl = TRUE,
    conservative = colliders == "conservative", maj.rule = colliders == "majority", ...
  )
}

edges_of <- function(fit) as(fit@graph, "matrix")

# [i, j] has the bits of i, j and the set that separated them; it is 0 if none did.
sets_of <- function(fit) {
  outer(seq_along(fit@sepset), seq_along(fit@sepset), Vectorize(function(i, j) {
    stored <- c(fit@sepset[[i]][[j]], fit@sepset[[j]][[i]])
    if (is.null(stored)) 0 else sum(2^(unique(c(i, j, stored)) - 1))
  }))
}

search_with <- function(test, absent, alpha, colliders) {
  ask <- function(x, y, S, statistics) {
    p_value <- test(c(x, y, S) - 1)
    if (length(p_value) == 0) stop("the test failed")
    if (is.na(p_value)) 0 else p_value  # untestable is not independent
  }
  edges_of(run_pc(ask, NULL, nrow(absent), alpha, colliders, fixedGaps = absent == 1))
}

# Rows of `queries` are x, y and S, padded with NA.
check_fisher_z <- function(correlations, n, queries) {
  list(p_values = apply(queries + 1, 1, function(query) {
    S <- query[-(1:2)]
    pcalg::gaussCItest(query[1], query[2], S[!is.na(S)], list(C = correlations, n = n))
  }))
}

check_pc <- function(correlations, n, alpha) {
  statistics <- list(C = correlations, n = n)
  rules <- c("standard", "conservative", "majority")
  fits <- sapply(rules, function(rule) {
    run_pc(pcalg::gaussCItest, statistics, nrow(correlations), alpha, rule)
  })
  c(lapply(fits, edges_of), list(sets = sets_of(fits$standard)))
}

cpdag_of <- function(dag) pcalg::dag2cpdag(as_graph(dag))

check_cpdag <- function(dags) {
  list(cpdags = stacked(lapply(unstacked(dags), function(dag) as(cpdag_of(dag), "matrix"))))
}

check_shd <- function(found, dags) {
  list(shd = mapply(
    function(graph, dag) pcalg::shd(as_graph(graph), cpdag_of(dag)),
    unstacked(found), unstacked(dags)
  ))
}

# On a few sampled matrices pcalg's rules never end. `kept` counts from 0 those where they did.
check_fci <- check_fci_sampled <- function(correlations, n, alpha) {
  fits <- Map(function(C, rows) tryCatch({
    setTimeLimit(elapsed = 5)
    run <- \(search, ...) search(list(C = C, n = rows), pcalg::gaussCItest, alpha, p = nrow(C), ...)
    list(
      full = run(pcalg::fci, selectionBias = FALSE), skeleton = run(pcalg::skeleton),
      rfci = run(pcalg::rfci, rules = !(1:10 %in% 5:7))
    )
  }, error = function(e) NULL, finally = setTimeLimit()), unstacked(correlations), n)
  kept <- which(lengths(fits) > 0)
  if (length(kept) < 0.96 * length(fits)) stop("pcalg finished too few of the searches")
  each <- function(mode, part) stacked(lapply(fits[kept], function(fit) part(fit[[mode]])))
  pags <- function(mode) list(marks = each(mode, \(fit) fit@amat), sets = each(mode, sets_of))
  list(full = pags("full"), rfci = pags("rfci"), pc = each("skeleton", edges_of), kept = kept - 1)
}

# Each row of `effects` is x, y and one possible effect of x on y.
check_ida <- function(correlations, dag) {
  cpdag <- cpdag_of(dag)
  pairs <- which(diag(nrow(dag)) == 0, arr.ind = TRUE)
  effects <- apply(pairs, 1, simplify = FALSE, function(pair) {
    found <- pcalg::ida(pair[[1]], pair[[2]], correlations, cpdag, method = "global")
    cbind(pair[[1]] - 1, pair[[2]] - 1, unique(round(found, 12)))
  })
  list(cpdag = as(cpdag, "matrix"), effects = do.call(rbind, effects))
}
