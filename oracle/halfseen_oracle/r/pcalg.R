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

# [i, j, k] is 1 if k is in the set that was stored for i and j; [i, j, i] is 1 if one was.
sets_of <- function(fit) {
  p <- length(fit@sepset)
  sets <- array(0, c(p, p, p))
  for (i in seq_len(p)) for (j in seq_len(p)) {
    set <- fit@sepset[[i]][[j]]
    if (!is.null(set)) sets[i, j, c(i, set)] <- 1
  }
  sets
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

check_fci <- function(correlations, n, alpha) {
  pags <- function(search, ...) {
    stacked(lapply(unstacked(correlations), function(C) {
      search(list(C = C, n = n), pcalg::gaussCItest, alpha, p = nrow(C), ...)@amat
    }))
  }
  list(
    full = pags(pcalg::fci, selectionBias = FALSE),
    rfci = pags(pcalg::rfci, rules = !(1:10 %in% 5:7))
  )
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
