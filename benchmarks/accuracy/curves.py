"""Whether imputation keeps a regression's key term: bias, coverage and width of its pooled
interval.

python benchmarks/accuracy/curves.py [NAME ...] [--model] [--mice pmm]

Gaps depend on the outcome, which is complete. In the first four tables only x has gaps. In the
others, each of three to five columns of mixed type has them.
"""

import argparse
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit

import halfseen as hs

MODELS = {
    "linear": ("y ~ x + z", "x", 1.0),
    "square": ("y ~ x + I(x ** 2)", "I(x ** 2)", 0.5),
    "interaction": ("y ~ x * z", "x:z", 0.5),
    "logistic": ("y ~ x + z", "x", 1.0),
    "by-group": ("y ~ x * arm + grade + site", "x:arm", 0.8),
    "skewed": ("y ~ dose * z + arm", "dose:z", 0.5),
    "u-shape": ("y ~ I(x ** 2) + z + grade", "I(x ** 2)", 0.5),
    "logistic-product": ("y ~ x * z + arm", "x:z", 0.8),
}


def table(name, n, rng):
    x, u, v, w, e = rng.standard_normal((5, n))
    z, arm = 0.3 * x + 0.91**0.5 * u, 1.0 * (0.3 * x + v > 0)
    grade, dose = np.digitize(0.4 * x + w, [-1, 0, 1]), np.exp(x / 2)
    site = np.array(["east", "north", "west"])[rng.integers(3, size=n)]
    mean = {
        "linear": x + z,
        "square": x + 0.5 * x**2,
        "interaction": x + z + 0.5 * x * z,
        "logistic": x + 0.5 * z,
        "by-group": 0.3 * x + 0.5 * arm + 0.8 * x * arm + 0.3 * grade + 0.5 * (site == "west"),
        "skewed": dose + 0.5 * dose * z + 0.5 * arm,
        "u-shape": 0.5 * x**2 + 0.5 * z + 0.3 * grade,
        "logistic-product": 0.5 * x + 0.5 * z + 0.8 * x * z + 0.5 * arm,
    }[name]
    y = 1.0 * (rng.random(n) < expit(mean)) if "logistic" in name else mean + e
    frame = pd.DataFrame(
        {"y": y, "x": x, "z": z, "arm": arm, "grade": grade, "dose": dose, "site": site}
    )
    simple, score = name in [*MODELS][:4], (y - y.mean()) / y.std()
    used = (
        ["y", "x", "z"]
        if simple
        else [c for c in frame if c in MODELS[name][0].replace("(", " ").split()]
    )
    holed = ["x"] if simple else used[1:]
    gaps = {
        c: frame[c].mask(rng.random(n) < expit(score - (1.0 if simple else 1.6))) for c in holed
    }
    return frame[used].assign(**gaps)


def by_mice(frame, formula, method, seed):
    """The coefficients of the first four tables' models, whose key term has the same place."""
    from rpy2 import robjects

    run = robjects.r("""function(cells, n, formula, family, method, seed) {
        d <- setNames(as.data.frame(matrix(ifelse(is.nan(cells), NA, cells), n)), c("y", "x", "z"))
        filled <- mice::mice(d, method = method, seed = seed, printFlag = FALSE)
        tables <- mice::complete(filled, "all")
        fits <- lapply(tables, function(t) glm(as.formula(formula), family, t))
        unlist(lapply(fits, function(f) c(coef(f), diag(vcov(f)))))
    }""")
    family = "binomial" if frame["y"].nunique() == 2 else "gaussian"
    cells = robjects.FloatVector(frame.to_numpy().ravel(order="F"))
    found = np.reshape(run(cells, len(frame), formula, family, method, seed), (5, 2, -1))
    return hs.pool(found[:, 0], found[:, 1], df=len(frame) - found.shape[2])


def interval(name, options, seed):
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    formula, term, _ = MODELS[name]
    frame = table(name, options.n, np.random.default_rng([[*MODELS].index(name), 19, seed]))
    if options.mice:
        row = by_mice(frame, formula, options.mice, seed).iloc[1 if term == "x" else -1]
    else:
        filled = hs.impute(frame, model=formula if options.model else None, seed=seed, jobs=1)
        row = (filled.model.coefficients if options.model else filled.fit(formula)).loc[term]
    return row[["estimate", "lower", "upper"]].to_numpy(float)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*MODELS])
    parser.add_argument("--replicates", type=int, default=200)
    parser.add_argument("--n", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", action="store_true", help="give the formula to the imputer")
    parser.add_argument("--mice", help="a method of mice in its place, for the first four")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.replicates)
    with ProcessPoolExecutor() as workers:
        for name in options.names:
            estimate, lower, upper = np.transpose(
                [*workers.map(partial(interval, name, options), seeds)]
            )
            truth = MODELS[name][2]
            print(
                f"{name:17} bias {estimate.mean() / truth - 1:+.1%} "
                f"(SE {estimate.std() / truth / len(seeds) ** 0.5:.1%}), "
                f"coverage {np.mean((lower < truth) & (truth < upper)):.1%}, "
                f"width {np.mean(upper - lower):.3f}",
                flush=True,
            )
