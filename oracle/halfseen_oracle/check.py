"""What a check is: questions for an R function, and a judge of halfseen against the answers.

A question never depends on what halfseen answers, so a recording stays valid as halfseen changes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

import halfseen as hs
from halfseen_oracle.cases import Case

Values = dict[str, Any]
Questions = Iterator[tuple[str, Values]]
"""Pairs of a label and the arguments of the R function."""


class Unsuitable(Exception):
    """The table cannot serve this check, for the reason given."""


@dataclass(frozen=True)
class Measure:
    """A difference that must not exceed `tolerance`, even where `by_design` gives a reason to
    depart from R: it then says what the bound is, or what stands in for R's answer."""

    quantity: str
    difference: float
    tolerance: float
    by_design: str = ""


class Methods:
    """Makes the methods under test: the built-ins, unless `swap` has one for "kind.name"."""

    def __init__(self, swap: Mapping[str, Any]) -> None:
        self.swap = {key: hs.method(key.partition(".")[0], chosen) for key, chosen in swap.items()}

    def __call__(self, key: str, **options: Any) -> Any:
        if key not in self.swap:
            kind, _, name = key.partition(".")
            return hs.method(kind, {"name": name, **options})
        fields = type(self.swap[key]).model_fields
        return self.swap[key].replace(**{k: v for k, v in options.items() if k in fields})


class Check(ABC):
    """Its R function is `check_` and its name. `methods` are the built-ins that it tests."""

    name: ClassVar[str]
    package: ClassVar[str]
    methods: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[str] = "a known truth, so it has built-in cases only"
    """What a table lacks if `about` has no question for it."""

    def about(self, case: Case) -> Questions:
        """The questions about a table, which may be the user's."""
        yield from ()

    def special(self, rng: np.random.Generator) -> Questions:
        """The built-in questions that no table gives."""
        yield from ()

    @abstractmethod
    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        """Put the same question to halfseen."""


def gap(ours: Any, theirs: Any) -> float:
    """The largest absolute difference. NaN equals NaN, and is infinitely far from a number."""
    ours, theirs = np.atleast_1d(ours).astype(float), np.atleast_1d(theirs).astype(float)
    if ours.shape != theirs.shape:
        return np.inf
    differ = (ours != theirs) & ~(np.isnan(ours) & np.isnan(theirs))
    return float(np.nan_to_num(abs(ours[differ] - theirs[differ]), nan=np.inf).max(initial=0))
