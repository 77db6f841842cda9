"""PC and RFCI through `discover` on one core, from a correlation matrix and from Gaussian rows.

halfseen takes the peers' collider rule and lifts its bound for hubs, and must find their edges.
Full FCI has no peer here: each program searches another Possible-D-SEP, and finds other edges.
"""

from functools import partial
from typing import Any

import numpy as np
from harness import Case, Work, in_r

import halfseen as hs

N, ALPHA = 2000, 0.01
LIKE_THE_PEERS = {"alpha": ALPHA, "colliders": "standard", "subsets": 2**30}
SEARCHES = {
    "pc": {"name": "pc", **LIKE_THE_PEERS},
    "rfci": {"name": "fci", "mode": "rfci", **LIKE_THE_PEERS},
}
R_ARGUMENTS = 'list(C = C, n = n), gaussCItest, alpha, p = ncol(C), skel.method = "stable.fast"'
R_CODE = {"pc": f"pc({R_ARGUMENTS})", "rfci": f"rfci({R_ARGUMENTS}, rules = !(1:10 %in% 5:7))"}


def rows(p: int, hidden: int = 0, hubs: int = 0) -> np.ndarray:
    """A random DAG of mean degree 2 with weights from U(0.1, 1). The `hidden` variables with the
    most children are left out, and each of the `hubs` gets 20 more children."""
    rng, total = np.random.default_rng(p), p + hidden
    dag = np.triu(rng.random((total, total)) < 2 / (total - 1), 1)
    for hub in range(hubs):
        dag[hub, rng.choice(np.arange(hubs, total), 20, replace=False)] = True
    mixing = np.linalg.inv(np.eye(total) - dag * rng.uniform(0.1, 1, dag.shape))
    seen = rng.permutation(np.argsort(-dag.sum(axis=1), kind="stable")[hidden:])
    return rng.standard_normal((N, total)) @ mixing[:, seen]


def from_matrix(search: str, *shape: int) -> Work:
    estimate = hs.Estimate.from_matrix(np.corrcoef(rows(*shape).T), N)
    return partial(hs.discover, estimate, search=SEARCHES[search], jobs=1)


def from_rows(search: str, *shape: int) -> Work:
    return partial(hs.discover, rows(*shape), estimator="pearson", search=SEARCHES[search], jobs=1)


def pcalg(search: str, *shape: int) -> Work:
    return in_r("pcalg", R_CODE[search], C=np.corrcoef(rows(*shape).T), n=N, alpha=ALPHA)


def andrey(search: str, *shape: int) -> Work:
    import andrey

    return partial(getattr(andrey, search), rows(*shape), alpha=ALPHA)


def same_edges(ours: hs.Graph, theirs: Any) -> bool:
    matrix = np.asarray(theirs) != 0
    return np.array_equal(ours.marks != 0, matrix | matrix.T)


def same_as_pcalg(ours: hs.Graph, fit: Any) -> bool:
    from rpy2 import robjects

    return same_edges(ours, robjects.r('function(fit) unclass(as(fit, "amat"))')(fit))


def same_as_andrey(ours: hs.Graph, found: Any) -> bool:
    return same_edges(ours, found.structure.to_numpy())


def against_pcalg(name: str, *task: Any) -> Case:
    peers = {"R pcalg": partial(pcalg, *task)}
    return Case(name, partial(from_matrix, *task), peers, same_as_pcalg)


def against_andrey(name: str, *task: Any) -> Case:
    peers = {"andrey-core": partial(andrey, *task)}
    return Case(name, partial(from_rows, *task), peers, same_as_andrey)


CASES = [
    *(against_pcalg(f"PC from a matrix, p={p}", "pc", p) for p in (100, 1000)),
    *(against_andrey(f"PC from rows, p={p}", "pc", p) for p in (100, 500, 1000)),
    against_pcalg("PC from a matrix, p=100, two hubs of degree 20", "pc", 100, 0, 2),
    *(against_pcalg(f"RFCI from a matrix, p={p}", "rfci", p, p // 10) for p in (50, 200)),
]
