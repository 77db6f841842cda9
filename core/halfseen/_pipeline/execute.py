"""Running a job from start to end."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from platform import python_version
from typing import Any

from halfseen._base.context import serial_blas, start
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import announce
from halfseen._data.estimate import Estimate
from halfseen._data.profile import profile
from halfseen._data.table import Table
from halfseen._pipeline import clustering, discovering, effecting, estimating, imputing
from halfseen._pipeline.adjusting import assuming_graph, check_knowledge
from halfseen._pipeline.plan import Choices, Plan, plan
from halfseen._pipeline.stability import with_stability
from halfseen._reading import read_table
from halfseen._registry import registry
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
        before = planned.before_effect()
        if table is not None and choices.effect is not None:
            parts["graph"] = graph = assuming_graph(table, before, context)
            parts["effect"] = effecting.effect(table, graph, planned, context.child("effect"))
        if table is not None and choices.job == "impute":
            parts["imputation"] = imputing.impute(table, planned, context)
        elif table is not None and estimate is None and not graph_only and choices.job != "effect":
            parts["estimate"] = estimate = estimating.estimate(table, before, context)
        if (source := estimate or table) is not None and choices.job in ("analyze", "discover"):
            parts["graph"] = discovering.discover(source, before, context)
        if choices.stability:
            parts["graph"] = with_stability(parts["graph"], before, context, scheduler)
        if estimate is not None and planned.clustering is not None:
            parts["partition"] = clustering.cluster(estimate, planned, context)
    announced = data.notes if isinstance(data, Estimate) and data.made_by else ()
    announce(note for note in Result({}, **parts).notes if note not in announced)
    return Run(planned, table, parts)


def read_for(choices: Choices, data: Any, reading: Mapping[str, Any]) -> Table:
    """What an effect or a required edge names stays a variable, whatever the design seems to be."""
    named = [name for pair in choices.knowledge.required for name in pair]
    if (asked := choices.effect) is not None:
        named += [asked.cause, asked.outcome, *(asked.adjust or ())]
    return read_table(data, reading, named)


def _checked(planned: Plan, table: Table) -> Plan:
    """Fail before the long work. A column of events stands for its censored time."""
    knowledge, asked = planned.choices.knowledge.of_nodes(table.design), planned.choices.effect
    knowledge.constraints((*table.names, *table.design.lagged), table.left_out)
    if asked is None:
        return planned
    asked = asked.replace(outcome=table.design.node(asked.outcome))
    asked.check(table.with_lags())
    check_knowledge(knowledge, asked)
    return replace(planned, choices=planned.choices.replace(effect=asked, knowledge=knowledge))
