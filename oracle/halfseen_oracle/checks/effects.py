"""Against effects standardised from base R's `lm` and `glm`, with `splines::ns`."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit, stdtrit

import halfseen as hs
from halfseen.plugin import Column, Table
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap

_ROWS = 400  # enough for curves and interactions, which R's formula has


class Standardised(Check):
    """R differentiates numerically, and builds its HC2 sandwich from `hatvalues` and `vcov`."""

    name, package = "effects", "splines"

    def special(self, rng: np.random.Generator) -> Questions:
        z, noise = rng.standard_normal((2, _ROWS)).round(2)
        group = rng.integers(3, size=_ROWS)
        for kind, x in (("arm", 1.0 * (rng.random(_ROWS) < expit(z))), ("dose", z / 2 + noise)):
            linear = 0.5 * x + 0.4 * np.sin(z) + 0.2 * x * z + 0.3 * (group == 1) - 0.2
            for family, y in (
                ("gaussian", (linear + rng.standard_normal(_ROWS) * (1 + z**2 / 3)).round(2)),
                ("binomial", 1.0 * (rng.random(_ROWS) < expit(linear))),
                ("poisson", 1.0 * rng.poisson(np.exp(linear))),
            ):
                given = {"x": x, "y": y, "z": z, "group": group, "family": family, "kind": kind}
                yield f"{kind}, {family}", given

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        columns = (
            Column("x", "binary" if given["kind"] == "arm" else "continuous"),
            Column("y", "binary" if given["family"] == "binomial" else "continuous"),
            Column("z", "continuous"),
            Column("group", "nominal", ("a", "b", "c")),
        )
        table = Table(np.array([given[column.name] for column in columns], float).T, columns)
        counts = given["family"] == "poisson"
        found = hs.effect(table, "x", "y", adjust=["z", "group"], counts=counts).contrasts
        ours = found[["estimate", "upper"]].to_numpy(copy=True)
        ratios = found["scale"].str.endswith("ratio").to_numpy()
        ours[ratios] = np.log(ours[ratios])
        se, reach = answer["se"], stdtrit(answer["df"], 0.975)
        yield Measure("contrasts, in SEs", gap(ours[:, 0] / se, answer["estimate"] / se), 1e-4)
        widths = (ours[:, 1] - ours[:, 0]) / (reach * se)
        yield Measure("interval widths, relative", gap(widths, np.ones(len(widths))), 1e-4)
