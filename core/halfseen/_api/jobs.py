"""The public jobs.

`data` is a path, a DataFrame, an array or a Table, and further keywords go to `halfseen.read`.
A method is a name, a dict such as `{"name": "pc", "alpha": 0.05}`, or an instance. The same
`seed` gives the same result for any `jobs` (default: all cores) and any column order.
"""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Unpack, cast

from halfseen._api.reading import ReadKeywords
from halfseen._base.errors import unknown
from halfseen._data.estimate import Estimate
from halfseen._data.knowledge import Knowledge
from halfseen._kinds.method import Choice
from halfseen._pipeline.execute import Run, execute
from halfseen._pipeline.plan import Choices
from halfseen._reading import Data
from halfseen._reading.options import ReadOptions
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen._results.result import Result

Pairs = Sequence[tuple[str, str]]


def correlate(
    data: Data,
    *,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Estimate:
    """Estimate the latent correlations, and each pair's effective sample size."""
    choices = Choices(
        job="correlate", estimator=estimator, imputer=imputer, preset=preset, seed=seed
    )
    return cast(Estimate, _run(correlate, data, choices, reading, jobs).parts["estimate"])


def discover(
    data: Data | Estimate,
    *,
    search: Choice = None,
    test: Choice = None,
    ess: Choice = None,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    tiers: Sequence[Sequence[str]] = (),
    required: Pairs = (),
    forbidden: Pairs = (),
    nonadjacent: Pairs = (),
    stability: int | bool = 0,
    scheduler: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Graph:
    """Find the causal graph of a table or an Estimate.

    No variable causes one in an earlier tier. `required` and `forbidden` list directions as
    (cause, effect), and `nonadjacent` lists pairs that no edge may join. `stability` is a number
    of resamples (True means 100), which a Dask `scheduler` may run.
    """
    known = _knowledge(tiers=tiers, required=required, forbidden=forbidden, nonadjacent=nonadjacent)
    choices = Choices(
        job="discover", search=search, test=test, ess=ess, estimator=estimator, imputer=imputer,
        preset=preset, knowledge=known, stability=stability, seed=seed,
    )  # fmt: skip
    return cast(Graph, _run(discover, data, choices, reading, jobs, scheduler).parts["graph"])


def cluster(
    data: Data | Estimate,
    *,
    k: int | None = None,
    clustering: Choice = None,
    dissimilarity: Choice = None,
    mds: Choice = None,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Partition:
    """Group the variables of a table or an Estimate into `k` clusters; by default, choose k."""
    choices = Choices(
        job="cluster", k=k, clustering=clustering, dissimilarity=dissimilarity, mds=mds,
        estimator=estimator, imputer=imputer, preset=preset, seed=seed,
    )  # fmt: skip
    return cast(Partition, _run(cluster, data, choices, reading, jobs).parts["partition"])


def impute(
    data: Data,
    *,
    imputer: Choice = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Imputation:
    """Fill the gaps of a table; `.tables` holds the completed DataFrames."""
    choices = Choices(job="impute", imputer=imputer, preset=preset, seed=seed)
    return cast(Imputation, _run(impute, data, choices, reading, jobs).parts["imputation"])


def analyze(
    data: Data,
    *,
    search: Choice = None,
    test: Choice = None,
    ess: Choice = None,
    k: int | None = None,
    clustering: Choice = None,
    dissimilarity: Choice = None,
    mds: Choice = None,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    tiers: Sequence[Sequence[str]] = (),
    required: Pairs = (),
    forbidden: Pairs = (),
    nonadjacent: Pairs = (),
    stability: int | bool = 0,
    scheduler: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Result:
    """The main job: one estimate, its graph and its clusters."""
    known = _knowledge(tiers=tiers, required=required, forbidden=forbidden, nonadjacent=nonadjacent)
    choices = Choices(
        job="analyze", search=search, test=test, ess=ess, k=k, clustering=clustering,
        dissimilarity=dissimilarity, mds=mds, estimator=estimator, imputer=imputer, preset=preset,
        knowledge=known, stability=stability, seed=seed,
    )  # fmt: skip
    return _run(analyze, data, choices, reading, jobs, scheduler).result()


def _knowledge(**given: object) -> Knowledge:
    return Knowledge(**{key: value for key, value in given.items() if value is not None})


def _run(
    job: Callable[..., object], data: Data | Estimate, choices: Choices,
    reading: Mapping[str, object], jobs: int | None, scheduler: str | None = None,
) -> Run:  # fmt: skip
    for name in reading.keys() - ReadOptions.model_fields.keys():
        keywords = {*ReadOptions.model_fields, *signature(job).parameters} - {"data", "reading"}
        raise unknown(f"keyword of {choices.job}:", name, sorted(keywords))
    return execute(data, choices, reading, jobs, scheduler)
