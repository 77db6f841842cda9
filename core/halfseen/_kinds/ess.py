"""The contract of an effective sample size."""

from abc import abstractmethod

from halfseen._data.estimate import Estimate
from halfseen._kinds.method import Method
from halfseen._kinds.queries import Batch, checked_batch


class ESS(Method):
    """Says how many rows a test of conditional independence may count on."""

    kind = "ess"
    takes_nominal = True

    @abstractmethod
    def bind(self, estimate: Estimate) -> Batch:
        """Return the function from a batch of queries to their effective sample sizes."""


def bind_ess(ess: ESS, estimate: Estimate) -> Batch:
    return checked_batch(ess, ess.bind(estimate), estimate.n * (1 + 1e-9), "sample size")
