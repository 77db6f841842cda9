"""One ordinary call of a method of each kind, and the means to compare results."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from typing import Any
from unittest import SkipTest

import numpy as np
import pandas as pd

from halfseen._context import Context
from halfseen._errors import HalfseenError
from halfseen._knowledge import Constraints
from halfseen._methods import Batch, ClusterInput, SearchInput
from halfseen._registry import method as default
from halfseen._results.estimate import Estimate
from halfseen._results.result import Result
from halfseen.testing import _samples as samples


@dataclass(frozen=True)
class Trial:
    """`call(method, given, context)` on the input that `given(method, nominal)` makes."""

    given: Callable[[Any, bool], Any]
    call: Callable[[Any, Any, Context], Any]


def run(method: Any, given: Any = None, context: Context | None = None) -> Any:
    trial = TRIALS[method.kind]
    given = trial.given(method, False) if given is None else given
    return trial.call(method, given, context or Context())


def require(holds: Any, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


@contextmanager
def may_refuse() -> Iterator[None]:
    """A method need not take every input, if it says so with a HalfseenError."""
    try:
        yield
    except HalfseenError as error:
        raise SkipTest(f"It refuses: {str(error).splitlines()[0]}") from None


def fingerprint(value: Any) -> Any:
    """Equal for equal content. Diagnostics are left out, as they may hold timings."""
    if is_dataclass(value):
        named = (f.name for f in fields(value) if f.name != "diagnostics")
        return [fingerprint(getattr(value, name)) for name in named]
    if isinstance(value, Mapping):
        return fingerprint(list(value.items()))
    if isinstance(value, list | tuple):
        return [fingerprint(item) for item in value]
    if isinstance(value, pd.DataFrame):
        return value.to_csv()
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return None if callable(value) else repr(value)


def bound(method: Any, estimate: Estimate) -> Batch:
    """An ESS scheme's or a test's function of queries."""
    if method.kind == "ess":
        return method.bind(estimate)
    ess = default("ess").bind(estimate) if method.uses_ess else None
    return method.bind(estimate, estimate.table, ess)


def search_input(method: Any, estimate: Estimate, known: Constraints | None = None) -> SearchInput:
    test = bound(default("test"), estimate) if method.uses_test else None
    return SearchInput(estimate, known or Constraints.none(len(estimate.names)), test)


def cluster_input(method: Any, estimate: Estimate, k: int | None) -> ClusterInput:
    first = estimate.starts[:-1]
    apart = default("dissimilarity").measure(estimate.correlations[np.ix_(first, first)])
    embedding = default("mds").embed(apart[None], Context()) if method.uses_mds else None
    return ClusterInput(estimate, k, apart if method.uses_dissimilarity else None, embedding)


@samples.copied
def analysis() -> Result:
    """What the default pipeline finds in `samples.simulation`."""
    from halfseen._api import analyze

    return analyze(samples.simulation().data, jobs=1)


_ASK = Trial(
    lambda m, nominal: (samples.mixed_estimate(nominal), samples.queries(2)),
    lambda m, given, context: bound(m, given[0])(given[1]),
)
TRIALS = {
    "estimator": Trial(
        lambda m, nominal: samples.mixed(nominal),
        lambda m, given, context: m.estimate(given, context),
    ),
    "imputer": Trial(
        lambda m, nominal: samples.mixed(nominal),
        lambda m, given, context: m.impute(given, context),
    ),
    "ess": _ASK,
    "test": _ASK,
    "search": Trial(
        lambda m, nominal: search_input(m, samples.mixed_estimate(nominal)),
        lambda m, given, context: m.search(given, context),
    ),
    "dissimilarity": Trial(
        lambda m, nominal: samples.mixed_estimate().correlations,
        lambda m, given, context: m.measure(given),
    ),
    "mds": Trial(
        lambda m, nominal: samples.plane()[None],
        lambda m, given, context: m.embed(given, context),
    ),
    "clustering": Trial(
        lambda m, nominal: cluster_input(m, samples.mixed_estimate(nominal), 2),
        lambda m, given, context: m.cluster(given, context),
    ),
    "simulator": Trial(lambda m, nominal: (), lambda m, given, context: m.simulate(context)),
    "missingness": Trial(
        lambda m, nominal: samples.simulation().data,
        lambda m, given, context: m.mask(given, context),
    ),
    "metric": Trial(
        lambda m, nominal: (getattr(analysis(), m.scores), samples.simulation()),
        lambda m, given, context: m.score(*given),
    ),
}
