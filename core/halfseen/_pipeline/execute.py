"""Running a job from start to end."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from platform import python_version
from typing import Any

from halfseen._base.context import Context, serial_blas, start
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import announce
from halfseen._data.estimate import Estimate
from halfseen._data.profile import profile
from halfseen._data.table import Table
from halfseen._inference.completion.shifts import check_shift
from halfseen._pipeline import clustering, discovering, effecting, estimating, imputing, scaling
from halfseen._pipeline.adjusting import assuming_graph, check_knowledge
from halfseen._pipeline.plan import Choices, Plan, plan
from halfseen._pipeline.stability import with_stability
from halfseen._reading import read_table
from halfseen._registry import registry
from halfseen._results.partition import Partition
from halfseen._results.result import Result

_version = cache(version)
FORMAT = 2
"""The version of run.json, of the result folder around it, and of pipeline files."""


@dataclass(frozen=True)
class Run:
    """A finished job. `parts` holds what it made, under the names of Result's fields."""

    plan: Plan
    table: Table | None
    parts: dict[str, Any]

    def result(self) -> Result:
        return Result(self._record(), profile(self.table) if self.table else None, **self.parts)

    def _record(self) -> dict[str, Any]:
        methods, table = self.plan.methods, self.table
        origins = registry().origins(methods.values())
        packages = sorted({"halfseen", "numba", "numpy", "pandas", "scipy"} | origins)
        return {
            "format": FORMAT,
            "pipeline": {"data": table.source if table else {}, **self.plan.to_dict()},
            "input": {"sha256": table.fingerprint() if table else None},
            "versions": {"python": python_version(), **{p: _version(p) for p in packages}},
            "descriptions": {kind: m.description() for kind, m in methods.items()},
            "citations": {kind: m.citation for kind, m in methods.items() if m.citation},
        }


def execute(
    data: Any,
    choices: Choices,
    reading: Mapping[str, Any],
    jobs: int | None = None,
    scheduler: str | None = None,
    graph_only: bool = False,
) -> Run:
    """Validate everything, read `data` with the `reading` options, and do `choices.job`.

    `graph_only` spares the latent correlations, where the graph turns out to rest on others.
    """
    estimate = data if isinstance(data, Estimate) else None
    if estimate is not None and choices.job not in ("discover", "cluster"):
        raise HalfseenError(f"`{choices.job}` needs the table itself, not an Estimate.")
    if estimate is not None and reading:
        raise HalfseenError(f"{listing(reading)} cannot apply to an Estimate. Pass the table.")
    if scheduler is not None and not choices.stability:
        raise HalfseenError("The scheduler would be ignored: only `stability` runs on one.")
    planned = plan(choices, estimate.made_by if estimate else None)
    context = start(choices.seed, jobs)
    parts: dict[str, Any] = {} if estimate is None else {"estimate": estimate}
    with serial_blas():
        table = estimate.table if estimate else read_for(choices, data, reading)
        if table is not None and estimate is None:
            planned = _checked(planned, table)
        if table is not None and choices.imputes:
            parts["imputation"] = imputing.impute(table, planned, context)
        if choices.job != "impute":
            parts |= _found(table, estimate, planned, context, graph_only)
        if choices.stability:
            own = table if parts["graph"].scales else parts["graph"].estimate.table
            parts["graph"] = with_stability(
                parts["graph"], own, planned.before_effect(), context, scheduler
            )
    announced = data.notes if isinstance(data, Estimate) and data.made_by else ()
    announce(note for note in Result({}, **parts).notes if note not in announced)
    return Run(planned, table, parts)


def _found(
    table: Table | None,
    estimate: Estimate | None,
    planned: Plan,
    context: Context,
    graph_only: bool,
) -> dict[str, Any]:
    """The correlations, clusters, graphs and effect that the job calls for."""
    job, before, parts = planned.choices.job, planned.before_effect(), dict[str, Any]()
    automatic = planned.choices.scales == "auto"
    if (
        table is not None
        and estimate is None
        and (automatic or not (graph_only or job == "effect"))
    ):
        estimate = parts["estimate"] = estimating.estimate(table, before, context)
    if estimate is not None and (planned.clustering is not None or automatic):
        partition = clustering.cluster(estimate, planned, context, planned.clustering is not None)
        parts |= {} if planned.clustering is None else {"partition": partition}
        if automatic:
            planned = _checked(planned.choosing(scales=scaling.automatic(partition)), table)
            before = planned.before_effect()
        elif job == "analyze" and not (planned.choices.scales or planned.choices.preset):
            parts |= _constructs(partition, estimate, before, context)
    if table is not None and planned.choices.effect is not None:
        parts["graph"] = graph = assuming_graph(table, before, context)
        parts["effect"] = effecting.effect(table, graph, planned, context.child("effect"))
    if (source := estimate or table) is not None and job in ("analyze", "discover"):
        parts["graph"] = discovering.discover(source, before, context)
    return {key: part for key, part in parts.items() if key != "estimate" or job != "effect"}


def _constructs(
    partition: Partition, estimate: Estimate, planned: Plan, context: Context
) -> dict[str, Any]:
    """The graph among a questionnaire's scales. Nobody asked for it, so it may not stop the job."""
    with suppress(HalfseenError):
        if scaling.is_questionnaire(partition):
            scales = scaling.automatic(partition)
            known = scaling.lifted(planned.choices.knowledge, scales)
            own = planned.choosing(scales=scales, knowledge=known)
            return {"constructs": discovering.discover(estimate, own, context)}
    return {}


def read_for(choices: Choices, data: Any, reading: Mapping[str, Any]) -> Table:
    """What an effect, a required edge or a scale names is never taken for part of the design."""
    named = [name for pair in choices.knowledge.required for name in pair]
    named += choices.effect.named if choices.effect else ()
    if isinstance(choices.scales, dict):
        named += [item for items in choices.scales.values() for item in items]
    return read_table(data, reading, named)


def _checked(planned: Plan, table: Table | None) -> Plan:
    """Fail before the long work, once the scales are known. A column of events stands for its
    censored time."""
    scales, asked = planned.choices.scales, planned.choices.effect
    if table is not None:
        check_shift(table, planned.choices.shift or ())
    if table is None or scales == "auto":
        return planned
    if scales is not None:
        table = scaling.nodes_of(table, scales, planned.choices)
    knowledge = planned.choices.knowledge.of_nodes(table.design)
    knowledge.constraints((*table.names, *table.design.lagged), table.left_out)
    if asked is None:
        return planned
    asked = asked.replace(outcome=table.design.node(asked.outcome))
    asked.check(table.with_lags())
    check_knowledge(knowledge, asked)
    return planned.choosing(effect=asked, knowledge=knowledge)
