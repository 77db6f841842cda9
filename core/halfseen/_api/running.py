"""From the keywords of a public job to its run."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Literal

from halfseen._base.errors import unknown
from halfseen._data.estimate import Estimate
from halfseen._data.knowledge import Knowledge
from halfseen._pipeline.execute import Run, execute
from halfseen._pipeline.plan import Choices
from halfseen._reading import Data
from halfseen._reading.options import ReadOptions
from halfseen._results.partition import Partition

Pairs = Sequence[tuple[str, str]]
Scales = Literal["auto"] | Mapping[str, Sequence[str]] | Partition | None


def knowledge_of(**given: object) -> Knowledge:
    return Knowledge(**{key: value for key, value in given.items() if value is not None})


def run_job(
    job: Callable[..., object], data: Data | Estimate, choices: Choices,
    reading: Mapping[str, object], jobs: int | None, scheduler: str | None = None,
) -> Run:  # fmt: skip
    for name in reading.keys() - ReadOptions.model_fields.keys():
        keywords = {*ReadOptions.model_fields, *signature(job).parameters} - {"data", "reading"}
        raise unknown(f"keyword of {choices.job}:", name, sorted(keywords))
    return execute(data, choices, reading, jobs, scheduler, graph_only=choices.job == "discover")
