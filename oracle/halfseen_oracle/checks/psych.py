"""Against psych's `omega` and `alpha`."""

from collections.abc import Iterator

import numpy as np

import halfseen as hs
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap


class Reliability(Check):
    """On one matrix of correlations, in which psych too has to find the reversed items."""

    name, package = "reliability", "psych"

    def special(self, rng: np.random.Generator) -> Questions:
        for items in (3, 5, 12):
            loadings = rng.uniform(0.35, 0.85, items) * np.where(np.arange(items) % 3 == 1, -1, 1)
            rows = rng.standard_normal((400, 1)) * loadings
            rows += rng.standard_normal(rows.shape) * np.sqrt(1 - loadings**2)
            yield f"{items} items", {"matrix": np.corrcoef(rows.T).round(4)}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        estimate = hs.Estimate.from_matrix(given["matrix"], 400)
        whole = hs.Partition(estimate.names, np.ones(len(estimate.names), int), estimate=estimate)
        yield Measure("alpha", gap(whole.reliability["alpha"], answer["alpha"]), 1e-9)
        yield Measure("omega", gap(whole.reliability["omega"], answer["omega"]), 1e-4)
