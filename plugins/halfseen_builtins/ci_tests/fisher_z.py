"""Fisher's z test of a zero partial correlation r, with n the effective sample size:

    sqrt(n - |S| - 3) atanh(r) ~ N(0, 1),

where |S| counts columns. A nominal variable is tested as a block, by Rao's F for Wilks' lambda.

Fisher (1924), The distribution of the partial correlation coefficient, Metron 3.
Rao (1951), An asymptotic expansion of the distribution of Wilks' criterion, Bull. ISI 33.
"""

from halfseen.plugin import Batch, CITest, Estimate, Table
from halfseen_builtins.engines.constraint.fisher_z import fisher_z


class FisherZ(CITest):
    """Fisher's z test of the latent partial correlation, at the effective sample size."""

    name = "fisher-z"
    citation = "Fisher (1924). The distribution of the partial correlation coefficient. Metron 3."
    takes_nominal = True

    def bind(self, estimate: Estimate, table: Table | None, ess: Batch | None) -> Batch:
        assert ess is not None
        return fisher_z(estimate, ess)
