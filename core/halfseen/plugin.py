"""Everything that the author of a method imports. The built-in methods use nothing else of the
core, apart from the public helpers in `halfseen.graphs`, `.linalg`, `.partial` and `.metrics`."""

from halfseen._clusters.nodes import Nodes
from halfseen._context import Context
from halfseen._errors import HalfseenError, listing, unknown
from halfseen._kernel import kernel, plain
from halfseen._knowledge import Constraints
from halfseen._methods import (
    ESS,
    MDS,
    Batch,
    CITest,
    Clustering,
    ClusterInput,
    Dissimilarity,
    Estimator,
    Imputer,
    Method,
    Search,
    SearchInput,
    per_query,
)
from halfseen._notes import Note
from halfseen._registry import hookimpl
from halfseen._results.estimate import Estimate
from halfseen._results.graph import Graph, Separations
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Embedding, Partition
from halfseen._results.table import Column, Table
from halfseen._studies.kinds import Metric, Missingness, Simulation, Simulator

__all__ = [
    "ESS",
    "MDS",
    "Batch",
    "CITest",
    "ClusterInput",
    "Clustering",
    "Column",
    "Constraints",
    "Context",
    "Dissimilarity",
    "Embedding",
    "Estimate",
    "Estimator",
    "Graph",
    "HalfseenError",
    "Imputation",
    "Imputer",
    "Method",
    "Metric",
    "Missingness",
    "Nodes",
    "Note",
    "Partition",
    "Search",
    "SearchInput",
    "Separations",
    "Simulation",
    "Simulator",
    "Table",
    "hookimpl",
    "kernel",
    "listing",
    "per_query",
    "plain",
    "unknown",
]
