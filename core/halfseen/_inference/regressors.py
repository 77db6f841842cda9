"""The columns of the outcome's regression, and the values of the cause that are compared.

A measurement enters as a natural cubic spline, a category by its levels, and the cause also in
products with the adjusted variables, each as far as the rows allow. The cause's own curve is the
last to go, since a slope averaged over it can differ much from a straight line's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from halfseen._base.errors import HalfseenError, unknown
from halfseen._data.column import Column

PER_UNIT = "per unit"
_ROWS_EACH = 15  # rows, or events, for each column of a model that is more than linear
_KNOTS = (0.05, 0.35, 0.65, 0.95)  # Harrell's quantiles
_MOST_STEPS = 6  # an ordinal with more levels is taken as a measurement
_STEP = 1e-3  # of the cause's standard deviation, for its slope


class Basis:
    """The columns of one variable. The first `straight` of them are its linear part."""

    def __init__(self, seen: np.ndarray, by_level: bool, bent: bool) -> None:
        self._centre, self._scale = seen.mean(), seen.std()
        self._levels = np.unique(seen) if by_level else None
        knots = np.unique(np.quantile(seen, _KNOTS)) if bent and not by_level else np.empty(0)
        self._knots = (knots - self._centre) / self._scale
        self.width = max(len(knots) - 1, 1) if self._levels is None else len(self._levels) - 1
        self.straight = self.width if by_level else 1

    @classmethod
    def of(cls, column: Column, seen: np.ndarray, bent: bool) -> "Basis":
        few = column.kind == "ordinal" and len(np.unique(seen)) <= _MOST_STEPS
        return cls(
            seen, column.kind == "nominal" or (few and bent), bent and column.kind != "binary"
        )

    def __call__(self, values: np.ndarray) -> np.ndarray:
        if self._levels is not None:
            return (nearest(self._levels, values)[:, None] == self._levels[1:]).astype(float)
        z, knots = (values[:, None] - self._centre) / self._scale, self._knots
        if len(knots) < 3:
            return z
        beyond = np.maximum(z - knots, 0)
        cubes = beyond * beyond * beyond
        slopes = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
        return np.hstack([z, (slopes[:, :-1] - slopes[:, -1:]) / (knots[-1] - knots[0])])


def nearest(levels: np.ndarray, values: np.ndarray) -> np.ndarray:
    """An imputer may fill a gap with a value between the levels."""
    found: np.ndarray = levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, values)]
    return found


@dataclass(frozen=True)
class Comparison:
    """The cause set to `high` against `low`. With `shift`, these are added to each row's own."""

    label: str
    high: float
    low: float
    shift: bool = False


def level_names(column: Column, levels: np.ndarray) -> list[str]:
    return [str(column.levels[int(v)]) if column.levels else f"{v:g}" for v in levels]


def comparisons(
    column: Column, seen: np.ndarray, reference: str | None, controls: Sequence[str]
) -> list[Comparison]:
    """The main one first. `controls` are the levels whose names suggest a reference."""
    if column.kind == "continuous":
        if reference is not None:
            raise HalfseenError(
                f"The cause {column.name!r} is continuous, so it has no reference level. Remove "
                "reference, or declare the column ordinal."
            )
        low, high = np.quantile(seen, [0.25, 0.75])
        step = _STEP * seen.std()
        quartiles = [Comparison(f"upper vs lower quartile ({high:.4g} vs {low:.4g})", high, low)]
        return [Comparison(PER_UNIT, step, -step, shift=True), *quartiles * bool(high > low)]
    levels, counts = np.unique(seen, return_counts=True)
    names = level_names(column, levels)
    usual = names[counts.argmax() if column.kind == "nominal" else 0]
    if reference is None:
        reference = controls[0] if len(controls) == 1 and column.kind != "ordinal" else usual
    reference = reference if reference in names else reference.removesuffix(".0")
    if reference not in names:
        raise unknown(f"reference level of {column.name!r}:", reference, names)
    base = levels[names.index(reference)]
    pairs = zip(names[::-1], levels[::-1], strict=True)
    return [
        Comparison(f"{name} vs {reference}", level, base) for name, level in pairs if level != base
    ]


class Regressors:
    """For the cause and then the adjusted variables, with their values that were `seen`.

    `information` is the number of rows or, for a yes-or-no outcome, of its rarer answers.
    Without `interacting`, the cause enters no product.
    """

    def __init__(
        self, columns: Sequence[Column], seen: Sequence[np.ndarray], information: float,
        interacting: bool = True,
    ) -> None:  # fmt: skip
        discrete, room = columns[0].kind != "continuous", information / _ROWS_EACH
        for curved, self.bent in ((True, True), (True, False), (False, False)):
            self._cause = Basis(seen[0], discrete, curved)
            pairs = zip(columns[1:], seen[1:], strict=True)
            self._others = [Basis.of(column, values, self.bent) for column, values in pairs]
            self.width = 1 + self._cause.width + sum(basis.width for basis in self._others)
            if self.width <= room:
                break
        straight = sum(basis.straight for basis in self._others)
        smallest = np.unique(seen[0], return_counts=True)[1].min() / len(seen[0]) if discrete else 1
        products = self._cause.straight * straight
        fits = 0 < straight < room * smallest and self.width + products <= room
        self.products = bool(fits and interacting)

    def adjusted(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The constant and the adjusted variables' columns; then those that multiply the cause."""
        blocks = [basis(column) for basis, column in zip(self._others, values.T[1:], strict=True)]
        linear = [b[:, : basis.straight] for b, basis in zip(blocks, self._others, strict=True)]
        constant = np.ones((len(values), 1))
        return np.hstack([constant, *blocks]), np.hstack([constant[:, :0], *linear * self.products])

    def matrix(self, cause: np.ndarray, adjusted: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        own = self._cause(cause)
        products = (own[:, [k]] * adjusted[1] for k in range(self._cause.straight))
        return np.hstack([adjusted[0], own, *products])
