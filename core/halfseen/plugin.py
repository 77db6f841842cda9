"""Everything that the author of a method imports. The built-in methods use nothing else of the
core, apart from the public helpers in `halfseen.graphs`, `.linalg`, `.partial` and `.metrics`."""

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, listing, unknown
from halfseen._base.kernel import kernel, plain
from halfseen._base.notes import Note
from halfseen._data.blocks import Blocks
from halfseen._data.estimate import Estimate
from halfseen._data.table import Column, Table
from halfseen._inference.reasons import EdgeColumn, Reasons, Separations
from halfseen._inference.whitening import Whitened
from halfseen._kinds.ci_test import CITest
from halfseen._kinds.clustering import Clustering, ClusterInput
from halfseen._kinds.dissimilarity import Dissimilarity
from halfseen._kinds.ess import ESS
from halfseen._kinds.estimator import Estimator
from halfseen._kinds.imputer import Imputer
from halfseen._kinds.mds import MDS
from halfseen._kinds.method import Method
from halfseen._kinds.metric import Metric
from halfseen._kinds.missingness import Missingness
from halfseen._kinds.queries import Batch, per_query
from halfseen._kinds.search import Search, SearchInput
from halfseen._kinds.simulator import Simulation, Simulator
from halfseen._registry import hookimpl
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Embedding, Partition
from halfseen.graphs import Constraints

__all__ = [
    "ESS",
    "MDS",
    "Batch",
    "Blocks",
    "CITest",
    "ClusterInput",
    "Clustering",
    "Column",
    "Constraints",
    "Context",
    "Dissimilarity",
    "EdgeColumn",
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
    "Note",
    "Partition",
    "Reasons",
    "Search",
    "SearchInput",
    "Separations",
    "Simulation",
    "Simulator",
    "Table",
    "Whitened",
    "hookimpl",
    "kernel",
    "listing",
    "per_query",
    "plain",
    "unknown",
]
