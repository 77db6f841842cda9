"""How a derived column follows from others."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np


@dataclass(frozen=True)
class Formula:
    """`constant` plus the sum of the `parts` times their `weights`; or, if `product`, `constant`
    times the product of the parts to the power of their weights. Labels count as their codes."""

    parts: tuple[str, ...]
    weights: tuple[float, ...]
    constant: float
    product: bool = False

    def evaluate(self, parts: np.ndarray) -> np.ndarray:
        """The value for each row of `parts`. It is NaN where it is undefined, as for x / 0."""
        with np.errstate(all="ignore"):
            if self.product:
                values = self.constant * np.prod(parts ** np.array(self.weights), axis=1)
            else:
                values = self.constant + parts @ self.weights
        return np.where(np.isfinite(values), values, np.nan)

    def solved_for(self, part: str, derived: str) -> "Formula":
        """The formula of `part`, in which the column `derived` takes its place."""
        own = self.weights[self.parts.index(part)]
        pairs = list(zip(self.parts, self.weights, strict=True))
        return Formula(
            tuple(derived if name == part else name for name in self.parts),
            tuple((1 if name == part else -weight) / own for name, weight in pairs),
            self.constant ** (-1 / own) if self.product else -self.constant / own,
            self.product,
        )

    def __str__(self) -> str:
        terms = sorted(zip(self.parts, self.weights, strict=True), key=lambda term: term[1] < 0)
        if self.product:
            text = _number(self.constant) + "".join(
                f" {'x' if power > 0 else '/'} {name!r}{_power(abs(power))}"
                for name, power in terms
            )
            return text.removeprefix("1 x ")
        if len(terms) > 1 and np.allclose(self.weights, 1 / len(terms)) and not self.constant:
            return f"({' + '.join(map(repr, self.parts))}) / {len(terms)}"
        text = _number(self.constant) + "".join(
            f" {'+' if weight > 0 else '-'} {_factor(abs(weight))}{name!r}"
            for name, weight in terms
        )
        return text.removeprefix("0 + ")


def _number(value: float) -> str:
    return f"{value:.0f}" if value % 1 == 0 and abs(value) < 1e12 else f"{value + 0:.6g}"


def _factor(weight: float) -> str:
    return "" if math.isclose(weight, 1) else f"{_number(weight)} x "


def _power(power: float) -> str:
    third = Fraction(power).limit_denominator(3)
    if third.denominator == 3 and math.isclose(third, power):
        return f"^({third})"
    return "" if math.isclose(power, 1) else f"^{power:.4g}"
