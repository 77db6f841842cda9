"""From a study file, or the same keywords in Python, to the methods that will run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field, field_validator

from halfseen._base.errors import HalfseenError, listing, refuse_unknown
from halfseen._base.options import Options
from halfseen._kinds.metric import Metric
from halfseen._kinds.missingness import Missingness
from halfseen._kinds.simulator import Simulator
from halfseen._pipeline.plan import Choices, Job, Plan, plan
from halfseen._registry import method, registry, spec

_STEPS = [key for key in Choices.model_fields if key not in ("job", "seed", "stability", "scales")]


class StudyOptions(Options):
    """The keys of a study file."""

    model_config = ConfigDict(title="the study")

    format: Literal[1] = 1
    simulators: list[Any] = Field(min_length=1)
    missingness: list[Any] = Field([])
    methods: dict[str, Any] = Field({"default": {}}, min_length=1)
    metrics: list[Any] = Field(min_length=1)
    replicates: int = Field(100, ge=1, le=1_000_000)
    seed: int = Field(0, ge=0)
    pool: list[str] = Field([])

    @field_validator("simulators", "missingness", "metrics", "pool", mode="before")
    @classmethod
    def _one_or_many(cls, given: Any) -> Any:
        return given if isinstance(given, list | tuple) else [given]

    @field_validator("methods", mode="before")
    @classmethod
    def _presets(cls, given: Any) -> Any:
        if isinstance(given, Mapping):
            return given
        if isinstance(given, list | tuple) and all(isinstance(name, str) for name in given):
            return {name: name for name in given}
        raise ValueError("list presets' names, or give each method's steps under [methods.LABEL]")


@dataclass(frozen=True)
class Design:
    """Everything that decides a replicate's scores. `methods` and `metrics` go by label."""

    seed: int
    simulators: list[Simulator]
    missingness: list[Missingness]
    methods: dict[str, Plan]
    metrics: dict[str, Metric]


def resolve(options: StudyOptions, base: Path) -> Design:
    """Validate every choice. Files that options name are looked for in `base`."""
    simulators = _settings("simulator", options.simulators, base)
    missingness = _settings("missingness", options.missingness, base)
    for simulator in simulators if missingness else ():
        if idle := simulator.model_dump(include=set(simulator.gap_options), exclude_defaults=True):
            raise HalfseenError(
                f"{listing(idle)} of the {simulator.label()} would be ignored: the study's "
                "missingness starts from the complete table. Remove one of the two."
            )
    metrics = _labelled("metrics", _metrics(options.metrics, base))
    job = _job({metric.scores for metric in metrics.values()})
    methods = _labelled("methods", _plans(options.methods, job))
    return Design(options.seed, simulators, missingness, methods, metrics)


def _settings(kind: str, entries: list[Any], base: Path) -> list[Any]:
    found = [_method(kind, one, base) for entry in entries for _, one in _expand(entry)]
    for twice in (one for i, one in enumerate(found) if one in found[:i]):
        raise HalfseenError(f"The {twice.label()} is listed twice with the same options. Keep one.")
    return found


def _metrics(entries: list[Any], base: Path) -> Iterator[tuple[str, Metric]]:
    for entry in entries:
        for varied, one in _expand(entry):
            label = one.pop("label", None) if isinstance(one, dict) else None
            metric = _method("metric", one, base)
            shown = varied if label else metric.model_dump(mode="json", exclude_defaults=True)
            yield _label(label or spec(metric)["name"], shown), metric


def _plans(entries: Mapping[str, Any], job: Job) -> Iterator[tuple[str, Plan]]:
    for label, entry in entries.items():
        try:
            for varied, steps in _expand({"preset": entry} if isinstance(entry, str) else entry):
                if not isinstance(steps, dict):
                    raise HalfseenError("Give a preset's name, or steps such as search = 'pc'.")
                refuse_unknown("key", steps, [*_STEPS, "vary"])
                yield _label(label, varied), plan(Choices(job=job, **steps))
        except HalfseenError as error:
            raise HalfseenError(f"In the method {label!r}: {error}") from None


def _job(scored: set[str]) -> Job:
    """The least work that gives the metrics what they score."""
    if "graph" in scored:
        return "analyze" if "partition" in scored else "discover"
    return "cluster" if "partition" in scored else "correlate"


def _method(kind: str, choice: Any, base: Path) -> Any:
    if isinstance(choice, dict):
        fields = registry().find(kind, choice.get("name")).model_fields
        for key in choice.keys() & fields.keys():
            if isinstance(choice[key], str) and "Path" in repr(fields[key].annotation):
                choice[key] = (base / choice[key]).absolute()
    return method(kind, choice)


def _expand(entry: Any) -> Iterator[tuple[dict[str, Any], Any]]:
    """Each combination of the values under `vary`, with a copy of the entry that has them."""
    if not isinstance(entry, Mapping):
        yield {}, entry
        return
    lists = dict(_leaves(entry.get("vary", {})))
    for values in product(*lists.values()):
        varied = dict(zip(lists, values, strict=True))
        one = {key: value for key, value in entry.items() if key != "vary"}
        for key, value in varied.items():
            one = _with(one, key, value)
        yield varied, one


def _leaves(vary: Any, prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    if isinstance(vary, Mapping):
        for key, value in vary.items():
            yield from _leaves(value, f"{prefix}.{key}")
    elif prefix and isinstance(vary, list | tuple | range) and vary:
        yield prefix[1:], list(vary)
    else:
        raise HalfseenError(
            f"vary{prefix} cannot be {vary!r}: list an option's values, as in vary.n = [100, 500]."
        )


def _with(entry: Any, key: str, value: Any) -> dict[str, Any]:
    """A copy of `entry` in which the dotted `key` has `value`."""
    entry = {"name": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, Mapping):
        raise HalfseenError(f"{key!r} of {entry!r} cannot vary. List one instance for each value.")
    first, _, rest = key.partition(".")
    if not rest and first in entry:
        raise HalfseenError(f"{first!r} is both set and varied. Remove one of the two.")
    return {**entry, first: _with(entry.get(first, {}), rest, value) if rest else value}


def _label(name: str, options: Mapping[str, Any]) -> str:
    return " ".join([str(name), *(f"{key}={value}" for key, value in options.items())])


def _labelled(what: str, pairs: Iterator[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for label, value in pairs:
        if label in found:
            raise HalfseenError(f"Two {what} are called {label!r}. Remove or relabel one.")
        found[label] = value
    return found
