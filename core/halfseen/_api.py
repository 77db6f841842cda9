"""The public jobs.

`data` is a path, a DataFrame, an array or a Table, and further keywords go to `halfseen.read`.
A method is a name, a dict such as `{"name": "pc", "alpha": 0.05}`, or an instance. The same
`seed` gives the same result for any `jobs` (default: all cores) and any column order.
"""

from collections.abc import Sequence
from typing import Any, cast

from halfseen._errors import unknown
from halfseen._knowledge import Knowledge
from halfseen._pipeline.execute import Run, execute
from halfseen._pipeline.plan import Choices, Job
from halfseen._reading.options import ReadOptions
from halfseen._results.estimate import Estimate
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen._results.result import Result

Pairs = Sequence[tuple[str, str]]
_CHOICES = {*Choices.model_fields, *Knowledge.model_fields, "scheduler"} - {"job", "knowledge"}


def correlate(
    data: Any,
    *,
    estimator: Any = None,
    imputer: Any = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Any,
) -> Estimate:
    """Estimate the latent correlations, and each pair's effective sample size."""
    return cast(Estimate, _run("correlate", locals()).parts["estimate"])


def discover(
    data: Any,
    *,
    search: Any = None,
    test: Any = None,
    ess: Any = None,
    estimator: Any = None,
    imputer: Any = None,
    preset: str | None = None,
    tiers: Sequence[Sequence[str]] = (),
    required: Pairs = (),
    forbidden: Pairs = (),
    nonadjacent: Pairs = (),
    stability: int | bool = 0,
    scheduler: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Any,
) -> Graph:
    """Find the causal graph of a table or an Estimate.

    No variable causes one in an earlier tier. `required` and `forbidden` list directions as
    (cause, effect), and `nonadjacent` lists pairs that no edge may join. `stability` is a number
    of resamples (True means 100), which a Dask `scheduler` may run.
    """
    return cast(Graph, _run("discover", locals()).parts["graph"])


def cluster(
    data: Any,
    *,
    k: int | None = None,
    clustering: Any = None,
    dissimilarity: Any = None,
    mds: Any = None,
    estimator: Any = None,
    imputer: Any = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Any,
) -> Partition:
    """Group the variables of a table or an Estimate into `k` clusters; by default, choose k."""
    return cast(Partition, _run("cluster", locals()).parts["partition"])


def impute(
    data: Any,
    *,
    imputer: Any = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Any,
) -> Imputation:
    """Fill the gaps of a table; `.tables` holds the completed DataFrames."""
    return cast(Imputation, _run("impute", locals()).parts["imputation"])


def analyze(data: Any, *, jobs: int | None = None, **options: Any) -> Result:
    """The main job: one estimate, its graph and its clusters.

    It takes every keyword of `discover`, `cluster` and `read`.
    """
    arguments = {name: options.pop(name) for name in _CHOICES & set(options)}
    return _run("analyze", {**arguments, "data": data, "jobs": jobs, "reading": options}).result()


def _run(job: Job, arguments: dict[str, Any]) -> Run:
    def among(names: Any) -> dict[str, Any]:
        return {name: arguments[name] for name in names if arguments.get(name) is not None}

    keywords = [*ReadOptions.model_fields, *(_CHOICES if job == "analyze" else arguments)]
    for name in arguments["reading"].keys() - ReadOptions.model_fields.keys():
        raise unknown(f"keyword of {job}:", name, sorted({*keywords} - {"data", "reading"}))
    chosen = among(Choices.model_fields)
    choices = Choices(job=job, knowledge=Knowledge(**among(Knowledge.model_fields)), **chosen)
    data, reading, jobs = arguments["data"], arguments["reading"], arguments["jobs"]
    return execute(data, choices, reading, jobs, arguments.get("scheduler"))
