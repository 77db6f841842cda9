"""Short summaries for a terminal."""

from functools import singledispatch

import numpy as np

from halfseen._report.words import count, kinds, members, some
from halfseen._results.estimate import Estimate
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen._results.result import Result
from halfseen._results.table import Table


@singledispatch
def summary(shown: object) -> str:
    raise NotImplementedError


@summary.register
def _table(table: Table) -> str:
    return f"Table: {count(table.n, 'row')}, {count(len(table.names), 'variable')} ({kinds(table.columns)})"


@summary.register
def _estimate(estimate: Estimate) -> str:
    return f"Estimate: {count(len(estimate.names), 'variable')}, {count(estimate.n, 'row')}"


@summary.register
def _graph(graph: Graph) -> str:
    return f"Graph: {count(int(np.count_nonzero(graph.marks)) // 2, 'edge')}"


@summary.register
def _partition(partition: Partition) -> str:
    lines = [f"  {k or 'none'}: {some(names)}" for k, names in members(partition).items()]
    return "\n".join([f"Partition: {count(partition.k, 'cluster')}", *lines])


@summary.register
def _imputation(imputation: Imputation) -> str:
    return f"Imputation: {count(len(imputation.completed), 'completed table')}"


@summary.register
def _result(result: Result) -> str:
    parts = (result.imputation, result.estimate, result.graph, result.partition)
    return "\n".join(summary(part) for part in parts if part is not None)
