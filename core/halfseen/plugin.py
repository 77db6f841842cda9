"""Everything that the author of a method imports. The built-in methods use nothing else of the
core, apart from the public helpers in `halfseen.graphs`, `.linalg`, `.partial` and `.metrics`."""

from halfseen._base.context import Context as Context
from halfseen._base.errors import HalfseenError as HalfseenError
from halfseen._base.errors import listing as listing
from halfseen._base.errors import unknown as unknown
from halfseen._base.kernel import kernel as kernel
from halfseen._base.kernel import plain as plain
from halfseen._base.notes import Note as Note
from halfseen._data.blocks import Blocks as Blocks
from halfseen._data.column import Column as Column
from halfseen._data.decoding import decimals as decimals
from halfseen._data.design import Design as Design
from halfseen._data.estimate import Estimate as Estimate
from halfseen._data.rows import Rows as Rows
from halfseen._data.table import Table as Table
from halfseen._data.terms import Term as Term
from halfseen._inference.reasons import EdgeColumn as EdgeColumn
from halfseen._inference.reasons import Reasons as Reasons
from halfseen._inference.reasons import Separations as Separations
from halfseen._inference.uncertainty import Uncertainty as Uncertainty
from halfseen._inference.whitening import Whitened as Whitened
from halfseen._kinds.ci_test import CITest as CITest
from halfseen._kinds.clustering import Clustering as Clustering
from halfseen._kinds.clustering import ClusterInput as ClusterInput
from halfseen._kinds.dissimilarity import Dissimilarity as Dissimilarity
from halfseen._kinds.ess import ESS as ESS
from halfseen._kinds.estimator import Estimator as Estimator
from halfseen._kinds.imputer import Imputer as Imputer
from halfseen._kinds.mds import MDS as MDS
from halfseen._kinds.method import Method as Method
from halfseen._kinds.metric import Metric as Metric
from halfseen._kinds.missingness import Missingness as Missingness
from halfseen._kinds.queries import Batch as Batch
from halfseen._kinds.queries import per_query as per_query
from halfseen._kinds.score import BoundScore as BoundScore
from halfseen._kinds.score import LocalScore as LocalScore
from halfseen._kinds.score import Score as Score
from halfseen._kinds.score import ScoreInput as ScoreInput
from halfseen._kinds.search import Search as Search
from halfseen._kinds.search import SearchInput as SearchInput
from halfseen._kinds.simulator import Simulation as Simulation
from halfseen._kinds.simulator import Simulator as Simulator
from halfseen._registry import hookimpl as hookimpl
from halfseen._results.graph import Graph as Graph
from halfseen._results.imputation import Imputation as Imputation
from halfseen._results.partition import Embedding as Embedding
from halfseen._results.partition import Partition as Partition
from halfseen.graphs import Constraints as Constraints

__all__ = [name for name in dir() if not name.startswith("_")]
