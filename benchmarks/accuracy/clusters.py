"""How often the default clustering gets k and every label right.

    python benchmarks/accuracy/clusters.py --replicates 100 --bfi bfi.csv --smacof

`--bfi` takes the `bfi` table of R's psych as CSV, and `--smacof` needs rpy2 and R's smacof.
"""

import argparse
import warnings
from functools import partial

import numpy as np
import pandas as pd

import halfseen as hs

REVERSED = {"A1", "C4", "C5", "E1", "E2", "O2", "O5"}


def groups(sizes, rho, seed):
    simulated = hs.simulate("groups", sizes=sizes, rho=rho, seed=seed)
    return simulated.data, simulated.clusters


def scales(seed, count=4, items=3, n=400, loadings=(0.6, 0.7), between=0.3, noise=0):
    """Factors correlated `between`, each with its items, and then `noise` independent columns."""
    rng = np.random.default_rng(seed)
    factors = np.sqrt(between) * rng.standard_normal((n, 1))
    factors = factors + np.sqrt(1 - between) * rng.standard_normal((n, count))
    weights = rng.uniform(*loadings, count * items)
    values = factors.repeat(items, axis=1) * weights
    values += np.sqrt(1 - weights**2) * rng.standard_normal(values.shape)
    values = np.hstack([values, rng.standard_normal((n, noise))])
    labels = np.r_[np.arange(count).repeat(items) + 1, np.zeros(noise, dtype=int)]
    order = rng.permutation(len(labels))
    return values[:, order], labels[order]


def independent(n, p, seed):
    """Half of the columns are binary, and a fifth of the cells are missing."""
    rng = np.random.default_rng(seed)
    values = rng.standard_normal((n, p))
    values[:, ::2] = values[:, ::2] > 0
    values[rng.random((n, p)) < 0.2] = np.nan
    return values, np.zeros(p, dtype=int)


DESIGNS = {
    "21+4": partial(groups, (21, 4), 2),
    "13+12": partial(groups, (13, 12), 2),
    "10+8+6+4+4": partial(groups, (10, 8, 6, 4, 4), 1),
    "8x5": partial(groups, (5,) * 8, 1),
    "4x3": scales,
    "4x3-weakest": partial(scales, loadings=(0.6, 0.6)),
    "10x3": partial(scales, count=10),
    "4x3+noise": partial(scales, noise=6),
    "independent-50x30": partial(independent, 50, 30),
    "independent-400x20": partial(independent, 400, 20),
}


def is_right(found, truth):
    same = hs.metrics.adjusted_rand(found.assignment, truth) == 1
    return same and ((found.assignment == 0) == (truth == 0)).all()


def check_bfi(path, options):
    frame = pd.read_csv(path)
    items = frame.columns[:25]
    for table in (frame[items], frame):
        found = hs.cluster(table, **options)
        rows = found.variables.set_index("variable")
        index = hs.metrics.adjusted_rand(rows.cluster[items].to_numpy(), items.str[0])
        marked = set(items[rows.reversed[items]])
        print(
            f"bfi, {table.shape[1]} columns: k = {found.k}, adjusted Rand of the items {index:.3f},"
            f" {(rows.cluster[items] == 0).sum()} of them unassigned,"
            f" reversed items {'right' if marked == REVERSED else sorted(marked)};"
            f" other columns {rows.cluster.drop(items).to_dict()}"
        )


def check_smacof(seed, p=20, m=4, iterations=200):
    """The same number of iterations from the same start, with weights on the single source."""
    from rpy2 import robjects

    rng = np.random.default_rng(seed)
    points = rng.standard_normal((p, 3)) * rng.uniform(0.5, 2, (m, 1, 3))
    sources = np.linalg.norm(points[:, None] - points[:, :, None], axis=-1).round(1)
    weights, start = rng.integers(1, 4, (p, p)), rng.standard_normal((p, 2))
    weights = weights + weights.T
    for name, array in {"d": sources.T, "w": weights, "x": start - start.mean(axis=0)}.items():
        vector = robjects.FloatVector(array.ravel(order="F"))
        robjects.globalenv[name] = robjects.r.array(vector, robjects.IntVector(array.shape))
    robjects.r("suppressMessages(library(smacof)); all <- apply(d, 3, as.dist, simplify = FALSE)")
    one, several = "smacofSym(all[[1]], weightmat = as.dist(w)", "smacofIndDiff(all"
    for call, options in (
        (one, {}),
        (f"{one}, type = 'interval'", {"transformation": "interval"}),
        (f"{one}, type = 'ordinal'", {"transformation": "ordinal"}),
        (
            f"{one}, type = 'ordinal', ties = 'secondary'",
            {"transformation": "ordinal", "ties": "secondary"},
        ),
        (
            f"{one}, type = 'mspline', spline.intKnots = 2",
            {"transformation": "spline", "knots": 2},
        ),
        (f"{several}, constraint = 'identity'", {"conditional": True}),
        (f"{several}, constraint = 'indscal'", {"conditional": True, "model": "weighted"}),
        (f"{several}, constraint = 'idioscal'", {"conditional": True, "model": "generalized"}),
    ):
        robjects.r(f"fit <- suppressWarnings({call}, init = x, itmax = {iterations}, eps = -Inf))")
        theirs = np.array(robjects.r("dist(if (is.list(fit$conf)) fit$conf[[1]] else fit$conf)"))
        method = hs.method("mds", {"iterations": iterations, "tolerance": 0, **options})
        given = (sources[0], weights) if call.startswith(one) else (sources, None)
        found = method.fit(*given, start=start)
        space = found.spaces[0]
        ours = np.linalg.norm(space - space[:, None], axis=-1)[np.triu_indices(p, 1)]
        stress = found.measures["stress_1"] - robjects.r("fit$stress")[0]
        print(f"smacof {options}: stress {stress:.0e}, distances {np.abs(ours - theirs).max():.0e}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--designs", nargs="*", choices=DESIGNS, default=list(DESIGNS))
    parser.add_argument("--replicates", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--estimator")
    parser.add_argument("--clustering")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--bfi")
    parser.add_argument("--smacof", action="store_true")
    args = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    options = {"estimator": args.estimator, "clustering": args.clustering, "jobs": args.jobs}
    seeds = range(args.first_seed, args.first_seed + args.replicates)
    if args.smacof:
        check_smacof(args.first_seed)
    if args.bfi:
        check_bfi(args.bfi, options)
    for name in args.designs:
        tables = ((seed, *DESIGNS[name](seed)) for seed in seeds)
        wrong = [s for s, data, truth in tables if not is_right(hs.cluster(data, **options), truth)]
        print(f"{name}: {len(seeds) - len(wrong)} of {len(seeds)} right; wrong {wrong}", flush=True)


if __name__ == "__main__":
    main()
