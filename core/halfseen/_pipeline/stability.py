"""Edge stability: the share of halves of the rows in which the whole pipeline finds an edge again.

Rows are split into complementary halves (Shah and Samworth, 2013, Variable selection with error
control). A bootstrap would repeat rows, and so make chance edges look stable.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError
from halfseen._base.names import places
from halfseen._base.notes import Note
from halfseen._base.workers import as_finished
from halfseen._data.table import Table
from halfseen._pipeline import discovering
from halfseen._pipeline.plan import Plan
from halfseen._results.graph import Graph

Found = tuple[np.ndarray, np.ndarray] | str
"""Where a half's marks lie in the flattened matrix, and what they are; or why it failed."""


def with_stability(
    graph: Graph, table: Table | None, plan: Plan, context: Context, scheduler: str | None
) -> Graph:
    """Add `stability`, the share of resamples that join a pair, and `direction_stability`, the
    share that join it with the marks that `graph.best` has."""
    estimate, count = graph.estimate, plan.choices.stability
    if estimate is None or table is None or "estimator" not in estimate.made_by:
        raise HalfseenError(
            "Stability resamples the rows, which this Estimate does not hold. Pass the table, or "
            "what `correlate` returned for it."
        )
    plan = plan.like(estimate).choosing(scales=graph.scales)
    table = replace(table, frame=None)
    task = partial(_half, table, graph.names, plan, context.child("stability"))
    joined, alike = np.zeros((2, *graph.marks.shape))
    best = graph.best.marks
    failures: dict[int, str] = {}
    for number, found in _run(task, count, context, scheduler):
        if isinstance(found, str):
            failures[number] = found
            continue
        marks = np.zeros_like(graph.marks)
        marks.put(*found)
        joined += marks != 0
        alike += (marks != 0) & (marks == best) & (marks == best).T
    shares = {"stability": joined / count, "direction_stability": alike / count}
    return replace(
        graph,
        attributes=graph.attributes | shares,
        diagnostics=graph.diagnostics | {"resamples": count},
        notes=(*graph.notes, *_failed(failures, count)),
    )


def _run(
    task: Callable[[int], Found], count: int, context: Context, scheduler: str | None
) -> Iterator[tuple[int, Found]]:
    with context.progress("Resampling", count) as advance:
        if scheduler is not None:
            for finished in as_finished(task, range(count), context.jobs, scheduler):
                advance()
                yield finished
            return

        def counted(number: int) -> Found:
            found = task(number)
            advance()
            return found

        yield from enumerate(context.map(counted, range(count)))


def _rows(table: Table, rng: np.random.Generator, which: int) -> np.ndarray:
    """One of two halves. Under a design it takes whole units, evenly from each stratum."""
    if (rows := table.design.rows) is None:
        return np.sort(rng.permutation(table.n)[which::2])
    units = np.lexsort((rng.permutation(len(rows.unit_strata)), rows.unit_strata))
    return np.flatnonzero(np.isin(rows.units, units[which::2]))


def _half(table: Table, names: tuple[str, ...], plan: Plan, context: Context, number: int) -> Found:
    half = table.take(_rows(table, context.child("rows").child(number // 2).rng(), number % 2))
    knowledge = plan.choices.knowledge
    possible = [pair for pair in knowledge.required if half.left_out.keys().isdisjoint(pair)]
    choices = plan.choices.replace(knowledge=knowledge.replace(required=possible))
    plan, context = replace(plan, choices=choices), context.worker(number)
    if len(half.names) < 2:
        return "Fewer than two variables vary in these rows."
    try:
        graph = discovering.discover(half, plan, context, weighing=False).best
    except HalfseenError as error:
        return str(error)
    kept = places(graph.names, names)
    i, j = graph.marks.nonzero()
    return kept[i] * len(names) + kept[j], graph.marks[i, j]


def _failed(failures: dict[int, str], count: int) -> list[Note]:
    if not failures:
        return []
    first = failures[min(failures)]
    if len(failures) == count:
        raise HalfseenError(f"Stability needs more rows: every half of them failed. {first}")
    message = f"{len(failures)} of {count} resamples failed, and count as finding no edge. {first}"
    return [Note("resamples-failed", message)]
