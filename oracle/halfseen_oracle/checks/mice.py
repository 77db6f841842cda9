"""Against Rubin's rules in mice's `pool.scalar`."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import halfseen as hs
from halfseen_oracle.cases import Case
from halfseen_oracle.check import Check, Measure, Methods, Questions, Unsuitable, Values, gap

_FLOOR = "Only mice raises the gaps' share of variance to 1e-4, which moves this by about as much."


class Pooling(Check):
    """For `df`, NaN stands for infinity, which JSON lacks."""

    name, package = "pooling", "mice"

    def about(self, case: Case) -> Questions:
        """The means of five parts of the table stand for five analyses."""
        parts = [pd.DataFrame(part.values) for part in case.parts(5)]
        means = np.array([part.mean() for part in parts])
        variances = np.array([part.sem() ** 2 for part in parts])
        usable = (variances > 0).all(axis=0)
        if not usable.any():
            raise Unsuitable("It needs a column that varies in each fifth of the rows.")
        given = {"estimates": means[:, usable], "variances": variances[:, usable]}
        yield "", given | {"df": len(parts[0]) - 1}

    def special(self, rng: np.random.Generator) -> Questions:
        variances = rng.uniform(0.5, 2, (8, 3)).round(3)
        estimates = rng.standard_normal(variances.shape).round(3)
        yield "large sample", {"estimates": estimates, "variances": variances, "df": np.nan}
        yield "equal estimates", {"estimates": np.ones((8, 3)), "variances": variances, "df": 20}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        df = np.inf if np.isnan(given["df"]) else given["df"]
        pooled = hs.pool(given["estimates"], given["variances"], df=df)
        why = _FLOOR if np.min(answer["added"] / (1 + answer["added"])) < 1e-4 else ""
        for column, quantity, unit, reason in (
            ("estimate", "estimate, in SEs", answer["se"], ""),
            ("se", "standard error, relative", answer["se"], ""),
            ("df", "degrees of freedom, relative", answer["df"], why),
            ("upper", "upper limit, in half-widths", answer["upper"] - answer["estimate"], why),
            ("missing_information", "missing information", 1, why),
        ):
            ours, theirs = pooled[column].to_numpy() / unit, answer[column] / unit
            yield Measure(quantity, gap(ours, theirs), 2e-4 if reason else 1e-9, reason)
