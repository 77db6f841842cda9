# Calls to pcalg. Variables count from 0 in Python and from 1 here.

as_graph <- function(adjacency) {
  names <- as.character(seq_len(nrow(adjacency)))
  as(graph::graphAM(matrix(adjacency, length(names), dimnames = list(names, names)), "directed"), "graphNEL")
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
