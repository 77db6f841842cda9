"""A test that takes its standard error from the posterior draws. With z = atanh(r) in each draw,

    mean(z) / sd(z) ~ N(0, 1).

For blocks of a and b columns, let w = -log(Wilks' lambda), and w0 its value at the mean of the
draws. The excess mean(w) - w0 is the posterior variance summed over the a b directions, so

    a b w0 / (mean(w) - w0) ~ chi-squared(a b).

Both moments come from d draws only, so the references used are the matching t and F distributions.

Hoff (2007), Extending the rank likelihood for semiparametric copula estimation, Annals of Applied
Statistics 1.
"""

import numpy as np

from halfseen.partial import partial_correlations
from halfseen.plugin import Batch, CITest, Estimate, HalfseenError, Table, plain
from halfseen_builtins.engines.constraint.fisher_z import LARGEST

_FEWEST_DRAWS = 10
_CELLS = 1 << 18  # draws times queries in one step, which bounds memory and the wait for Ctrl-C


class Posterior(CITest):
    """The partial correlation against its posterior spread; needs the `copula` estimator."""

    name = "posterior"
    citation = (
        "Hoff (2007). Extending the rank likelihood for semiparametric copula estimation. "
        "Annals of Applied Statistics 1."
    )
    takes_nominal = True
    uses_ess = False

    def bind(self, estimate: Estimate, table: Table | None, ess: Batch | None) -> Batch:
        draws = estimate.draws if estimate.draws_kind == "posterior" else None
        if draws is None or len(draws) < _FEWEST_DRAWS:
            raise HalfseenError(
                f"The test 'posterior' needs {_FEWEST_DRAWS} or more posterior draws, and this "
                f"estimate holds {0 if draws is None else len(draws)}. Use the estimator "
                "'copula' without an imputer (it keeps no draws of very wide tables), or the "
                "test 'fisher-z'."
            )
        stack = plain(draws)
        centre, step = stack.mean(axis=0), max(1, _CELLS // len(stack))

        def test(queries: np.ndarray) -> np.ndarray:
            p = np.empty(len(queries))
            for first in range(0, len(queries), step):
                part = slice(first, first + step)
                p[part] = _p_values(estimate, stack, centre, queries[part])
            return p

        return test


def _p_values(
    estimate: Estimate, draws: np.ndarray, centre: np.ndarray, queries: np.ndarray
) -> np.ndarray:
    from scipy.special import fdtrc

    widths = estimate.blocks.widths[queries]
    freedom = widths[:, 0] * widths[:, 1]
    r = partial_correlations(draws, estimate.starts, queries).clip(-LARGEST, LARGEST)
    z = np.arctanh(r)
    signal, noise = z.mean(axis=0) ** 2, z.var(axis=0, ddof=1)
    if (wide := freedom > 1).any():
        central = partial_correlations(centre, estimate.starts, queries[wide])
        signal[wide] = -np.log1p(-(np.minimum(central, LARGEST) ** 2))
        excess = -np.log1p(-(r[:, wide] ** 2)).mean(axis=0) - signal[wide]
        noise[wide] = np.maximum(excess / freedom[wide], 1 / estimate.information)
    ratio = signal / (noise * freedom * (1 + 1 / len(draws)))
    p: np.ndarray = fdtrc(freedom, freedom * (len(draws) - 1), ratio)
    too_few = estimate.information <= widths.sum(axis=1) + 1
    p[too_few | estimate.untestable[queries[:, 0], queries[:, 1]]] = np.nan
    return p
