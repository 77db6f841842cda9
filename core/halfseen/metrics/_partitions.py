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
    """The modified Rand index of Youness and Saporta (2004).

    S is the sum of the squared cells of the contingency table of the n variables. A and B are the
    sums of its squared margins.

    Parameters
    ----------
    first, second : Partition, Series or sequence
        A label for each variable. Partitions and Series are matched by name.

    Returns
    -------
    float
        The share of ordered pairs on which the two agree, (2S - A - B + n^2) / n^2. From 0 to 1.

    Examples
    --------
    >>> from halfseen.metrics import modified_rand
    >>> round(modified_rand([1, 1, 2, 2], [1, 1, 2, 3]), 3)
    0.875
    """
    s, a, b, n = _sums(first, second)
    return (2 * s - a - b + n * n) / (n * n)


def ochiai(first: Partition | ArrayLike, second: Partition | ArrayLike) -> float:
    """The Ochiai index, also known as the Fowlkes-Mallows index.

    S is the sum of the squared cells of the contingency table of the n variables. A and B are the
    sums of its squared margins.

    Parameters
    ----------
    first, second : Partition, Series or sequence
        A label for each variable. Partitions and Series are matched by name.

    Returns
    -------
    float
        (S - n) / sqrt((A - n)(B - n)), from 0 to 1.

    Examples
    --------
    >>> from halfseen.metrics import ochiai
    >>> round(ochiai([1, 1, 2, 2], [1, 1, 2, 3]), 3)
    0.707
    """
    s, a, b, n = _sums(first, second)
    if s == a == b:
        return 1.0
    return 0.0 if s == n else (s - n) / ((a - n) * (b - n)) ** 0.5


def adjusted_rand(first: Partition | ArrayLike, second: Partition | ArrayLike) -> float:
    """The Rand index corrected for chance (Hubert and Arabie, 1985).

    Parameters
    ----------
    first, second : Partition, Series or sequence
        A label for each variable. Partitions and Series are matched by name.

    Returns
    -------
    float
        0 on average for unrelated partitions, and 1 for equal ones.

    Examples
    --------
    >>> from halfseen.metrics import adjusted_rand
    >>> round(adjusted_rand([1, 1, 2, 2], [1, 1, 2, 3]), 3)
    0.571
    """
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
    """Test whether two partitions agree more than by chance.

    Shuffling keeps the clusters' sizes, and for fixed sizes the three indices rise together. So
    this one test serves them all.

    Parameters
    ----------
    first, second : Partition, Series or sequence
        A label for each variable. Partitions and Series are matched by name.
    permutations : int, default 9999
        The number of shuffles.
    seed : int, default 0
        The same seed gives the same shuffles.

    Returns
    -------
    float
        The chance of agreeing at least this well when one partition's labels are shuffled.

    Examples
    --------
    >>> from halfseen.metrics import permutation_p_value
    >>> labels = [1] * 10 + [2] * 10
    >>> permutation_p_value(labels, labels, permutations=199) < 0.05
    True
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
