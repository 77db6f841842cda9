"""The default score: `bde` among the variables that are categories, and `bic` for the rest."""

from halfseen.plugin import Context, LocalScore, Score, ScoreInput, Table
from halfseen_builtins.engines.scores.categories import categories
from halfseen_builtins.engines.scores.mixed import PRIOR, mixed_scorer
from halfseen_builtins.scores.bde import BDe
from halfseen_builtins.scores.bic import BIC


class Auto(Score):
    """Tables of counts among categories, and the Gaussian BIC wherever a measurement enters."""

    name = "auto"
    takes_nominal = takes_penalty = takes_design = True
    citation = f"{BIC.citation}\n{BDe.citation}"

    def recorded(self, table: Table) -> list[str]:
        return [table.names[j] for j in categories(table)]

    def bind(self, given: ScoreInput, context: Context) -> LocalScore:
        table = given.estimate.table
        chosen = (
            [] if table is None else [j for j in categories(table) if table.columns[j].recorded]
        )
        return mixed_scorer(given, chosen, PRIOR, context)
