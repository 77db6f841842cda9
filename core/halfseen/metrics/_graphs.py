"""A found graph against the true one.

Each is a Graph, or a square matrix in which [i, j] alone is i -> j and with [j, i] is i - j.
Graphs and DataFrames are matched by name, and a variable that the found graph lacks has no edges.
Arrays are matched by position.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfseen import graphs
from halfseen._base.errors import HalfseenError, listing
from halfseen._results.graph import Graph


def tpr(found: Graph | ArrayLike, truth: Graph | ArrayLike) -> float:
    """The true positive rate: the share of true adjacencies that were found.

    Parameters
    ----------
    found, truth : Graph or array-like
        In a square matrix, [i, j] alone is i -> j, and with [j, i] it is i - j. Graphs and
        DataFrames are matched by name, and arrays by position.

    Returns
    -------
    float
        From 0 to 1, or NaN if the true graph has no edge.

    Examples
    --------
    >>> from halfseen.metrics import tpr
    >>> truth = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]  # a -> b -> c
    >>> found = [[0, 1, 1], [1, 0, 0], [1, 0, 0]]  # b - a - c
    >>> tpr(found, truth)
    0.5
    """
    ours, true = map(_adjacent, _matched(found, truth))
    return float(ours[true].mean()) if true.any() else float("nan")


def fpr(found: Graph | ArrayLike, truth: Graph | ArrayLike) -> float:
    """The false positive rate: the share of truly non-adjacent pairs that were joined.

    Parameters
    ----------
    found, truth : Graph or array-like
        In a square matrix, [i, j] alone is i -> j, and with [j, i] it is i - j. Graphs and
        DataFrames are matched by name, and arrays by position.

    Returns
    -------
    float
        From 0 to 1, or NaN if the true graph joins every pair.

    Examples
    --------
    >>> from halfseen.metrics import fpr
    >>> truth = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]  # a -> b -> c
    >>> found = [[0, 1, 1], [1, 0, 0], [1, 0, 0]]  # b - a - c
    >>> fpr(found, truth)
    1.0
    """
    ours, true = map(_adjacent, _matched(found, truth))
    return float(ours[~true].mean()) if not true.all() else float("nan")


def shd(found: Graph | ArrayLike, truth: Graph | ArrayLike) -> int:
    """The structural Hamming distance between two graphs.

    A true DAG, given as a matrix, is compared through its CPDAG. A bidirected edge counts as
    undirected, as in pcalg's `shd`, and a circle counts as a tail. An arrow that is withheld counts
    as an error, so pass `graph.best` to compare searches.

    Parameters
    ----------
    found, truth : Graph or array-like
        In a square matrix, [i, j] alone is i -> j, and with [j, i] it is i - j. Graphs and
        DataFrames are matched by name, and arrays by position.

    Returns
    -------
    int
        The number of pairs whose edge is extra, missing or different.

    Examples
    --------
    >>> from halfseen.metrics import shd
    >>> truth = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]  # a -> b -> c
    >>> found = [[0, 1, 1], [1, 0, 0], [1, 0, 0]]  # b - a - c
    >>> shd(found, truth)
    2
    """
    ours, true = _matched(found, truth)
    if not isinstance(truth, Graph) and _is_dag(true):
        true = graphs.essential(true)
    return int(_adjacent(ours != true).sum())


def _is_dag(pdag: np.ndarray) -> bool:
    return not (pdag & pdag.T).any() and graphs.topological_order(pdag) is not None


def _adjacent(pdag: np.ndarray) -> np.ndarray:
    return (pdag | pdag.T)[np.triu_indices(len(pdag), 1)]


def _matched(found: Any, truth: Any) -> tuple[np.ndarray, np.ndarray]:
    (ours, names), (true, true_names) = _pdag(found), _pdag(truth)
    if names is None or true_names is None:
        if ours.shape != true.shape:
            raise HalfseenError(
                f"The graphs have {len(ours)} and {len(true)} variables. Give the same variables, "
                "or a labelled DataFrame so that they can be matched by name."
            )
        return ours, true
    places = true_names.get_indexer(names)
    if (places < 0).any():
        raise HalfseenError(f"The true graph lacks {listing(names[places < 0])}. Check the names.")
    placed = np.zeros_like(true)
    placed[np.ix_(places, places)] = ours
    return placed, true


def _pdag(graph: Any) -> tuple[np.ndarray, pd.Index | None]:
    if isinstance(graph, Graph):
        heads = graph.marks == graphs.ARROW
        return (graph.marks != 0) & (heads | ~heads.T), pd.Index(graph.names)
    names = None
    if isinstance(graph, pd.DataFrame):
        names = graph.columns.map(str)
        graph = graph.loc[graph.columns] if set(graph.index) == set(graph.columns) else graph
    matrix = np.asarray(graph)
    if matrix.ndim != 2 or len(matrix) != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise HalfseenError("A graph must be a Graph or a square matrix of booleans or numbers.")
    return np.ascontiguousarray(matrix != 0), names
