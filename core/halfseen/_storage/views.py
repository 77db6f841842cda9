"""The files of a result that are for people and other programs. `load` reads none of them."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from halfseen._report.page import render
from halfseen._results.result import Result
from halfseen._storage.csv import labelled, to_csv


def views(result: Result) -> dict[str, Callable[[], str]]:
    """Each file's name and the maker of its text. The job's main table comes first."""
    tables = {name: partial(to_csv, frame) for name, frame in _tables(result).items()}
    return {**tables, "report.html": partial(render, result)}


def main_csv(result: Result) -> str:
    """The job's main table. Several imputations are stacked, and numbered in a first column."""
    tables = list(_tables(result).values())
    if result.imputation is None or len(tables) == 1:
        return to_csv(tables[0])
    label = "imputation"
    while label in tables[0].columns:
        label += "_"
    stacked = pd.concat(tables, keys=range(1, len(tables) + 1), names=[label])
    return to_csv(stacked.reset_index(level=0))


def _tables(result: Result) -> dict[str, pd.DataFrame]:
    tables = {}
    if result.effect is not None:
        tables["effect.csv"] = result.effect.contrasts
    if result.graph is not None:
        tables["edges.csv"] = result.graph.edges
        if result.graph.uncertainty is not None:
            tables["pairs.csv"] = result.graph.pairs
    if (partition := result.partition) is not None:
        known = partition.variables
        tables["clusters.csv"] = partition.labels.reset_index() if known is None else known
        if partition.scores is not None and partition.k:
            tables["scores.csv"] = _with_row_names(partition.scores)
    if result.estimate is not None:
        tables["correlation.csv"] = labelled(result.estimate.matrix)
    if result.imputation is not None:
        for number, frame in enumerate(result.imputation.tables, 1):
            tables[f"imputed-{number}.csv"] = _with_row_names(frame)
    return tables


def _with_row_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its index as a column, unless that only counts the rows."""
    counts = frame.index.name is None and frame.index.dtype.kind == "i"
    return frame if counts else frame.reset_index(allow_duplicates=True)
