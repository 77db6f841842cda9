"""Against smacof, after as many iterations from the same start.

Coordinates are fixed only up to a rotation, so distances are compared.
"""

from collections.abc import Iterator

import numpy as np

from halfseen.plugin import Embedding
from halfseen_oracle.cases import Case, distances
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap

_ITERATIONS = 60
_NEGATIVE = "smacof's line went negative, so this is against its steps with a line from nnls."


class Proxscal(Check):
    name, package = "proxscal", "smacof"
    methods = ("mds.proxscal",)

    def about(self, case: Case) -> Questions:
        start = abs(case.loadings(2))  # the dissimilarities are blind to sign too
        for transformation in ("ratio", "interval", "ordinal", "spline"):
            yield transformation, _one(case.dissimilarities, start, transformation)

    def special(self, rng: np.random.Generator) -> Questions:
        points, start = rng.random((10, 3)), rng.standard_normal((10, 2)).round(3)
        tied = distances(points).round(1) + 1 - np.eye(10)
        for ties in ("primary", "secondary"):
            yield f"ordinal, {ties} ties", _one(tied, start, "ordinal") | {"ties": ties}
        roots = np.sqrt(distances(points)).round(3)
        yield "interval, far from zero", _one(roots, points[:, :2].round(3), "interval")
        weights = np.triu(rng.integers(1, 4, tied.shape), 1)
        weights[0, 1] = weights[2, 5] = 0
        weights = 1.0 * (weights + weights.T)
        holed = np.where(weights + np.eye(10), distances(points).round(3), np.nan)
        yield "weights and gaps", _one(holed, start, "ratio") | {"weights": weights}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        options = {key: given[key] for key in ("transformation", "ties", "iterations")}
        if given["transformation"] == "spline":
            options |= {"degree": 2, "knots": 1}
        scaling = method("mds.proxscal", tolerance=0, **options)
        found = scaling.fit(given["sources"], given["weights"], given["start"])
        yield from _measures(found, answer, _NEGATIVE if answer["went_negative"] else "")


def _one(dissimilarities: np.ndarray, start: np.ndarray, transformation: str) -> Values:
    return {
        "sources": dissimilarities[None],
        "weights": 1 - np.eye(len(start)),
        "start": start,
        "iterations": _ITERATIONS,
        "transformation": transformation,
        "ties": "primary",
    }


class ProxscalSources(Check):
    """`smacofIndDiff` transforms each source alone, and has no model of reduced rank."""

    name, package = "proxscal-sources", "smacof"
    methods = ("mds.proxscal",)

    def about(self, case: Case) -> Questions:
        sources = np.array([part.dissimilarities for part in case.parts(3)])
        given = {"sources": sources, "start": abs(case.loadings(2)), "iterations": _ITERATIONS}
        for model in ("identity", "weighted", "generalized"):
            yield model, given | {"model": model, "transformation": "ratio"}
        yield "weighted ordinal", given | {"model": "weighted", "transformation": "ordinal"}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        options = {key: given[key] for key in ("model", "transformation", "iterations")}
        scaling = method("mds.proxscal", conditional=True, tolerance=0, **options)
        yield from _measures(scaling.fit(given["sources"], start=given["start"]), answer)


def _measures(found: Embedding, answer: Values, why: str = "") -> Iterator[Measure]:
    yield Measure("stress", gap(found.stress, answer["stress"]), 1e-8, why)
    yield Measure("distances", gap(distances(found.spaces), distances(answer["spaces"])), 1e-6, why)
