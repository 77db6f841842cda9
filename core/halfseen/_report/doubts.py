"""Reasons to distrust a run: its warnings, and what its own figures show."""

from collections.abc import Iterator

import numpy as np

from halfseen._base.notes import Note
from halfseen._data.estimate import Estimate
from halfseen._report.words import count, doubted, ranked_edges, short, some
from halfseen._results.graph import Graph
from halfseen._results.result import Result

LOW_N = 100
"""With fewer rows than this, a correlation's 95% interval is wider than 0.2 either way."""


def doubts(result: Result) -> list[Note]:
    """The run's warnings, then the doubts that none of them has raised."""
    warned = [note for note in result.notes if note.level == "warning"]
    found: list[Note] = []
    estimate = result.graph.estimate if result.graph and result.graph.scales else result.estimate
    if estimate is not None:
        found += _of_estimate(estimate, result.graph)
    if result.graph is not None:
        found += _of_graph(result.graph)
    codes = {note.code for note in warned}
    return warned + [note for note in found if note.code not in codes]


def _of_estimate(estimate: Estimate, graph: Graph | None) -> Iterator[Note]:
    searched = None if graph is None else graph.untestable
    untestable = estimate.untestable if searched is None else searched
    if untestable.any():
        yield Note(
            "never-together",  # the reader's code, so that its warning is not repeated
            f"The data say nothing about {_pairs(untestable, estimate.names)} No edge or a weak "
            "correlation there is not evidence that they are unrelated.",
        )
    low = (estimate.sizes < LOW_N) & ~untestable & ~np.eye(len(untestable), dtype=bool)
    if low.any():
        yield Note(
            "low-effective-n",
            f"The data are worth fewer than {LOW_N} complete rows for "
            f"{_pairs(low, estimate.names)} Small tables, gaps and rare answers all cost "
            "information, so real relations there can be missed.",
        )
    if estimate.diagnostics.get("converged") is False:
        yield Note("not-converged", "The estimation did not converge: another seed may differ.")


def _pairs(chosen: np.ndarray, names: tuple[str, ...]) -> str:
    """How many pairs there are, with each of a few, or else the variables most involved."""
    pairs, total = np.argwhere(np.triu(chosen, 1)), len(names) * (len(names) - 1) // 2
    if len(pairs) == total:
        return "every pair of variables."
    if len(pairs) <= 5:
        listed = "; ".join(f"{short(names[a])} and {short(names[b])}" for a, b in pairs)
        return f"{count(len(pairs), 'pair')} of variables: {listed}."
    involved = chosen.sum(axis=1)
    ranked = np.argsort(-involved, kind="stable")
    worst = [names[j] for j in ranked if involved[j] > involved.max() / 2]
    return f"{len(pairs):,} of the {total:,} pairs of variables, most often with {some(worst, 8)}."


def _of_graph(graph: Graph) -> Iterator[Note]:
    edges = ranked_edges(graph)
    if (less_sure := doubted(edges)).total() > len(edges) / 3:
        yield Note(
            "searches-disagree",
            f"Of the {count(len(edges), 'edge')}, {less_sure.total():,} were "
            f"{' or '.join(less_sure)}. They are dashed in the graph. Trust the others more.",
        )
    conflicts = int((edges["type"] == "bidirected").sum()) if graph.kind == "pattern" else 0
    if conflicts:
        yield Note(
            "conflicts",
            f"The tests disagree about the direction of {count(conflicts, 'edge')}, drawn with two "
            "arrowheads. Too little data or a hidden common cause can do that.",
        )
