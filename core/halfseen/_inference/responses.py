"""What is modelled of an outcome, and the scales on which its effect is given."""

from dataclasses import dataclass

import numpy as np

from halfseen._base.errors import HalfseenError
from halfseen._data.column import Column
from halfseen._inference.regression import Family
from halfseen._inference.regressors import level_names, nearest

_MOST_CUTS = 6
_SKEW = 0.2


@dataclass(frozen=True)
class Response:
    """The outcome itself or, with `counted`, whether it has one of those `levels`."""

    family: Family
    scales: tuple[str, ...]
    event: str = ""
    levels: tuple[float, ...] = ()
    counted: tuple[float, ...] = ()

    def of(self, outcome: np.ndarray) -> np.ndarray:
        if not self.counted:
            return outcome.clip(0) if self.family == "poisson" else outcome
        return np.isin(nearest(np.array(self.levels), outcome), self.counted).astype(float)


def responses(
    column: Column, seen: np.ndarray, counts: bool | None, censored: bool = False
) -> list[Response]:
    """The main one first."""
    if censored:
        if counts:
            raise HalfseenError(f"{column.name!r} is a censored time, and so no count.")
        return [Response("cox", ("hazard ratio",))]
    whole = not column.levels and bool(((seen >= 0) & (seen % 1 == 0)).all())
    if counts and not whole:
        raise HalfseenError(f"{column.name!r} is no count: it must be whole numbers from 0 up.")
    if counts or (counts is None and whole and _like_counts(column, seen)):
        return [Response("poisson", ("mean difference", "rate ratio"))]
    mean = Response("gaussian", ("mean difference",))
    if column.kind == "continuous":
        return [mean]
    values = np.unique(seen)
    levels, names = tuple(values.tolist()), level_names(column, values)
    if column.kind == "binary":
        every = ("risk difference", "risk ratio", "odds ratio")
        return [Response("binomial", every, f"= {names[1]}", levels, levels[1:])]
    scales: tuple[str, ...] = ("risk difference",)
    if column.kind == "nominal":
        pairs = zip(names, levels, strict=True)
        return [
            Response("binomial", scales, f"= {name}", levels, (level,)) for name, level in pairs
        ]
    cuts = np.unique(np.linspace(1, len(levels) - 1, _MOST_CUTS).round().astype(int))
    scales += ("odds ratio",)
    return [
        mean,
        *(Response("binomial", scales, f">= {names[k]}", levels, levels[k:]) for k in cuts),
    ]


def _like_counts(column: Column, seen: np.ndarray) -> bool:
    """Whole numbers that start near 0 and trail off to the right. A rating starts at 1."""
    lowest = {"continuous": 2, "ordinal": 0 if column.guessed else -1}.get(column.kind, -1)
    return bool(seen.min() <= lowest and (((seen - seen.mean()) / seen.std()) ** 3).mean() > _SKEW)
