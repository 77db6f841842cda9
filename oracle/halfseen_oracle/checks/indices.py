"""Against the indices of clue and mclust."""

from collections.abc import Iterator

import numpy as np

from halfseen import metrics
from halfseen_oracle.cases import Case
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap

_UNDEFINED = "Where R gives 0 / 0, halfseen must give 1 for equal partitions and 0 for others."


class AdjustedRand(Check):
    name, package = "adjusted-rand", "mclust"

    def about(self, case: Case) -> Questions:
        first, second = (1.0 * abs(case.loadings(k)).argmax(axis=1)[None] for k in (2, 3))
        yield "", {"first": first, "second": second}

    def special(self, rng: np.random.Generator) -> Questions:
        first = 1.0 * rng.integers(0, rng.integers(2, 7, (20, 1)), (20, 25))
        second = np.where(rng.random(first.shape) < rng.random((20, 1)), first, first[::-1])
        yield "20 pairs of partitions", {"first": first, "second": second}
        first = np.array([[0.0, 1, 2, 3], [0, 0, 1, 1]])
        yield "singletons", {"first": first, "second": first[[0, 0]]}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        yield _measure("adjusted_rand", given, answer["adjusted_rand"])


class Indices(AdjustedRand):
    """The modified Rand index also counts each variable as paired with itself."""

    name, package = "indices", "clue"

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        n = given["first"].shape[1]
        yield _measure("modified_rand", given, 1 - (1 - answer["rand"]) * (n - 1) / n)
        yield _measure("ochiai", given, answer["ochiai"])
        yield from super().judge(given, answer, method)


def _measure(index: str, given: Values, theirs: np.ndarray) -> Measure:
    ours = list(map(getattr(metrics, index), given["first"], given["second"]))
    first, second = (given[k][:, None] == given[k][..., None] for k in ("first", "second"))
    expected = np.where(np.isnan(theirs), (first == second).all(axis=(1, 2)), theirs)
    return Measure(index, gap(ours, expected), 1e-12, _UNDEFINED * bool(np.isnan(theirs).any()))
