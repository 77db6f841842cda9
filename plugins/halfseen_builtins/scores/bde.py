"""The Bayesian Dirichlet score; `engines.scores.tables` has the formula.

Heckerman, Geiger and Chickering (1995), Learning Bayesian networks, Machine Learning 20.
"""

from pydantic import Field

from halfseen.plugin import Context, HalfseenError, LocalScore, Score, ScoreInput, Table
from halfseen_builtins.engines.scores.categories import can_count, discrete
from halfseen_builtins.engines.scores.mixed import PRIOR, mixed_scorer


class BDe(Score):
    """The Bayesian Dirichlet score of each discrete variable's table; BIC for measurements."""

    name = "bde"
    takes_nominal = takes_penalty = takes_design = True
    citation = (
        "Heckerman, D., Geiger, D. and Chickering, D. M. (1995). Learning Bayesian networks: the "
        "combination of knowledge and statistical data. Machine Learning, 20, 197-243."
    )

    prior: float = Field(PRIOR, gt=0, le=1e4, description="The prior's weight, in rows")

    def recorded(self, table: Table) -> list[str]:
        return [table.names[j] for j in discrete(table)]

    def bind(self, given: ScoreInput, context: Context) -> LocalScore:
        if not can_count(design := given.estimate.design):
            raise HalfseenError(
                f"The score 'bde' counts rows, so it cannot honour this table's design "
                f"({', '.join(design.parts)}). Use 'auto' or 'bic'."
            )
        if given.estimate.table is None:
            raise HalfseenError(
                "The score 'bde' counts rows. Pass the table, without scales, or use 'bic'."
            )
        return mixed_scorer(given, discrete(given.estimate.table), self.prior, context)
