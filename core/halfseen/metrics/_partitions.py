"""Agreement between two partitions of n variables.

With n_uv the cells of their contingency table, S is the sum of n_uv^2, and A and B are the sums
of the squared margins. A partition is a Partition, a Series or a sequence of labels; the first
two are matched by name. A variable that a Partition puts in no cluster counts as a cluster of its
own. Among plain labels, 0 is a label like any other.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfseen._base.errors import HalfseenError, listing
from halfseen._results.partition import Partition


def modified_rand(first: Partition | ArrayLike, second: Partition | ArrayLike) -> float:
    """(2S - A - B + n^2) / n^2, from 0 to 1 (Youness and Saporta, 2004)."""
    s, a, b, n = _sums(first, second)
    return (2 * s - a - b + n * n) / (n * n)


def ochiai(first: Partition | ArrayLike, second: Partition | ArrayLike) -> float:
    """(S - n) / sqrt((A - n)(B - n)), from 0 to 1; also known as the Fowlkes-Mallows index."""
    s, a, b, n = _sums(first, second)
    if s == a == b:
        return 1.0
    return 0.0 if s == n else (s - n) / ((a - n) * (b - n)) ** 0.5


def adjusted_rand(first: Partition | ArrayLike, second: Partition | ArrayLike) -> float:
    """The Rand index corrected for chance: 0 on average, at most 1 (Hubert and Arabie, 1985)."""
    s, a, b, n = _sums(first, second)
    if s == a == b:
        return 1.0
    expected = (a - n) * (b - n) / (n * (n - 1))
    return (s - n - expected) / ((a + b) / 2 - n - expected)


def permutation_p_value(
    first: Partition | ArrayLike,
    second: Partition | ArrayLike,
    permutations: int = 9999,
    seed: int = 0,
) -> float:
    """The chance of agreeing at least this well when one partition's labels are shuffled.

    Shuffling keeps A and B, and each index rises with S, so this one test serves all three.
    """
    if permutations < 1:
        raise HalfseenError(f"permutations cannot be {permutations!r}: give 1 or more.")
    u, v = _matched(first, second)
    rows, rng = u * (v.max() + 1), np.random.default_rng(seed)
    observed = _squares(rows + v)
    hits = sum(_squares(rows + rng.permutation(v)) >= observed for _ in range(permutations))
    return (hits + 1) / (permutations + 1)


def _squares(codes: np.ndarray) -> int:
    counts = np.bincount(codes)
    return int(counts @ counts)


def _sums(first: Any, second: Any) -> tuple[int, int, int, int]:
    u, v = _matched(first, second)
    return _squares(u * (v.max() + 1) + v), _squares(u), _squares(v), len(u)


def _matched(first: Any, second: Any) -> tuple[np.ndarray, np.ndarray]:
    u, v = _labels(first), _labels(second)
    if isinstance(u, pd.Series) and isinstance(v, pd.Series) and not u.index.equals(v.index):
        odd = [*u.index.symmetric_difference(v.index), *v.index[v.index.duplicated()]]
        if odd:
            raise HalfseenError(f"Both partitions must label {listing(odd)}, once each.")
        v = v.loc[u.index]
    if np.ndim(u) != 1 or np.shape(u) != np.shape(v) or not len(u):
        raise HalfseenError(
            f"The partitions have shapes {np.shape(u)} and {np.shape(v)}. Give each as one label "
            "for every variable."
        )
    rows, columns = pd.factorize(u)[0], pd.factorize(v)[0]
    if min(rows.min(), columns.min()) < 0:
        raise HalfseenError("A partition has a missing label. Give every variable one.")
    return rows, columns


def _labels(partition: Any) -> Any:
    if isinstance(partition, Partition):
        labels = partition.labels
        return labels.where(labels > 0, -np.arange(len(labels)))
    return partition if isinstance(partition, pd.Series) else np.asarray(partition, dtype=object)
