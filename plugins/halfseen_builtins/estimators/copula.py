"""The posterior of a Gaussian copula's correlations, by Gibbs sampling.

The estimate is the posterior mean, and a pair's effective sample size is that of complete normal
rows with the same spread: n_jk = (1 - mean^2)^2 / variance.

Hoff (2007), Extending the rank likelihood for semiparametric copula estimation.
Cui, Groot and Heskes (2017), Robust estimation of Gaussian copula causal structure from mixed
data with missing values.
"""

from halfseen.plugin import Context, Estimate, Estimator, Table
from halfseen_builtins.engines.gibbs.posterior import Sampler
from halfseen_builtins.engines.recorded.evidence import recorded_columns


class Copula(Estimator, Sampler):
    """A Gaussian copula for mixed columns with values missing at random, by Gibbs sampling."""

    name = "copula"
    takes_nominal = takes_recorded = takes_design = True
    citation = Sampler.citation

    def estimate(self, table: Table, context: Context) -> Estimate:
        return self.run(table, context)[1]

    def recorded(self, table: Table, context: Context) -> list[str]:
        return recorded_columns(table, context)
