"""The correlations of the multivariate normal that makes the observed cells most likely.

    (mu, Sigma) = argmax sum_i log N(x_i,obs | mu_obs, Sigma_obs,obs)

Dempster, Laird and Rubin (1977). A pair counts the rows in which both are observed.
"""

import numpy as np

from halfseen.linalg import to_correlation
from halfseen.plugin import Context, Estimate, Estimator, Table
from halfseen_builtins.engines.normal.model import EM_CITATION, Fitted, NormalModel


class EM(Estimator, NormalModel):
    """Maximum likelihood for the multivariate normal, by the EM algorithm."""

    name = "em"
    citation = EM_CITATION

    def estimate(self, table: Table, context: Context) -> Estimate:
        def result(model: Fitted) -> Estimate:
            moments, scale = model.fit.moments, model.scale
            covariance = moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:])
            more = {"diagnostics": model.diagnostics, "notes": model.notes}
            found = Estimate.of(table, to_correlation(covariance), table.overlap, **more)
            means = scale.centre + scale.spread * moments[0, 1:]
            deviations = scale.spread * np.sqrt(covariance.diagonal())
            for name, values in (("means", means), ("standard_deviations", deviations)):
                found.diagnostics[name] = dict(zip(found.labels, values.tolist(), strict=True))
            return found

        return self.with_fit(table, context, result)
