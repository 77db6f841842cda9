"""Against Rubin's rules in mice's `pool.scalar`, and its whole way from `as.mids` to `D1`."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import halfseen as hs
from halfseen.plugin import Column
from halfseen_oracle.cases import Case
from halfseen_oracle.check import Check, Measure, Methods, Questions, Unsuitable, Values, gap

_FORMULA, _FAMILIES = "y ~ x * z + g", ("gaussian", "binomial", "poisson")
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


class Fitting(Check):
    """R gets the long format of a table whose g has three levels, and fits y ~ x * z + g."""

    name, package = "fitting", "mice"

    def special(self, rng: np.random.Generator) -> Questions:
        for family, n in (("gaussian", 40), ("binomial", 100), ("poisson", 40)):
            (x, z, noise), g = rng.standard_normal((3, n)).round(2), rng.integers(3, size=n)
            linear = 0.5 * x + 0.3 * x * z + 0.4 * (g == 2)
            drawn = linear + noise, linear + noise > 0, rng.poisson(np.exp(linear))
            whole = np.c_[drawn[_FAMILIES.index(family)], x, z, g].round(2)
            gaps = rng.random(whole.shape) < [0, 0.2, 0, 0.2]
            fills = [whole * np.nan, *(rng.permutation(whole) for _ in range(5))]
            tables = [np.where(gaps, cells, whole) for cells in fills]
            yield family, {"long": _long(_imputation(tables)), "family": family}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        from statsmodels.api import GLM, families

        filled, family = _imputation(np.split(given["long"][:, 2:], 6)), given["family"]
        same = np.array_equal(_long(filled), given["long"], equal_nan=True)
        yield Measure("the long format", float(not same), 0)
        noise = getattr(families, family.capitalize())()
        models = [
            GLM.from_formula(_FORMULA, table, family=noise).fit(tol=1e-13)
            for table in filled.tables
        ]
        levels = ["g[T.b]", "g[T.c]"]
        for way, pooled, joint in (
            ("fit", filled.fit(_FORMULA, family), filled.test(_FORMULA, family).loc["g"]),
            ("pool", hs.pool(models), hs.pool(models, joint=levels).iloc[0]),
        ):
            pooled = pooled.loc[["Intercept", "x", "z", *levels, "x:z"]]
            for name in ("estimate", "se", "df", "p_value"):
                yield Measure(
                    f"{way}: {name}, relative", gap(pooled[name] / answer[name], np.ones(6)), 1e-6
                )
            ratios = joint.to_numpy(float) / answer["joint"]
            yield Measure(f"{way}: the joint test, relative", gap(ratios, np.ones(4)), 1e-6)


def _imputation(tables: list[np.ndarray]) -> hs.Imputation:
    numbers = (Column(name, "continuous") for name in "yxz")
    table = hs.Table(tables[0], (*numbers, Column("g", "nominal", ("a", "b", "c"))))
    return hs.Imputation(table, tuple(tables[1:]))


def _long(filled: hs.Imputation) -> np.ndarray:
    long = filled.long()
    return np.asarray(long.assign(g=long["g"].map({"a": 0, "b": 1, "c": 2})), float)
