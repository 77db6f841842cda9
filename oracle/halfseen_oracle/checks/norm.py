"""Against norm: `em.norm` and `da.norm`."""

from collections.abc import Iterator

import numpy as np

from halfseen.plugin import Context
from halfseen_oracle.cases import Case, normal_rows, table_of
from halfseen_oracle.check import Check, Measure, Methods, Questions, Unsuitable, Values, gap
from halfseen_oracle.sampling import sampling_gaps


def _identified(values: np.ndarray) -> np.ndarray:
    """The rows that hold a value, if the normal model has one maximum for them."""
    seen = ~np.isnan(values)
    if seen.all(axis=1).sum() <= values.shape[1]:
        raise Unsuitable("It needs more complete rows than columns, to bound the likelihood.")
    return values[seen.any(axis=1)]


def _at_random(rng: np.random.Generator, n: int, p: int) -> np.ndarray:
    """Every second column loses about a third of its rows, by the value of the one before."""
    values = normal_rows(rng, n, p, 2)
    values[:, 1::2][values[:, ::2] + rng.standard_normal((n, p // 2)) > 0.6] = np.nan
    return (values * np.arange(1, p + 1) + 10).round(2)


class EM(Check):
    name, package = "em", "norm"
    methods = ("estimator.em",)

    def about(self, case: Case) -> Questions:
        yield "", {"values": _identified(case.values)}

    def special(self, rng: np.random.Generator) -> Questions:
        yield "MAR", {"values": _at_random(rng, 150, 6)}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        if not answer["step"] < 1e-10:
            raise Unsuitable("norm's EM did not converge.")
        estimator = method("estimator.em", ridge=0, tolerance=1e-11, iterations=5000)
        found = estimator.estimate(table_of(given["values"]), Context())
        yield Measure("correlations", gap(found.correlations, answer["correlations"]), 1e-6)
        for ours, theirs in (("means", "means"), ("standard_deviations", "deviations")):
            if ours in found.diagnostics or "estimator.em" not in method.swap:
                values, unit = np.array([*found.diagnostics[ours].values()]), answer["deviations"]
                yield Measure(f"{theirs}, in SDs", gap(values / unit, answer[theirs] / unit), 1e-6)


class DataAugmentation(Check):
    """In distribution: the covariances and means of a thousand completed tables."""

    name, package = "data-augmentation", "norm"
    methods = ("imputer.da",)
    needs = "a table with gaps"

    def about(self, case: Case) -> Questions:
        gaps = np.isnan(case.values).sum(axis=0)
        order = np.argsort(gaps, kind="stable")
        values = case.values[:: 1 + len(case.values) // 500, np.r_[order[:-2][:2], order[-2:]]]
        if np.isnan(values).any():
            values = _identified((values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0))
            yield "{} x {}".format(*values.shape), self._asking(values.round(4))

    def special(self, rng: np.random.Generator) -> Questions:
        yield "40 rows, MAR", self._asking(_at_random(rng, 40, 4))

    def _asking(self, values: np.ndarray) -> Values:
        return {"values": values, "m": 1000, "steps": 4, "seed": 1}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        imputer = method("imputer.da", m=given["m"], steps=given["steps"], ridge=0)
        completed = imputer.impute(table_of(given["values"]), Context(given["seed"])).completed
        draws = np.array([np.r_[np.cov(rows.T).ravel(), rows.mean(axis=0)] for rows in completed])
        holed = np.isnan(given["values"]).any(axis=0)
        varies = np.r_[(holed[:, None] | holed).ravel(), holed]
        theirs = {moment: batches[:, varies] for moment, batches in answer.items()}
        yield from sampling_gaps("the moments", draws[:, varies], theirs)
