"""Against sbgcop's sampler."""

from collections.abc import Iterator

import numpy as np

from halfseen.plugin import Context
from halfseen_oracle.cases import Case, normal_rows, sample, table_of
from halfseen_oracle.check import Check, Measure, Methods, Questions, Unsuitable, Values, gap
from halfseen_oracle.sampling import sampling_gaps

_ERROR = 0.15  # four standard errors of the estimate under MAR
_FROZEN = "Under MAR sbgcop's fixed margin biases it. The bound is its error plus ours at most."


class Copula(Check):
    """Where the models coincide: complete or MCAR rows, one prior, and no margin frozen.

    sbgcop moves one level at a time, so it mixes only on few rows with few levels.
    """

    name, package = "copula", "sbgcop"
    methods = ("estimator.copula",)

    def about(self, case: Case) -> Questions:
        values = case.values[:, np.argsort(np.isnan(case.values).sum(axis=0), kind="stable")[:4]]
        values = values[~np.isnan(values).any(axis=1)]
        values = values[:: 1 + len(values) // 100]
        levels = [_coarse(column) for column in values.T if len(np.unique(column)) > 1]
        if len(values) < 20 or len(levels) < 3:
            raise Unsuitable("It needs 20 complete rows of three columns that vary.")
        label = f"{len(values)} x {len(levels)}"
        yield label, {"values": np.column_stack(levels), "prior_df": len(levels) + 1, "seed": 1}

    def special(self, rng: np.random.Generator) -> Questions:
        values = normal_rows(rng, 24, 3, 2).round(2)
        values[:, 0], values[:, 1] = values[:, 0] > 0, np.maximum(values[:, 1], 0)
        values[rng.random(values.shape) < 0.15] = np.nan
        yield "24 mixed rows, MCAR", {"values": values, "prior_df": 4, "seed": 1}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        sampler = method("estimator.copula", prior_df=given["prior_df"], chains=10, min_sweeps=512)
        found = sampler.estimate(table_of(given["values"]), Context(given["seed"]))
        if found.draws is None and "estimator.copula" in method.swap:
            raise Unsuitable("The estimator gives no draws to judge its Monte Carlo error by.")
        draws = found.draws - found.draws.mean(axis=0) + found.correlations
        pairs = np.triu_indices(len(found.names), 1)
        yield from sampling_gaps("the posterior", draws[:, *pairs], answer)


def _coarse(column: np.ndarray) -> np.ndarray:
    """At most five levels, in the same order."""
    distinct, codes = np.unique(column, return_inverse=True)
    return (codes * min(5, len(distinct)) // len(distinct)).astype(float)


class CopulaMAR(Check):
    """Where they do not. Since R is no guide here, halfseen answers to the truth."""

    name, package = "copula-mar", "sbgcop"
    methods = ("estimator.copula",)

    def special(self, rng: np.random.Generator) -> Questions:
        values = sample(rng, np.array([[1, 0.6], [0.6, 1]]), 1500).round(2)
        values[values[:, 0] < 0, 1] = np.nan
        yield "y missing where x < 0", {"values": values, "truth": 0.6, "seed": 1}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        table, truth, theirs = table_of(given["values"]), given["truth"], answer["correlation"]
        ours = method("estimator.copula").estimate(table, Context(given["seed"])).correlations[0, 1]
        why = f"{_FROZEN} Truth {truth}, sbgcop {theirs:.2f}, halfseen {ours:.2f}."
        yield Measure("correlation", gap(ours, theirs), gap(theirs, truth) + _ERROR, why)
        yield Measure("distance from the truth", gap(ours, truth), _ERROR)
