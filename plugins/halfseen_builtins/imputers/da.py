"""Data augmentation for the multivariate normal (Tanner and Wong, 1987; Schafer, 1997).

    I-step:  x_mis ~ N(x_mis | x_obs, mu, Sigma)
    P-step:  Sigma ~ inverse Wishart(n - 1 + e, S + e I),  mu ~ N(mean, Sigma / n)

S holds the centred cross-products, and e is the ridge. The chain starts at the EM estimate. It
forgets at the rate of the worst fraction of missing information f, so imputations are
log(0.01) / log(f) steps apart.
"""

import math

import numpy as np
from pydantic import Field

from halfseen.plugin import Context, Imputation, Imputer, Note, Table
from halfseen_builtins.engines.normal.fit import inverse_root
from halfseen_builtins.engines.normal.model import Fitted, NormalModel
from halfseen_builtins.engines.normal.patterns import Patterns

_FEWEST_STEPS, _MOST_STEPS = 5, 1000


class DataAugmentation(Imputer, NormalModel):
    """Multiple imputation by data augmentation, under a multivariate normal model."""

    name = "da"
    citation = "Schafer, J. L. (1997). Analysis of Incomplete Multivariate Data. Chapman & Hall."

    m: int = Field(5, ge=1, le=10_000, description="The number of imputations")
    steps: int | None = Field(
        None,
        ge=1,
        description="Steps before each imputation; by default, from the worst fraction of "
        "missing information",
    )
    tolerance: float = Field(1e-4, gt=0, description="EM stops below this relative change")

    def impute(self, table: Table, context: Context) -> Imputation:
        return self.with_fit(table, context, lambda model: self._run(model, table, context))

    def _run(self, model: Fitted, table: Table, context: Context) -> Imputation:
        fit, notes = model.fit, model.notes
        needed = math.ceil(math.log(0.01) / math.log(min(max(fit.worst_fraction, 0.01), 0.9999)))
        steps = self.steps or min(max(needed, _FEWEST_STEPS), _MOST_STEPS)
        if steps < needed:
            message = (
                f"The worst fraction of missing information is {fit.worst_fraction:.3f}, so "
                f"imputations {steps} steps apart are not independent. Set `steps` to {needed}, "
                "or raise `ridge`."
            )
            notes += (Note("imputations-dependent", message),)
        rows = Patterns(model.scale.rows(table.values), context.child("rows"), compact=False)
        posterior = _Posterior(table.n, rows.width, fit.ridge, context.rng())
        precision, completed = fit.precision, []
        with context.progress("Data augmentation", self.m * steps) as advance:
            for _ in range(self.m):
                for _ in range(steps):
                    precision = posterior.draw(model.patterns.draw(precision))
                    advance()
                completed.append(model.scale.fill(table.values, rows.complete(precision, True)))
        diagnostics = {**model.diagnostics, "steps": steps}
        return Imputation(table, tuple(completed), None, diagnostics, notes, model.predictor)


class _Posterior:
    """The P-step, by Bartlett's decomposition, on rows that start with a constant 1."""

    def __init__(self, n: int, width: int, ridge: float, rng: np.random.Generator) -> None:
        self._n, self._rng = n, rng
        self._prior = np.diag(np.r_[0, np.full(width - 1, ridge)])
        self._shapes = (n - 1 + ridge - np.arange(width - 1)) / 2
        self._free = np.tri(width, width - 1, -1).T.astype(bool) | (np.arange(width) == 0)

    def draw(self, products: np.ndarray) -> np.ndarray:
        """A precision matrix K for which (1, x)' K (1, x) = (x - mu)' inv(Sigma) (x - mu).

        The inverse root of the cross-products maps (1, x) to 1 / sqrt(n) and the whitened
        deviations from the mean. So one more column in the Bartlett factor draws mu.
        """
        root = inverse_root(products + self._prior, self._n)
        bartlett = self._rng.standard_normal(self._free.shape)
        bartlett *= self._free
        bartlett.flat[1 :: len(root) + 1] = np.sqrt(2 * self._rng.standard_gamma(self._shapes))
        half = bartlett @ root
        return half.T @ half
