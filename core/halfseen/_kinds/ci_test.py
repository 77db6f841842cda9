"""The contract of a test of conditional independence."""

from abc import abstractmethod
from typing import ClassVar

from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.method import Method
from halfseen._kinds.queries import Batch, checked_batch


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


def bind_test(test: CITest, estimate: Estimate, ess: Batch | None) -> Batch:
    return checked_batch(test, test.bind(estimate, estimate.table, ess), 1 + 1e-9, "p-value")
