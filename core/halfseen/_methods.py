"""The interface of each kind of method."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from halfseen._context import Context
from halfseen._knowledge import Constraints
from halfseen._options import Options
from halfseen._results.estimate import Estimate
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Embedding, Partition
from halfseen._results.table import Table

Batch = Callable[[np.ndarray], np.ndarray]
"""Takes an int64 array with a row `(x, y, *S)` of variable numbers for each query, all rows of
one length, and returns one float for each row."""


class Method(Options):
    """A frozen model whose fields are the method's options.

    Subclass one of the kinds, set `name`, and write the kind's one function. The first line of
    the docstring is the method's help, and `citation` goes into the report. Variables arrive
    sorted by name, so no result depends on the user's column order.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    citation: ClassVar[str] = ""
    takes_nominal: ClassVar[bool] = False
    """Whether the method handles nominal variables. If not, the pipeline refuses them for it."""

    @classmethod
    def label(cls) -> str:
        return f"{cls.kind} {getattr(cls, 'name', cls.__name__)!r}"

    @classmethod
    def description(cls) -> str:
        """The first line of the docstring."""
        return (cls.__doc__ or "").strip().partition("\n")[0]

    def spec(self) -> dict[str, Any]:
        """The name and every option, as `halfseen.method` takes them."""
        from halfseen._registry import registry

        return {"name": registry().name_of(type(self)), **self.model_dump(mode="json")}


class Estimator(Method):
    """Turns a table into latent correlations and their effective sample sizes."""

    kind = "estimator"

    @abstractmethod
    def estimate(self, table: Table, context: Context) -> Estimate:
        """Build the result with `Estimate.of(table, correlations, sizes)`."""


class ESS(Method):
    """Says how many rows a test of conditional independence may count on."""

    kind = "ess"
    takes_nominal = True

    @abstractmethod
    def bind(self, estimate: Estimate) -> Batch:
        """Return the function from a batch of queries to their effective sample sizes."""


class CITest(Method):
    """A test of whether x and y are independent given the set S."""

    kind = "test"
    uses_ess: ClassVar[bool] = True

    @abstractmethod
    def bind(self, estimate: Estimate, table: Table | None, ess: Batch | None) -> Batch:
        """Return the function from a batch of queries to their p-values.

        NaN means untestable, which is not independence. `table` is None when the user gave only
        a matrix, and `ess` is None unless `uses_ess`. `per_query` adapts an `f(x, y, S)`.
        """


@dataclass(frozen=True)
class SearchInput:
    """What a search works from. `test` is None unless the search `uses_test`."""

    estimate: Estimate
    constraints: Constraints
    test: Batch | None = None


class Search(Method):
    """Finds a causal graph."""

    kind = "search"
    uses_test: ClassVar[bool] = True

    @abstractmethod
    def search(self, given: SearchInput, context: Context) -> Graph:
        """Return a graph that obeys `given.constraints`; see `Graph.from_pdag`."""


class Imputer(Method):
    """Fills the gaps of a table, once or several times."""

    kind = "imputer"

    @abstractmethod
    def impute(self, table: Table, context: Context) -> Imputation:
        """Return completed copies of `table.values`, with every observed cell unchanged."""


class Dissimilarity(Method):
    """Turns correlations into dissimilarities between variables."""

    kind = "dissimilarity"

    @abstractmethod
    def measure(self, correlations: np.ndarray) -> np.ndarray:
        """Map a matrix with one row for each variable to a symmetric one with a zero diagonal.

        A nominal variable's entries are canonical correlations, which have no sign.
        """


class MDS(Method):
    """Places variables as points whose distances follow their dissimilarities."""

    kind = "mds"
    takes_nominal = True

    @abstractmethod
    def embed(self, sources: np.ndarray, context: Context) -> Embedding:
        """Embed m dissimilarity matrices, given as an (m, p, p) array in which NaN is missing."""


@dataclass(frozen=True)
class ClusterInput:
    """What a clustering works from. `k` is None when the method is to choose it.

    `dissimilarities` (p x p) is None unless the method `uses_dissimilarity`, and `embedding` is
    None unless it `uses_mds`.
    """

    estimate: Estimate
    k: int | None = None
    dissimilarities: np.ndarray | None = None
    embedding: Embedding | None = None


class Clustering(Method):
    """Groups the variables."""

    kind = "clustering"
    uses_dissimilarity: ClassVar[bool] = False
    uses_mds: ClassVar[bool] = False

    @abstractmethod
    def cluster(self, given: ClusterInput, context: Context) -> Partition:
        """Return `Partition(names, assignment)`; the pipeline adds loadings and scores."""


def per_query(function: Callable[[int, int, tuple[int, ...]], float]) -> Batch:
    """Adapt `function(x, y, S)`, which answers one query, to take a batch."""
    return lambda queries: np.array(
        [function(x, y, tuple(given)) for x, y, *given in queries.tolist()], dtype=float
    )
