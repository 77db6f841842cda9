"""What the mechanisms share: which columns get gaps, how many, and how a column drives them."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import ConfigDict, Field, PositiveInt

from halfseen.plugin import HalfseenError, Missingness, unknown

CUI = (
    "Cui, R., Groot, P. and Heskes, T. (2017). Robust estimation of Gaussian copula causal "
    "structure from mixed data with missing values. IEEE International Conference on Data Mining."
)


class InColumns(Missingness):
    """A mechanism that removes a share of the cells of some columns."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    rate: float = Field(0.2, ge=0, lt=1, description="The share of cells to remove")
    columns: tuple[str, ...] | PositiveInt | None = Field(
        None, description="The columns that get gaps, or how many to pick at random"
    )
    of: Literal["columns", "table"] = Field(
        "columns", description="Whether `rate` is a share of those columns or of the whole table"
    )

    def holed(self, data: pd.DataFrame, free: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """The positions of the columns that get gaps; a random pick is made among `free`."""
        if isinstance(self.columns, tuple):
            return positions(data, self.columns)
        if self.columns is None:
            return free
        if self.columns > len(free):
            raise HalfseenError(
                f"The {self.label()} cannot pick {self.columns} columns out of {len(free)}. "
                "Lower `columns`."
            )
        return np.sort(rng.choice(free, self.columns, replace=False))

    def share(self, holed: int, p: int) -> float:
        """The share of its cells that each of the `holed` columns loses."""
        if not holed:
            raise HalfseenError(f"The {self.label()} has no column for gaps. Set `columns`.")
        share = self.rate * p / holed if self.of == "table" else self.rate
        if share >= 1:
            raise HalfseenError(
                f"{holed} of {p} columns cannot hold {self.rate:.0%} of the table's cells as "
                "gaps. Lower `rate`, or choose more `columns`."
            )
        return share


def positions(data: pd.DataFrame, names: Sequence[str]) -> np.ndarray:
    known = [str(name) for name in data.columns]
    for name in (name for name in names if name not in known):
        raise unknown("column", name, known)
    return np.array([known.index(name) for name in dict.fromkeys(names)], dtype=int)


def ranks(column: pd.Series) -> np.ndarray:
    """Mean ranks from 1, with the middle rank where a value is missing.

    Levels with no order are ranked as they are listed: any fixed order keeps the gaps MAR.
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.codes.where(column.notna())
    return column.rank().astype(float).fillna((column.count() + 1) / 2).to_numpy()


def below_neighbour(data: pd.DataFrame, shares: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The gaps for the quantile `shares[j]` in column j."""
    n, p = data.shape
    gaps = np.zeros((n, p), dtype=bool)
    for j in range(1, p, 2):
        jittered = ranks(data.iloc[:, j - 1]) + rng.random(n) / 2  # ties break at random
        gaps[:, j] = (jittered < np.quantile(jittered, shares[j])) & (rng.random(n) < 0.99)
    return gaps


def blurred_below_neighbour(
    values: np.ndarray, rate: float, rng: np.random.Generator
) -> np.ndarray:
    """Every second column loses a share from U(0, 2 rate) of its cells, where the one before it is
    low, by a blurred cut."""
    gaps, n = np.zeros(values.shape, dtype=bool), len(values)
    for j in range(1, values.shape[1], 2):
        score = ranks(pd.Series(values[:, j - 1])) / n + 0.3 * rng.random(n)
        gaps[:, j] = score < np.quantile(score, rng.uniform(0, 2 * rate))
    return gaps
