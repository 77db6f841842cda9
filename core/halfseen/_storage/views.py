"""The files of a result that are for people and other programs. `load` reads none of them."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._report.page import render
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation, PooledModel
from halfseen._results.partition import Partition
from halfseen._results.result import Result
from halfseen._storage.csv import labelled, to_csv


def views(result: Result) -> dict[str, Callable[[], str]]:
    """Each file's name and the maker of its text. The job's main table comes first."""
    tables = {name: partial(to_csv, frame) for name, frame in _tables(result).items()}
    return {**tables, "report.html": partial(render, result)}


def main_csv(result: Result, name: str | None = None) -> str:
    """The named table, or the job's main one. Several imputations are stacked, and numbered in a
    first column."""
    if name is not None:
        if name not in (named := _tables(result)):
            raise HalfseenError(f"There is nothing to print: this run has no {name}.")
        return to_csv(named[name])
    named = _tables(result)
    tables = [frame for name, frame in named.items() if name.startswith("imputed-")]
    if len(tables := tables or [*named.values()][:1]) == 1:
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
        if result.effect.tipping is not None:
            tables["effect-tipping.csv"] = result.effect.tipping
    if result.graph is not None:
        tables["edges.csv"] = result.graph.edges
        if result.graph.uncertainty is not None:
            tables["pairs.csv"] = result.graph.pairs
    if result.constructs is not None:
        tables["construct-edges.csv"] = result.constructs.edges
    if (graph := result.constructs or result.graph) is not None:
        tables |= _of_scales(graph)
    if (partition := result.partition) is not None:
        tables |= _of_clusters(partition, "")
        tables |= {} if partition.broad is None else _of_clusters(partition.broad, "broad-")
    if result.estimate is not None:
        tables["correlation.csv"] = labelled(result.estimate.matrix)
    if result.imputation is not None:
        tables |= _of_tables(result.imputation, result.record["pipeline"].get("long", False))
        tables |= {} if result.imputation.model is None else _of_model(result.imputation.model)
    return tables


def _of_tables(imputation: Imputation, long: bool) -> dict[str, pd.DataFrame]:
    if long:
        return {"long.csv": imputation.long()}
    return {
        f"imputed-{k}.csv": _with_row_names(frame) for k, frame in enumerate(imputation.tables, 1)
    }


def _of_model(model: PooledModel) -> dict[str, pd.DataFrame]:
    tables = {
        "pooled.csv": model.coefficients.reset_index(names="coefficient"),
        "tests.csv": model.tests.reset_index(names="term"),
    }
    return tables | ({} if model.tipping is None else {"tipping.csv": model.tipping})


def _of_clusters(partition: Partition, level: str) -> dict[str, pd.DataFrame]:
    known = partition.variables
    tables = {f"{level}clusters.csv": partition.labels.reset_index() if known is None else known}
    if partition.scores is not None and partition.k:
        tables[f"{level}scores.csv"] = _with_row_names(partition.scores)
    if partition.estimate is not None and partition.k:
        found = partition.reliability
        listed = {name: found[name].map(", ".join) for name in ("weakening", "cross_loading")}
        tables[f"{level}reliability.csv"] = found.assign(**listed).reset_index()
    return tables


def _of_scales(graph: Graph) -> dict[str, pd.DataFrame]:
    if graph.estimate is None or not graph.scales:
        return {}
    rows = [
        (scale.name, item, loading, scale.omega)
        for scale in graph.estimate.scales
        for item, loading in zip(scale.items, scale.loadings, strict=True)
    ]
    tables = {"scales.csv": pd.DataFrame(rows, columns=["scale", "item", "loading", "omega"])}
    return tables | (
        {} if graph.scores is None else {"scale-scores.csv": _with_row_names(graph.scores)}
    )


def _with_row_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its index as a column, unless that only counts the rows."""
    counts = frame.index.name is None and frame.index.dtype.kind == "i"
    return frame if counts else frame.reset_index(allow_duplicates=True)
