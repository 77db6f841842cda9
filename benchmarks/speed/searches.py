"""PC and FCI through `discover`, from a correlation matrix and from Gaussian rows."""

from functools import partial

import numpy as np
from harness import Case, Work, in_r

import halfseen as hs

N, ALPHA = 2000, 0.01
R_PC = 'pc(list(C = C, n = n), gaussCItest, alpha, p = ncol(C), skel.method = "stable.fast")'
R_FCI = R_PC.replace("pc(", "fci(")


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
    return partial(hs.discover, estimate, search={"name": search, "alpha": ALPHA})


def from_rows(search: str, *shape: int) -> Work:
    chosen = {"name": search, "alpha": ALPHA}
    return partial(hs.discover, rows(*shape), estimator="pearson", search=chosen)


def pcalg(search: str, *shape: int) -> Work:
    code = {"pc": R_PC, "fci": R_FCI}[search]
    return in_r("pcalg", code, C=np.corrcoef(rows(*shape).T), n=N, alpha=ALPHA)


def andrey(search: str, *shape: int) -> Work:
    import andrey

    return partial(getattr(andrey, search), rows(*shape), alpha=ALPHA)


def against_pcalg(name: str, target: float, *task: object) -> Case:
    return Case(name, target, partial(from_matrix, *task), {"R pcalg": partial(pcalg, *task)})


def against_andrey(name: str, target: float, *task: object) -> Case:
    return Case(name, target, partial(from_rows, *task), {"andrey-core": partial(andrey, *task)})


CASES = [
    *(against_pcalg(f"PC from a matrix, p={p}", 10, "pc", p) for p in (100, 1000)),
    *(against_andrey(f"PC from rows, p={p}", 3, "pc", p) for p in (100, 500, 1000)),
    against_pcalg("PC from a matrix, p=100, two hubs of degree 20", 2, "pc", 100, 0, 2),
    *(against_pcalg(f"FCI from a matrix, p={p}", 10, "fci", p, p // 10) for p in (50, 200)),
    *(against_andrey(f"FCI from rows, p={p}", 2, "fci", p, p // 10) for p in (50, 200)),
]
