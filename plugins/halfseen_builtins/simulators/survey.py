"""An invented health survey with a known causal graph.

Each variable has a latent value: the weighted sum of its causes' plus Gaussian noise, with unit
variance in all. The answers are monotone in those values, so the Gaussian copula model holds.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Context, Simulation, Simulator

_AREAS = {"city": 0.45, "suburb": 1.25, "town": -0.6, "village": -1.4}  # mean 0, variance 1
_AREA_SHARES = (0.32, 0.26, 0.22, 0.20)
_CAUSES: dict[str, dict[str, float]] = {
    "age": {},
    "sex": {},
    "area": {},
    "education": {},
    "income": {"area": 0.5, "education": 0.6},
    "smoker": {"education": -0.55},
    "exercise": {"education": 0.3, "age": -0.3},
    "bmi": {"exercise": -0.62},
    "waist": {"bmi": 0.8, "sex": 0.35},
    "systolic": {"age": 0.6, "bmi": 0.28},
    "diastolic": {"systolic": 0.75},
    "stress_tense": {"income": -0.35},
    "stress_worried": {"stress_tense": 0.78},
    "stress_calm": {"stress_tense": -0.75},
    "sleep_trouble": {"stress_tense": 0.38},
    "sleep_waking": {"sleep_trouble": 0.76},
    "sleep_rested": {"sleep_trouble": -0.78},
    "health": {"bmi": -0.55, "sleep_rested": 0.3},
}
_CLUSTERS = (
    ("area", "education", "income", "smoker"),
    ("exercise", "bmi", "waist", "health"),
    ("age", "systolic", "diastolic"),
    ("stress_tense", "stress_worried", "stress_calm"),
    ("sleep_trouble", "sleep_waking", "sleep_rested"),
)
_ITEMS = _CLUSTERS[3] + _CLUSTERS[4]


class Survey(Simulator):
    """A health survey of 18 mixed columns, with two item scales and MAR and MCAR gaps."""

    name = "survey"

    n: int = Field(1000, ge=1, description="Rows")

    def simulate(self, context: Context) -> Simulation:
        rng = context.rng()
        area = rng.choice(len(_AREAS), self.n, p=_AREA_SHARES)
        weights = np.array([[causes.get(a, 0.0) for causes in _CAUSES.values()] for a in _CAUSES])
        noise = pd.DataFrame(rng.standard_normal((self.n, len(_CAUSES))), columns=list(_CAUSES))
        noise["area"] = np.array(list(_AREAS.values()))[area]
        latent = pd.DataFrame(noise.to_numpy() @ _mixing(weights), columns=list(_CAUSES))
        complete = _answers(latent, np.array(list(_AREAS))[area])
        clusters = [sum(k for k, c in enumerate(_CLUSTERS, 1) if name in c) for name in _CAUSES]
        data = complete.mask(_gaps(complete, rng))
        return Simulation(data, dag=weights != 0, clusters=np.array(clusters), complete=complete)


def _mixing(weights: np.ndarray) -> np.ndarray:
    """Column j writes variable j in terms of the noises, its own topping its variance up to 1."""
    mixing = np.zeros_like(weights)
    for j in range(len(weights)):
        mixing[:, j] = mixing @ weights[:, j]
        mixing[j, j] = np.sqrt(1 - mixing[:, j] @ mixing[:, j])
    return mixing


def _answers(z: pd.DataFrame, area: np.ndarray) -> pd.DataFrame:
    def cut(name: str, cuts: Sequence[float], levels: Sequence[Any]) -> np.ndarray:
        return np.array(levels)[np.searchsorted(cuts, z[name])]

    often = ["never", "rarely", "sometimes", "often"]
    rating = ["poor", "fair", "good", "very good", "excellent"]
    answers = {
        "age": (18 + 70 / (1 + np.exp(0.2 - z["age"]))).astype(int),
        "sex": cut("sex", [0.05], ["female", "male"]),
        "area": area,
        "education": cut("education", [-0.6, 0.45], ["low", "medium", "high"]),
        "income": (36_000 * np.exp(0.5 * z["income"])).round(-2).astype(int),
        "smoker": cut("smoker", [0.6], ["no", "yes"]),
        "exercise": cut("exercise", [-0.9, -0.1, 0.7], often),
        "bmi": (14 + 12 * np.exp(0.33 * z["bmi"])).round(1),
        "waist": (91 * np.exp(0.13 * z["waist"])).round().astype(int),
        "systolic": (126 * np.exp(0.12 * z["systolic"])).round().astype(int),
        "diastolic": (78 + 9 * z["diastolic"]).round().astype(int),
        **{item: cut(item, [-1.1, -0.35, 0.4, 1.15], range(1, 6)) for item in _ITEMS},
        "health": cut("health", [-1.5, -0.7, 0.3, 1.2], rating),
    }
    return pd.DataFrame(answers)


def _gaps(answers: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Who skips a question depends only on answers that everyone gave, or on nothing."""
    age, n = answers["age"].to_numpy(), len(answers)
    gaps = pd.DataFrame(False, index=answers.index, columns=answers.columns)
    gaps["income"] = rng.random(n) < np.where(answers["education"] == "high", 0.35, 0.12)
    gaps["waist"] = rng.random(n) < np.where(answers["sex"] == "female", 0.25, 0.1)
    gaps["systolic"] = gaps["diastolic"] = rng.random(n) < 0.5 / (1 + np.exp((age - 40) / 8))
    for name in ("smoker", "exercise", "bmi", *_ITEMS, "health"):
        gaps[name] = rng.random(n) < 0.06
    return gaps
