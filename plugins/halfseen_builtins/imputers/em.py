"""Each gap gets E[x_mis | x_obs] under the normal model that EM fits.

Dempster, Laird and Rubin (1977). The filled cells have no noise, which inflates correlations; the
`em` estimator has no such bias.
"""

from halfseen.plugin import Context, Imputation, Imputer, Table
from halfseen_builtins.engines.normal.model import EM_CITATION, Fitted, NormalModel


class EMImputer(Imputer, NormalModel):
    """Single imputation by conditional means, under a normal model fitted by EM."""

    name = "em"
    citation = EM_CITATION

    def impute(self, table: Table, context: Context) -> Imputation:
        def result(model: Fitted) -> Imputation:
            predict = model.predictor
            completed = (predict(table.values, context),)
            return Imputation(table, completed, None, model.diagnostics, model.notes, predict)

        return self.with_fit(table, context, result)
