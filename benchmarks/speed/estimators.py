"""The copula sampler, the default `discover`, and the pairwise correlations."""

from functools import partial

from harness import Case, Work, in_r

import halfseen as hs

SWEEPS = 1024


def table(**design):
    return hs.simulate("causal", **design).data


def sweeps() -> Work:
    """Two chains, one after the other, with all their bookkeeping."""
    fixed = {"min_sweeps": SWEEPS // 2, "max_sweeps": SWEEPS // 2}
    return partial(hs.correlate, hs.read(table()), estimator=fixed, jobs=1)


def sbgcop() -> Work:
    return in_r(
        "sbgcop", "sbgcop.mcmc(Y, nsamp = N, impute = FALSE, verb = FALSE)", Y=table(), N=SWEEPS
    )


def pairwise(name: str, **design) -> Case:
    rows = partial(table, n=5000, p=50, **design)
    return Case(
        f"Pairwise {name}, 5,000 x 50, {'continuous' if design else 'mixed'}",
        lambda: partial(hs.correlate, rows(), estimator=name),
        {"pandas": lambda: partial(rows().corr, name)},
    )


CASES = [
    Case(f"{SWEEPS:,} sweeps on one core, 1,000 x 20", sweeps, {"R sbgcop": sbgcop}),
    Case("Default discover, 1,000 x 20", lambda: partial(hs.discover, table()), {}),
    *(pairwise(name) for name in ("kendall", "spearman", "pearson")),
    pairwise("kendall", discrete=0),
]
