"""The sets that an effect is adjusted for, with the reason, and the graph's doubts about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import Note
from halfseen._data.knowledge import Knowledge
from halfseen._data.question import Question
from halfseen._data.table import Table
from halfseen._inference.confounders import AdjustmentSet, Roles
from halfseen._inference.edges import by_name
from halfseen._inference.effects import hidden_on_the_way
from halfseen._inference.uncertainty import SURE
from halfseen._pipeline import discovering
from halfseen._pipeline.plan import Plan
from halfseen._results.graph import Graph


@dataclass(frozen=True)
class Adjusting:
    """`shares` has each set's share of the plausible graphs, the main one first. `unplaced`
    are the variables that are out of it only by directions which were learned from the data."""

    shares: dict[tuple[str, ...], float]
    reason: str
    notes: tuple[Note, ...]
    hidden: tuple[tuple[str, ...], ...]
    unplaced: tuple[str, ...] = ()


def assuming_graph(table: Table, plan: Plan, context: Context) -> Graph:
    """The graph under what the question takes for granted: that the outcome does not act on the
    cause, and that a discrete cause acts by its level."""
    question, known = plan.choices.effect, plan.choices.knowledge
    assert question is not None
    known = known.replace(forbidden=[*known.forbidden, (question.outcome, question.cause)])
    if plan.estimator and plan.estimator.takes_recorded and plan.choices.levels == "auto":
        table = table.with_recorded({table.design.lagged.get(question.cause, question.cause)})
    return discovering.discover(table, plan.choosing(knowledge=known), context)


def adjusting(graph: Graph, question: Question, plan: Plan, context: Context) -> Adjusting:
    x, y = graph.pair(question.cause, question.outcome)
    roles, notes = Roles(graph, x, y, context.rng()), []
    if roles.kept < 1 - SURE or (graph.uncertainty and graph.uncertainty.disputed[y, x]):
        message = (
            f"The data suggest that {question.outcome!r} causes {question.cause!r}. The effect "
            "assumes that it does not."
        )
        notes.append(Note("reverse-cause", message, (question.cause, question.outcome)))
    if roles.kept < 0.5:
        roles = Roles(_with_edge(graph, question, plan, context), x, y, context.rng())
    sets, hidden = roles.sets(), hidden_on_the_way(graph, x, y)
    if question.adjust is not None:
        given = [graph.number(name) for name in dict.fromkeys(question.adjust)]
        notes += _against(roles, given, sets[0])
        reason = "You chose what to adjust for."
        return Adjusting({_named(roles, given): np.nan}, reason, tuple(notes), hidden)
    if question.outcome in graph.design.censored and roles.looks_randomised(sets[0].members):
        reason = (
            f"The other causes of {question.outcome!r} do not predict {question.cause!r}, as in a "
            "trial. Adjusting for them would make a hazard ratio no more precise, and would change "
            f"its meaning: {listing(_named(roles, sets[0].members))}."
        )
        return Adjusting({(): 1.0}, reason, tuple(notes), hidden)
    shares = {_named(roles, each.members): each.share for each in sets}
    unplaced = _named(roles, roles.unplaced(sets[0].members))
    return Adjusting(shares, " ".join(_reasons(roles, sets)), tuple(notes), hidden, unplaced)


def check_knowledge(known: Knowledge, question: Question) -> None:
    pair = question.cause, question.outcome
    tier = {name: t for t, members in enumerate(known.tiers) for name in members}
    lone = len(known.tiers) == 1 and pair[1] in tier and pair[0] not in tier
    later = {*pair} <= {*tier} and tier[pair[0]] > tier[pair[1]]
    last = pair[0] in known.outcomes and pair[1] not in known.outcomes
    if lone or later or last or pair[1] in (known.exogenous or ()) or pair[::-1] in known.required:
        raise HalfseenError(
            f"By the knowledge, {pair[0]!r} cannot affect {pair[1]!r}. Change the knowledge, or "
            "ask for the effect the other way round."
        )


def _with_edge(graph: Graph, question: Question, plan: Plan, context: Context) -> Graph:
    """Most of the plausible graphs have the outcome first, so search again with the cause first."""
    known, pair = plan.choices.knowledge, (question.cause, question.outcome)
    known = known.replace(
        required=[*known.required, pair],
        forbidden=[other for other in known.forbidden if other != pair],
        nonadjacent=[other for other in known.nonadjacent if {*other} != {*pair}],
    )
    assert graph.estimate is not None
    return discovering.discover(
        replace(graph.estimate, made_by={}), plan.choosing(knowledge=known), context
    )


def _named(roles: Roles, chosen: np.ndarray | Sequence[int]) -> tuple[str, ...]:
    numbers = by_name(roles.graph, chosen) if isinstance(chosen, np.ndarray) else chosen
    return tuple(roles.graph.names[j] for j in numbers)


def _reasons(roles: Roles, sets: list[AdjustmentSet]) -> Iterator[str]:
    main, (cause, outcome) = sets[0], _named(roles, [roles.x, roles.y])
    mediating, affected = (mask.mean(axis=0) >= SURE for mask in (roles.mediating, roles.affected))
    unsure = roles.doubtful & ~affected
    direct = _named(roles, [j for j in main.members if j not in main.weak])
    yield (
        f"Adjusted for as other causes of {outcome!r} in the graph, which block confounding most "
        f"precisely: {listing(direct)}."
        if direct
        else f"The graph has no other cause of {outcome!r} that surely comes before {cause!r}."
    )
    for names, why in (
        (main.weak, "Adjusted for as earlier, and perhaps weakly related to both"),
        (mediating, "Left out as mediators"),
        (affected & ~mediating, "Left out as effects of either"),
        (unsure, f"Perhaps affected by {cause!r}, which tiers or adjust would settle"),
    ):
        if found := _named(roles, names):
            yield f"{why}: {listing(found)}."


def _against(roles: Roles, given: list[int], best: AdjustmentSet) -> Iterator[Note]:
    cause, outcome = _named(roles, [roles.x, roles.y])
    advice = f"The graph would adjust for {listing(_named(roles, best.members)) or 'nothing'}."
    if harmful := _named(roles, roles.harmful(given)):
        message = (
            f"In the graph, {cause!r} or {outcome!r} affects {listing(harmful)}. Adjusting for "
            f"a mediator or collider biases the effect. If it came first, say so with tiers. "
            f"{advice}"
        )
        yield Note("harmful-adjustment", message, harmful)
    elif roles.leaves_open(given):
        message = (
            f"In the graph, your adjustment leaves {cause!r} and {outcome!r} confounded. {advice}"
        )
        yield Note("open-confounding", message, (cause, outcome))
