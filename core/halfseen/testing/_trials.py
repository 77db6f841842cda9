"""One ordinary call of a method of each kind, and the means to compare results."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from itertools import starmap
from typing import Any
from unittest import SkipTest

import numpy as np
import pandas as pd

from halfseen._api.jobs import analyze
from halfseen._base.context import Context
from halfseen._base.errors import ContractError, HalfseenError
from halfseen._data.estimate import Estimate
from halfseen._kinds.ci_test import bind_test
from halfseen._kinds.clustering import ClusterInput, run_clustering
from halfseen._kinds.dissimilarity import run_dissimilarity
from halfseen._kinds.ess import bind_ess
from halfseen._kinds.estimator import run_estimator
from halfseen._kinds.imputer import run_imputer
from halfseen._kinds.mds import run_mds
from halfseen._kinds.metric import run_metric
from halfseen._kinds.missingness import run_missingness
from halfseen._kinds.queries import Batch
from halfseen._kinds.score import BoundScore, ScoreInput, bind_score
from halfseen._kinds.search import SearchInput, run_search
from halfseen._kinds.simulator import run_simulator
from halfseen._registry import method as resolve
from halfseen._results.result import Result
from halfseen.graphs import Constraints
from halfseen.testing import _samples as samples

default: Callable[[str], Any] = resolve


@dataclass(frozen=True)
class Trial:
    """`call(method, given, context)` on the input that `given(method, nominal)` makes."""

    given: Callable[[Any, bool], Any]
    call: Callable[[Any, Any, Context], Any]


def run(method: Any, given: Any = None, context: Context | None = None) -> Any:
    trial = TRIALS[method.kind]
    given = trial.given(method, False) if given is None else given
    return trial.call(method, given, context or Context())


@contextmanager
def may_refuse() -> Iterator[None]:
    """A method need not take every input, if it says so with a HalfseenError."""
    try:
        yield
    except ContractError:
        raise
    except HalfseenError as error:
        raise SkipTest(f"It refuses: {str(error).splitlines()[0]}") from None


def require(holds: Any, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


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
        return bind_ess(method, estimate)
    ess = default("ess").bind(estimate) if method.uses_ess else None
    return bind_test(method, estimate, ess)


def bound_score(method: Any, estimate: Estimate, context: Context | None = None) -> BoundScore:
    given = ScoreInput(estimate, Constraints.none(len(estimate.names)))
    return bind_score(method, given, context or Context())


def search_input(method: Any, estimate: Estimate, known: Constraints | None = None) -> SearchInput:
    test = bound(default("test"), estimate) if method.uses_test else None
    score = partial(bind_score, default("score")) if method.uses_score else None
    return SearchInput(estimate, known or Constraints.none(len(estimate.names)), test, score)


def cluster_input(method: Any, estimate: Estimate, k: int | None) -> ClusterInput:
    first = estimate.blocks.first
    apart = default("dissimilarity").measure(estimate.correlations[np.ix_(first, first)])
    embedding = default("mds").embed(apart[None], Context()) if method.uses_mds else None
    return ClusterInput(estimate, k, apart if method.uses_dissimilarity else None, embedding)


@samples.copied
def analysis() -> Result:
    """What the default pipeline finds in `samples.simulation`."""
    return analyze(samples.simulation().data, jobs=1)


_ASK = Trial(
    lambda m, nominal: (samples.mixed_estimate(nominal), samples.queries(2)),
    lambda m, given, context: bound(m, given[0])(given[1]),
)
TRIALS = {
    "estimator": Trial(lambda m, nominal: samples.mixed(nominal), run_estimator),
    "imputer": Trial(lambda m, nominal: samples.mixed(nominal), run_imputer),
    "score": Trial(
        lambda m, nominal: samples.mixed_estimate(nominal),
        lambda m, given, context: [*starmap(bound_score(m, given, context), samples.FAMILIES)],
    ),
    "ess": _ASK,
    "test": _ASK,
    "search": Trial(
        lambda m, nominal: search_input(m, samples.mixed_estimate(nominal)), run_search
    ),
    "dissimilarity": Trial(
        lambda m, nominal: samples.mixed_estimate().correlations,
        lambda m, given, context: run_dissimilarity(m, given),
    ),
    "mds": Trial(lambda m, nominal: samples.plane()[None], run_mds),
    "clustering": Trial(
        lambda m, nominal: cluster_input(m, samples.mixed_estimate(nominal), 2), run_clustering
    ),
    "simulator": Trial(lambda m, nominal: (), lambda m, given, context: run_simulator(m, context)),
    "missingness": Trial(lambda m, nominal: samples.simulation().data, run_missingness),
    "metric": Trial(
        lambda m, nominal: (getattr(analysis(), m.scores), samples.simulation()),
        lambda m, given, context: run_metric(m, *given),
    ),
}
