"""Why two variables are joined, or why they are not, in words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from halfseen._base.names import canonical
from halfseen._inference.adjustment import reaching
from halfseen._inference.direction import direction
from halfseen._inference.edges import ENDS, by_name, held_fixed, one_dag, parents
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.strength import strengths
from halfseen._inference.uncertainty import chance
from halfseen.graphs import ARROW, extension

_SYMBOLS = dict(zip(ENDS.values(), ("->", "--", "<->", "o->", "o-o"), strict=True))
_SILENT = "The search gave no reason."
_MODERATE = 0.3  # an interval that reaches this far cannot vouch for the absence of an edge


def explain(graph: MarkedGraph, i: int, j: int) -> str:
    """The same text for either order of the pair."""
    if canonical([graph.names[i], graph.names[j]])[0] != graph.names[i]:
        i, j = j, i
    if graph.marks[j, i] == ARROW != graph.marks[i, j]:
        i, j = j, i
    sentences = _present(graph, i, j) if graph.marks[i, j] else _absent(graph, i, j)
    return " ".join(filter(None, [*sentences, _turning(graph, i, j), _stability(graph, i, j)]))


def _present(graph: MarkedGraph, i: int, j: int) -> list[str]:
    edge = f"{graph.names[i]} {_SYMBOLS[graph.marks[j, i], graph.marks[i, j]]} {graph.names[j]}"
    given = held_fixed(graph, i, j)
    strength = _strength(graph, i, j, given, strengths(graph.estimate, [(i, j, *given)])[0])
    if graph.reasons.basis == "given":
        return [f"{edge} was given, or follows from what was; no search chose it.", strength]
    if graph.constraints.required[i, j]:
        doubted = "contradicted" in graph.attributes and graph.attributes["contradicted"][i, j]
        doubt = ", although the data do not support it" if doubted else ""
        if doubt and (separating := _separating(graph, i, j)) is not None:
            doubt += f": the two {_separated(graph, i, j, separating)}"
        return [f"{edge} is there because the knowledge requires it{doubt}.", strength]
    if _untestable(graph, i, j):
        why = [f"{edge} stays because there are too few data for a test that could remove it."]
    else:
        reason = _reported(graph, i, j) or graph.reasons.edge
        why = [f"{edge} is there because {reason}." if reason else f"{edge} is there. {_SILENT}"]
        why += [_probability(graph, i, j), *_columns(graph, i, j)]
    return [*why, strength, direction(graph, i, j), *_against(graph, i, j)]


def _probability(graph: MarkedGraph, i: int, j: int) -> str:
    sure = graph.uncertainty
    return f"The probability of an edge is {chance(sure.probability[i, j])}." if sure else ""


def _against(graph: MarkedGraph, i: int, j: int) -> Iterator[str]:
    a, b, sure = graph.names[i], graph.names[j], graph.uncertainty
    if sure is not None and sure.hidden[i, j]:
        yield f"A hidden common cause of {a} and {b} would explain the data better than any arrow."
    if sure is not None and sure.disputed[j, i]:
        yield f"Without the knowledge, the data would speak strongly for {b} -> {a}."


def _reported(graph: MarkedGraph, i: int, j: int) -> str:
    """The search's reason for this very pair, if it gave one."""
    a, b, pairs = graph.names[i], graph.names[j], graph.reasons.pairs
    return pairs.get((a, b)) or pairs.get((b, a), "")


def _columns(graph: MarkedGraph, i: int, j: int) -> Iterator[str]:
    for column in (c for c in graph.reasons.columns if c.name in graph.attributes):
        if not pd.isna(value := graph.attributes[column.name][i, j]):
            yield column.otherwise if value is np.False_ else column.says.format(value)


