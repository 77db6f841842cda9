"""Against survey, survival and lme4, on tables with weights, groups and censored times."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import stdtrit

import halfseen as hs
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap

_UNITS, _EACH = 24, 15


def _sample(rng: np.random.Generator) -> Values:
    """Three units in each stratum, whose rows resemble each other and have unequal weights."""
    unit = np.repeat(np.arange(_UNITS), _EACH)
    x, noise, chance = (
        rng.standard_normal((3, len(unit))) + rng.normal(0, 0.5, (3, _UNITS))[:, unit]
    )
    y = 0.5 * x + noise
    weight = np.exp(0.4 * y + rng.normal(0, 0.3, len(unit))).round(3)
    rows = {"x": x.round(3), "y": y.round(3), "arm": 1.0 * (chance + x > 0), "weight": weight}
    return rows | {"unit": unit % 3, "stratum": unit // 3}


def _contrast(effect: hs.AdjustedEffect, scale: str, df: float) -> tuple[float, float]:
    """Its estimate and standard error; for a ratio, those of the logarithm."""
    row = effect.contrasts.set_index("scale").loc[[scale], ["estimate", "upper"]].to_numpy()[0]
    estimate, upper = np.log(row) if scale.endswith("ratio") else row
    return estimate, (upper - estimate) / stdtrit(df, 0.975)


def _same(what: str, ours: tuple[float, float], theirs: np.ndarray) -> Iterator[Measure]:
    yield Measure(f"{what}, in SEs", gap(ours[0] / theirs[1], theirs[0] / theirs[1]), 1e-4)
    yield Measure(f"its standard error, relative ({what})", gap(ours[1] / theirs[1], 1), 1e-4)


class Survey(Check):
    """`svyglm` of a binary cause alone has the same contrasts as standardising does."""

    name = package = "survey"

    def special(self, rng: np.random.Generator) -> Questions:
        yield "stratified units", _sample(rng)

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        frame = pd.DataFrame(given).assign(high=given["y"] > 0)
        design: Values = {"group": "unit", "strata": "stratum", "weight": "weight"}
        for outcome, other, scale in (
            ("y", "high", "mean difference"),
            ("high", "y", "odds ratio"),
        ):
            effect = hs.effect(frame, "arm", outcome, adjust=[], drop=[other], **design)
            yield from _same(scale, _contrast(effect, scale, answer["df"]), answer[outcome])
        estimate = hs.correlate(frame, drop=["arm", "high"], **design)
        r, (theirs, se) = estimate.correlations[0, 1], answer["r"]
        yield Measure("correlation, in SEs", abs(r - theirs) / se, 0.5)
        ours = (1 - r**2) / estimate.sizes[0, 1] ** 0.5
        yield Measure("its standard error, as a log ratio", abs(np.log(ours / se)), 0.3)


class Survival(Check):
    """`coxph` with Efron's rule and robust errors, and `svycoxph`."""

    name, package = "survival", "survey"

    def special(self, rng: np.random.Generator) -> Questions:
        rows = _sample(rng)
        until, followed = rng.exponential(12, (2, len(rows["x"])))
        until = np.ceil(until / np.exp(0.5 * rows["arm"] + 0.3 * (rows["x"] > 0.3)))
        rows |= {"time": np.minimum(until, np.ceil(followed)), "died": 1.0 * (until <= followed)}
        yield "tied times", rows | {"x": 1.0 * (rows["x"] > 0.3)}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        frame, own = pd.DataFrame(given).drop(columns="y"), ["unit", "stratum", "weight"]
        designs: dict[str, Values] = {
            "plain": {"drop": own},
            "weighted": dict(zip(("group", "strata", "weight"), own, strict=True)),
        }
        for kind, design in designs.items():
            effect = hs.effect(
                frame, "arm", "time", adjust=["x"], censored={"time": "died"}, **design
            )
            ours = _contrast(effect, "hazard ratio", answer[kind][2])
            yield from _same(f"{kind} hazard ratio", ours, answer[kind])


class Intraclass(Check):
    """`lmer` of a random intercept, by restricted maximum likelihood."""

    name, package = "intraclass", "lme4"

    def special(self, rng: np.random.Generator) -> Questions:
        group = np.repeat(np.arange(40), rng.integers(1, 12, 40))
        values = (
            rng.standard_normal((len(group), 3)) + (rng.normal(size=(40, 3)) * [0, 0.5, 3])[group]
        )
        yield "unequal groups", {"values": values.round(3), "group": group}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        frame = pd.DataFrame(given["values"]).assign(group=given["group"])
        ours = [*hs.read(frame, group="group").design.icc.values()]
        yield Measure("intraclass correlations", gap(ours, answer["icc"]), 3e-4)
