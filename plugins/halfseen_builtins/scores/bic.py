"""BIC of the latent correlations; `engines.scores.gaussian` has the formula.

Schwarz (1978), Estimating the dimension of a model, Annals of Statistics 6.
"""

from halfseen.plugin import Context, LocalScore, Score, ScoreInput
from halfseen_builtins.engines.scores.mixed import mixed_scorer


class BIC(Score):
    """The Gaussian BIC of the correlations, with a penalty that allows for gaps and ties."""

    name = "bic"
    takes_nominal = takes_penalty = takes_design = True
    citation = (
        "Schwarz, G. (1978). Estimating the dimension of a model. Annals of Statistics, 6, 461-464."
    )

    def bind(self, given: ScoreInput, context: Context) -> LocalScore:
        return mixed_scorer(given, (), 0, context)
