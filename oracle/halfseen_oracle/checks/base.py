"""Against base R: `cor`, `cmdscale` and `kmeans`."""

from collections.abc import Iterator

import numpy as np

from halfseen.linalg import repair
from halfseen.plugin import Context
from halfseen_oracle.cases import Case, distances, table_of
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap

_EMPTY = "R leaves a cluster empty and halfseen refills it, so it must end at another fixed point."


class Correlations(Check):
    """Pairwise deletion. An indefinite matrix of R's is repaired just as halfseen's is."""

    name, package = "correlations", "base"
    methods = ("estimator.kendall", "estimator.spearman", "estimator.pearson")

    def about(self, case: Case) -> Questions:
        yield "", {"values": case.values}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        for key in self.methods:
            name = key.removeprefix("estimator.")
            found = method(key).estimate(table_of(given["values"]), Context())
            expected, repaired = repair(answer[name])
            quantity = f"{name}, repaired" if repaired else name
            yield Measure(quantity, gap(found.correlations, expected), 1e-9)
            tested = (answer["rows"] > 3) & np.isfinite(answer[name])
            yield Measure(f"{name}'s rows", gap(found.sizes[tested], answer["rows"][tested]), 0)


class Cmdscale(Check):
    name, package = "cmdscale", "base"
    methods = ("mds.classical",)

    def about(self, case: Case) -> Questions:
        yield "", {"dissimilarities": case.dissimilarities, "dimensions": 2}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        scaling = method("mds.classical", dimensions=given["dimensions"])
        points = scaling.embed(given["dissimilarities"][None], Context()).coordinates
        yield Measure("distances", gap(distances(points), distances(answer["points"])), 1e-9)


class Forgy(Check):
    """From the same centres."""

    name, package = "forgy", "base"
    methods = ("clustering.forgy",)

    def about(self, case: Case) -> Questions:
        points = case.loadings(2)
        yield "", {"points": points, "centres": points[:2]}

    def special(self, rng: np.random.Generator) -> Questions:
        points = rng.standard_normal((80, 3)).round(3)
        yield "80 points, k = 6", {"points": points, "centres": points[:6]}
        yield "a centre far away", {"points": points, "centres": np.r_[points[:3], [[99] * 3]]}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        points, k = given["points"], len(given["centres"])
        labels, within = method("clustering.forgy").run(points, given["centres"])
        expected, total, why = answer["labels"], answer["within"], ""
        if not answer["smallest"]:
            means = np.array([points[labels == c].mean(axis=0) for c in range(k)])  # NaN if empty
            squares = ((points[:, None] - means) ** 2).sum(axis=2)
            expected, total, why = squares.argmin(axis=1), squares.min(axis=1).sum(), _EMPTY
        yield Measure("labels that differ", (labels != expected).sum(), 0, why)
        yield Measure("sum of squares", gap(within, total), 1e-9, why)
