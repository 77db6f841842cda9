from itertools import combinations

import numpy as np
from hypothesis import strategies as st

import halfseen as hs
from halfseen import graphs
from halfseen.plugin import Constraints, Context, SearchInput
from halfseen_builtins.searches.fci import FCI

seeds = st.integers(0, 10**6).map(np.random.default_rng)


def with_hidden(directed, confounded):
    """A DAG on the observed variables and then one hidden parent for each confounded pair."""
    dag = np.pad(directed, (0, len(confounded)))
    for k, pair in enumerate(confounded):
        dag[len(directed) + k, list(pair)] = True
    return dag


def model(text):
    """From edges such as "a>b b=c", where = is a hidden common cause."""
    edges = [(ord(a) - 97, link, ord(b) - 97) for a, link, b in text.split()]
    directed = np.zeros((ord(max(text)) - 96,) * 2, dtype=bool)
    for a, link, b in edges:
        directed[a, b] |= link == ">"
    return with_hidden(directed, [(a, b) for a, link, b in edges if link == "="]), len(directed)


D_SEP = "c>b c>d b>e d>a a=b d=e"  # only b, c and d together separate a from e


def random_model(rng, p):
    """Half of the models hold a pair that no set of neighbours separates."""
    directed = np.triu(rng.random((p, p)) < 0.25, 1)
    confounded = [rng.choice(p, 2, replace=False) for _ in range(rng.integers(4))]
    if rng.random() < 0.5:
        z, u, v, x, y = np.sort(rng.choice(p, 5, replace=False))
        directed &= rng.random((p, p)) < 0.4
        directed[[z, z, u, v], [u, v, y, x]] = True
        confounded = [*confounded[:1], (u, x), (v, y)]
    order = rng.permutation(p)
    return with_hidden(
        directed[np.ix_(order, order)], [np.argsort(order)[[*c]] for c in confounded]
    )


def run(dag, p, known=None, test=None, **options):
    estimate = hs.Estimate.from_matrix(np.eye(p), 100, [chr(97 + j) for j in range(p)])
    given = SearchInput(estimate, known or Constraints.none(p), test or graphs.d_separation(dag))
    return FCI(**options).search(given, Context())


def all_queries(p):
    return [
        np.array(
            [
                (x, y, *rest)
                for x, y in combinations(range(p), 2)
                for rest in combinations([v for v in range(p) if v not in (x, y)], size)
            ]
        )
        for size in range(p - 1)
    ]
