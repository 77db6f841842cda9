"""MDS beside scikit-learn and smacof: the same number of iterations from the same start."""

from functools import partial

import numpy as np
from harness import Case, in_r

import halfseen as hs

ITERATIONS = 200


def problem(p, m):
    """Distances in five dimensions, which each source stretches in its own way, and a start."""
    rng = np.random.default_rng(0)
    points = rng.standard_normal((p, 5)) * rng.uniform(0.5, 2, (m, 1, 5))
    sources = np.linalg.norm(points[:, None] - points[:, :, None], axis=-1)
    return sources, rng.standard_normal((p, 2))


def ours(p, m, **options):
    sources, start = problem(p, m)
    method = hs.method("mds", {"iterations": ITERATIONS, "tolerance": 0, **options})
    return lambda: method.fit(sources, start=start)


def scikit_learn(p):
    from sklearn.manifold import smacof

    sources, start = problem(p, 1)
    return lambda: smacof(sources[0], init=start, n_init=1, max_iter=ITERATIONS, eps=0)


def smacof_ind_diff(p, m):
    sources, start = problem(p, m)
    return in_r(
        "smacof",
        "suppressWarnings(smacofIndDiff("
        f"sources, constraint = 'idioscal', init = x, itmax = {ITERATIONS}, eps = -Inf))",
        "sources <- apply(d, 3, as.dist, simplify = FALSE)",
        d=sources.T,
        x=start,
    )


CASES = [
    Case(
        f"{ITERATIONS} MDS iterations, 300 objects",
        partial(ours, 300, 1),
        {"scikit-learn": partial(scikit_learn, 300)},
    ),
    *(
        Case(
            f"{ITERATIONS} five-source MDS iterations, {p} objects",
            partial(ours, p, 5, model="generalized", conditional=True),
            {"R smacofIndDiff": partial(smacof_ind_diff, p, 5)},
        )
        for p in (25, 100)
    ),
]
