"""One replicate: a table, every method on it, and every metric of what each found."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError
from halfseen._kinds.metric import Metric, run_metric
from halfseen._kinds.simulator import Simulation
from halfseen._pipeline import clustering, discovering, estimating
from halfseen._pipeline.plan import Plan
from halfseen._reading import read_table
from halfseen._studies.design import Design
from halfseen._studies.record import identity
from halfseen._studies.simulating import ampute, simulate


class Task(NamedTuple):
    """The numbers, from 0, of a simulator, a missingness and a replicate, and the table's seed."""

    simulator: int
    missingness: int
    replicate: int
    seed: int


@dataclass(frozen=True)
class Failure:
    """Stands in for a step that raised an error, and for every step that needed it."""

    error: str


def tasks(design: Design, replicates: int) -> Iterator[Task]:
    """Replicate by replicate, so that an unfinished study is balanced.

    A seed follows from the simulator's options and not from its place in the study, so every
    missingness gets the same complete table and other entries change nothing.
    """
    streams = []
    for simulator in design.simulators:
        changed = {"name", *simulator.model_dump(exclude_defaults=True)}
        own = {key: value for key, value in identity(simulator).items() if key in changed}
        streams.append(Context(design.seed).child(json.dumps(own, sort_keys=True)))
    for replicate, (i, stream) in product(range(replicates), enumerate(streams)):
        seed = int(stream.child(replicate).rng().integers(10**14))  # a spreadsheet keeps 15 digits
        yield from (Task(i, j, replicate, seed) for j in range(len(design.missingness) or 1))


def check_truths(design: Design) -> None:
    """Refuse a metric that needs a truth which a simulator does not give."""
    for simulator in {type(one): one for one in reversed(design.simulators)}.values():
        truth = _attempt(simulate, simulator)
        for label, metric in design.metrics.items():
            if isinstance(truth, Simulation) and getattr(truth, metric.needs or "data") is None:
                raise HalfseenError(
                    f"The metric {label!r} needs the true {metric.needs}, which the "
                    f"{simulator.label()} does not give. Choose another metric or simulator."
                )


def run(design: Design, task: Task) -> dict[str, Any]:
    """The task's line of replicates.jsonl."""
    truth = _attempt(simulate, design.simulators[task.simulator], task.seed)
    table = _attempt(_table, truth, design, task)
    context = Context(task.seed)
    recipes: list[Any] = []
    estimates: list[Any] = []
    scores = {}
    for label, plan in design.methods.items():
        recipe = plan.imputer, plan.estimator
        if recipe not in recipes:
            recipes.append(recipe)
            estimates.append(_attempt(estimating.estimate, table, plan, context))
        parts = _parts(estimates[recipes.index(recipe)], plan, context)
        found = {k: _attempt(_score, m, parts[m.scores], truth) for k, m in design.metrics.items()}
        scores[label] = {k: vars(v) if isinstance(v, Failure) else v for k, v in found.items()}
    return {**task._asdict(), "scores": scores}


def failed(design: Design, task: Task, error: str) -> dict[str, Any]:
    """The line of a task that gave no result at all."""
    scores = {metric: {"error": error} for metric in design.metrics}
    return {**task._asdict(), "scores": dict.fromkeys(design.methods, scores)}


def _attempt(step: Callable[..., Any], *inputs: Any) -> Any:
    for failure in (one for one in inputs if isinstance(one, Failure)):
        return failure
    try:
        return step(*inputs)
    except HalfseenError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")


def _table(truth: Simulation, design: Design, task: Task) -> Any:
    """The simulator's design is known, so none is guessed, and its columns get no gaps."""
    data, own = truth.data, [*truth.design.values()]
    if design.missingness:
        holed = ampute(
            truth.complete.drop(columns=own), design.missingness[task.missingness], task.seed
        )
        data = pd.concat([pd.DataFrame(holed), truth.complete[own]], axis=1)
    return read_table(data, {**truth.design, "independent": True})


def _parts(estimate: Any, plan: Plan, context: Context) -> dict[str, Any]:
    parts = {"estimate": estimate}
    if plan.search is not None:
        parts["graph"] = _attempt(discovering.discover, estimate, plan, context)
    if plan.clustering is not None:
        parts["partition"] = _attempt(clustering.cluster, estimate, plan, context)
    return parts


def _score(metric: Metric, found: Any, truth: Simulation) -> bool | float | None:
    value = run_metric(metric, found, truth)
    return value if math.isfinite(value) else None