def _absent(graph: MarkedGraph, i: int, j: int) -> list[str]:
    a, b, known = graph.names[i], graph.names[j], graph.constraints
    start = f"{a} and {b} have no edge"
    if graph.reasons.basis == "given":
        return [f"{start}, because none was given."]
    past, constant = graph.design.past([a, b]), graph.design.of_groups([a, b])
    if past.any() and (past | constant).all():
        return [f"{start}: of the wave before, only its effects on what varies are sought."]
    if {(a, b), (b, a)} & set(graph.knowledge.nonadjacent):
        return [f"{start}, because the knowledge rules one out."]
    if known.banned[i, j] and known.banned[j, i] and graph.kind != "pag":
        return [f"{start}, because the knowledge rules out both directions."]
    if _untestable(graph, i, j):
        return [
            f"{start}, but the pair is untestable, which is not independence: the two are hardly "
            "seen together, or one decides who is asked the other."
        ]
    if _turning(graph, i, j):
        return [f"{start}, but they are not independent."]
    given = _separating(graph, i, j)
    if given is not None and not _reported(graph, i, j):
        why = f"{start}, because they {_separated(graph, i, j, given)}."
    elif known.absent[i, j]:
        return [
            f"{start}, although no test separated them here: one would close a cycle under the "
            "knowledge, or appears only beside a question asked of a subgroup."
        ]
    else:
        given = _implied_separation(graph, i, j)
        reason = _reported(graph, i, j) or graph.reasons.no_edge
        why = f"{start}, because {reason}." if reason else f"{start}. {_SILENT}"
    numbers = strengths(graph.estimate, [(i, j, *given)])[0]
    strength = _strength(graph, i, j, given, numbers)
    return [why, _probability(graph, i, j), strength, _doubt(*numbers[1:3])]


def remaining_relation(graph: MarkedGraph, i: int, j: int) -> float:
    """How many standard errors from 0 a pair without an edge is, given what should separate it."""
    given = _separating(graph, i, j)
    given = _implied_separation(graph, i, j) if given is None else given
    partial, _, _, n = strengths(graph.estimate, [(i, j, *given)])[0]
    return float(abs(partial) * np.sqrt(n))


def _separating(graph: MarkedGraph, i: int, j: int) -> list[int] | None:
    found = None if graph.separations is None else graph.separations.of(i, j)
    return None if found is None else by_name(graph, np.isin(range(len(graph.names)), found))


def _separated(graph: MarkedGraph, i: int, j: int, given: list[int]) -> str:
    assert graph.separations is not None
    p_value = graph.separations.p_values[graph.separations.index[i, j]]
    how = f"are separated by {_names(graph, given)}" if given else "look independent"
    return how if np.isnan(p_value) else f"{how} (p = {p_value:.2g})"


def _untestable(graph: MarkedGraph, i: int, j: int) -> bool:
    return graph.untestable is not None and bool(graph.untestable[i, j])


def _implied_separation(graph: MarkedGraph, i: int, j: int) -> list[int]:
    """The parents of the later of the two in one DAG of the class, which separate them there."""
    graph = graph.best
    if graph.kind != "cpdag" or extension(graph.pdag, graph.unknown) is None:
        return by_name(graph, parents(graph, i) | parents(graph, j))
    dag = one_dag(graph)
    return by_name(graph, dag[:, i if reaching(dag, [i])[j] else j])


def _doubt(lower: float, upper: float) -> str:
    if lower > 0 or upper < 0:
        return "That is not clearly zero, so an edge may have been missed."
    if max(-lower, upper) >= _MODERATE:
        return "That is too little data to rule out an edge of moderate strength."
    return ""


def _strength(graph: MarkedGraph, i: int, j: int, given: list[int], numbers: np.ndarray) -> str:
    partial, lower, upper, n = numbers
    if graph.estimate is None or np.isnan(partial):
        return ""
    widths = graph.estimate.blocks.widths[[i, j]]
    what = "correlation" if widths.max() == 1 else "association, which has no sign,"
    opening = f"With {_names(graph, given)} held fixed, their" if given else "Their"
    levels = [k for k in (i, j, *given) if graph.names[k] in graph.estimate.recorded]
    scale = "" if {i, j} & {*levels} else "latent "
    return (
        f"{opening} {scale}{what} is {partial:.2f} (95% interval {lower:.2f} to {upper:.2f}; "
        f"effective n {n:,.0f})."
    ) + (f" In {_names(graph, levels)} the level itself counts, not a continuum." if levels else "")


def _turning(graph: MarkedGraph, i: int, j: int) -> str:
    pair = graph.estimate and graph.estimate.turns(graph.names[i], graph.names[j])
    return (
        f"{pair[1]} is U-shaped in {pair[0]} (or an inverted U), which no correlation shows."
        if pair
        else ""
    )


def _stability(graph: MarkedGraph, i: int, j: int) -> str:
    if "stability" not in graph.attributes:
        return ""
    joined = f"They are joined in {graph.attributes['stability'][i, j]:.0%} of the resamples"
    if not graph.marks[i, j]:
        return f"{joined}."
    return f"{joined}, and in just this way in {graph.attributes['direction_stability'][i, j]:.0%}."


def _names(graph: MarkedGraph, variables: list[int]) -> str:
    *most, last = (graph.names[k] for k in variables)
    return f"{', '.join(most)} and {last}" if most else last
