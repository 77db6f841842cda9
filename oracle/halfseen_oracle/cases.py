"""The tables about which R is asked: built-in ones, or the user's own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import halfseen as hs
from halfseen.linalg import repair, to_correlation
from halfseen.plugin import Column, HalfseenError, Table, listing

_MOST_ROWS = 1000  # R's Kendall takes time in proportion to their square
_MOST_COLUMNS = 30  # norm overflows at 32


@dataclass(frozen=True)
class Case:
    """A named array of numbers in which NaN is missing."""

    name: str
    values: np.ndarray

    @cached_property
    def correlations(self) -> np.ndarray:
        """A positive definite matrix for both sides to start from."""
        return repair(pd.DataFrame(self.values).corr("spearman", min_periods=4).to_numpy())[0]

    @property
    def dissimilarities(self) -> np.ndarray:
        return (1 - self.correlations**2).round(6)

    def loadings(self, k: int) -> np.ndarray:
        """The variables as points on the first k principal components."""
        values, vectors = np.linalg.eigh(self.correlations)
        return (vectors * np.sqrt(values))[:, : -k - 1 : -1].round(6)

    def parts(self, m: int) -> list["Case"]:
        """The rows, dealt into m tables."""
        return [Case(self.name, self.values[k::m]) for k in range(m)]


def table_of(values: np.ndarray) -> Table:
    """The numbers just as R got them, with none of the reader's screening."""
    return Table(values, tuple(Column(f"x{j + 1}", "continuous") for j in range(values.shape[1])))


def distances(points: np.ndarray) -> np.ndarray:
    """Between the rows of one configuration, or of each of a stack."""
    return np.linalg.norm(points[..., :, None, :] - points[..., None, :, :], axis=-1)


def random_weights(rng: np.random.Generator, p: int, degree: float) -> np.ndarray:
    """A DAG in which [i, j] is the weight of i -> j, with its variables shuffled."""
    edges = np.triu(rng.random((p, p)) < degree / (p - 1), 1)
    weights = edges * rng.uniform(0.4, 0.9, (p, p)) * rng.choice([-1, 1], (p, p))
    order = rng.permutation(p)
    return weights[np.ix_(order, order)]


def implied_correlations(weights: np.ndarray) -> np.ndarray:
    mixing = np.linalg.inv(np.eye(len(weights)) - weights)
    return to_correlation(mixing.T @ mixing)


def sample(rng: np.random.Generator, correlations: np.ndarray, n: int) -> np.ndarray:
    return rng.standard_normal((n, len(correlations))) @ np.linalg.cholesky(correlations).T


def normal_rows(rng: np.random.Generator, n: int, p: int, degree: float) -> np.ndarray:
    return sample(rng, implied_correlations(random_weights(rng, p, degree)), n)


def built_in(rng: np.random.Generator) -> list[Case]:
    gaussian, mixed = normal_rows(rng, 120, 8, 3), normal_rows(rng, 150, 10, 3)
    mixed[:, :3] = np.digitize(mixed[:, :3], [-1, -0.2, 0.4, 1.2])
    mixed[:, 3] = mixed[:, 3] > 0.3
    mixed[:, 4] = np.maximum(mixed[:, 4], 0)
    mixed[:, 5] = np.exp(mixed[:, 5])
    mixed[rng.random(mixed.shape) < 0.12] = np.nan
    return [Case("normal", gaussian.round(3)), Case("mixed", mixed.round(2))]


def from_user(
    data: Any, reading: dict[str, Any], rng: np.random.Generator
) -> tuple[Case, list[str]]:
    """As much of the user's table as R's packages can take, and notes on what was left out."""
    table = hs.read(data, **reading)
    usable = [column.name for column in table.columns if column.kind != "nominal"]
    if len(usable) < 3:
        raise HalfseenError(
            "The oracle needs three columns that are not nominal. Give a table with more, or "
            "give levels an order with `ordinal`."
        )
    kept, notes = usable[:_MOST_COLUMNS], []
    if left_out := [name for name in table.names if name not in kept]:
        notes.append(
            f"Not compared, as nominal or past the first {_MOST_COLUMNS} columns: "
            f"{listing(left_out)}."
        )
    values = table.select(kept).values
    if table.n > _MOST_ROWS:
        values = values[np.sort(rng.choice(table.n, _MOST_ROWS, replace=False))]
        notes.append(f"Compared on {_MOST_ROWS:,} of the {table.n:,} rows, drawn at random.")
    return Case("your table", np.ascontiguousarray(values)), notes
