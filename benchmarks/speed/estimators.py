"""The copula sampler, the default `discover`, and the pairwise correlations."""

from functools import partial

import numpy as np
from harness import Case, Work, in_r

import halfseen as hs

SWEEPS = 1024


def table(**design):
    return hs.simulate("causal", **design).data


def sweeps() -> Work:
    """Two chains, one after the other, with all their bookkeeping."""
    fixed = {"min_sweeps": SWEEPS // 2, "max_sweeps": SWEEPS // 2}
    return partial(hs.correlate, hs.read(table()), estimator=fixed, jobs=1)


def sbgcop(count: int = SWEEPS) -> Work:
    return in_r(
        "sbgcop", "sbgcop.mcmc(Y, nsamp = N, impute = FALSE, verb = FALSE)", Y=table(), N=count
    )


def resampled_boss() -> Work:
    """What a user would do for edge probabilities. It gets the table without its gaps."""
    import andrey

    rows = hs.simulate("causal").complete.to_numpy(float)
    discrete = [j for j, column in enumerate(rows.T) if len(np.unique(column)) <= 5]
    resamples = np.random.default_rng(0).integers(len(rows), size=(100, len(rows)))
    search = partial(andrey.boss, score_func="local_score_degen_gauss", categorical=discrete)
    return lambda: [search(rows[resample]) for resample in resamples]


def discover(peer: str, work) -> Case:
    name = f"Default discover with probabilities, 1,000 x 20, beside {peer}"
    return Case(name, lambda: partial(hs.discover, table()), {peer: work})


def pairwise(name: str, **design) -> Case:
    rows = partial(table, n=5000, p=50, **design)
    return Case(
        f"Pairwise {name}, 5,000 x 50, {'continuous' if design else 'mixed'}",
        lambda: partial(hs.correlate, rows(), estimator=name),
        {"pandas": lambda: partial(rows().corr, name)},
    )


CASES = [
    Case(f"{SWEEPS:,} sweeps on one core, 1,000 x 20", sweeps, {"R sbgcop": sbgcop}),
    discover("100 runs of andrey-core's BOSS", resampled_boss),
    discover("1,000 sweeps of sbgcop", partial(sbgcop, 1000)),
    *(pairwise(name) for name in ("kendall", "spearman", "pearson")),
    pairwise("kendall", discrete=0),
]
