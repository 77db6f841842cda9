"""From a table and its graph to an effect in the table's own units."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import canonical
from halfseen._base.notes import Note
from halfseen._data.column import Column
from halfseen._data.design import Design
from halfseen._data.question import Question
from halfseen._data.scales import Scale, owners
from halfseen._data.table import Table
from halfseen._inference import sensitivity
from halfseen._inference.completion.subgroups import Subgroup
from halfseen._inference.regression import quietly
from halfseen._inference.regressors import PER_UNIT
from halfseen._inference.responses import Response
from halfseen._inference.scales.scores import scored
from halfseen._inference.standardisation import Contrast
from halfseen._pipeline.adjusting import adjusting
from halfseen._pipeline.effect_fits import fitted
from halfseen._pipeline.effect_rows import EffectRows
from halfseen._pipeline.outcome_model import OutcomeModel
from halfseen._pipeline.plan import Plan
from halfseen._results.adjusted_effect import AdjustedEffect
from halfseen._results.graph import Graph

_LIMITS = ["estimate", "lower", "upper"]


def effect(table: Table, graph: Graph, plan: Plan, context: Context) -> AdjustedEffect:
    question = plan.choices.effect
    assert question is not None
    chosen = adjusting(graph, question, plan.before_effect(), context.child("graphs"))
    scales = graph.estimate.scales if graph.estimate else ()
    table, notes = _asked(table, question, scales)
    known = scored(table, scales).with_lags().names
    sets: dict[tuple[str, ...], float] = {}
    for names, share in chosen.shares.items():  # one may be constant among those who were asked
        sets.setdefault(tuple(name for name in names if name in known), share)
    unplaced = [name for name in chosen.unplaced if name in known]
    used = {question.cause, question.outcome}.union(*sets)
    table = _needed(table, graph, question, {*used, *unplaced})
    rows = EffectRows(table, scales, question.outcome, canonical(used))
    if idle := tuple(canonical({*(plan.choices.shift or ())} - {*rows.columns_of([*used])})):
        message = (
            f"The effect's model does not use {listing(idle)}, so that shift leaves it as it is."
        )
        notes.append(Note("shift-unused", message, idle))
    with quietly():
        models = [OutcomeModel(rows.table, question, names) for names in sets]
        completed, fits, tipping = fitted(rows, models, plan, context, notes)
        table, notes = rows.table, notes + rows.notes
        unplaced = [name for name in unplaced if name in table.names]
        if unplaced:
            notes += _if_they_came_first(table, completed, models[0], fits[0][0][0], unplaced)
    tables = [model.pooled([each[k] for each in fits]) for k, model in enumerate(models)]
    answers = pd.DataFrame([each.loc[0, _LIMITS] for each in tables], dtype=float)
    answers = answers.rename(columns={"estimate": "effect"}).reset_index(drop=True)
    answers = answers.assign(adjustment=pd.Series([*sets], dtype=object), share=[*sets.values()])
    if models[0].responses[0].family == "cox":
        answers[["effect", "lower", "upper"]] = np.exp(answers[["effect", "lower", "upper"]])
    found, main, df = tables[0], models[0].responses[0], fits[0][0][0].df
    ratios = found["scale"].str.endswith("ratio")
    found.loc[ratios, _LIMITS] = np.exp(found.loc[ratios, _LIMITS])
    outcome = table.columns[table.names.index(question.outcome)]
    return AdjustedEffect(
        *(question.cause, question.outcome, answers, chosen.hidden),
        contrasts=found[["contrast", *_LIMITS, "scale"]],
        reason=chosen.reason,
        measure=_measure(outcome, main, table.design),
        errors=models[0].sampling.errors,
        model=_model(models[0]),
        n=fits[0][0][0].n,
        imputations=len(fits) if len(fits) > 1 else 0,
        e_values=_e_values(found),
        shift=plan.choices.shift or {},
        tipping=tipping,
        robustness=sensitivity.robustness_value(found["estimate"][0] / found["se"][0], df),
        notes=(*chosen.notes, *notes),
    )  # fmt: skip


def _asked(given: Table, question: Question, scales: Sequence[Scale]) -> tuple[Table, list[Note]]:
    """Only the rows in which the cause and the outcome apply."""
    table, notes = scored(given, scales), []
    for name in (question.cause, question.outcome):
        j = table.names.index(table.design.lagged.get(name, name))
        if (gate := table.columns[j].gate) is not None and gate in table.names:
            rows = Subgroup(table, j, table.names.index(gate)).applies(table.values)
            given = given.take(np.flatnonzero(rows))
            table = scored(given, scales)
            message = f"The effect is that among the {table.n:,} rows that were asked {name!r}."
            notes.append(Note("effect-in-subgroup", message, (name,), "guess"))
            question.replace(adjust=None).check(table.with_lags())
    return given, notes


def _needed(table: Table, graph: Graph, question: Question, names: set[str]) -> Table:
    """The models' variables and, if they have gaps, those near them in the graph, which help to
    fill them. What acts is as in the graph, except that the cause's level does."""
    used = np.isin(graph.names, [*names])
    present = [graph.design.lagged.get(name, name) for name in graph.names]
    node = {name: name for name in table.names} | owners(graph.scales)
    holed = {
        node[n]
        for n, seen in zip(table.names, table.overlap.diagonal(), strict=True)
        if seen < table.n
    }
    near = used & np.isin(present, [*holed])
    for _ in range(2):
        near = near | (graph.marks[near] != 0).any(axis=0)
    helpers = {node[column.name] for column in table.columns if column.gate is None}
    names = {n for n, u, v in zip(present, used, near, strict=True) if u or (v and n in helpers)}
    cause = present[graph.number(question.cause)]
    items = {item for members in graph.scales.values() if len(members) > 1 for item in members}
    acting = {name for name in table.names if node[name] in {cause, *graph.recorded}} - items
    table = table.select(canonical(n for n in table.names if node[n] in names)).with_recorded(
        acting
    )
    columns = (replace(c, acts="latent") if c.undecided else c for c in table.columns)
    return replace(table, columns=tuple(columns))


def _if_they_came_first(
    table: Table, values: np.ndarray, model: OutcomeModel, main: Contrast, unplaced: list[str]
) -> Iterator[Note]:
    """Paths that nearly cancel can make a confounder look like an effect, even in every plausible
    graph. So say where the answer hangs on that."""
    question = model.question
    with suppress(HalfseenError):  # there is no such answer
        other = OutcomeModel(table, question, [*model.adjust, *unplaced]).fit(values)[0]
        if abs(other.value - main.value) > main.variance**0.5:
            value = np.exp(other.value) if main.scale.endswith("ratio") else other.value
            message = (
                f"The answer rests on directions that were learned from the data. If "
                f"{listing(unplaced)} came before {question.cause!r}, the {main.scale} would be "
                f"about {value:.3g}. Say what came first, with tiers or exogenous."
            )
            yield Note("learned-order", message, tuple(unplaced), "guess")


def _model(model: OutcomeModel) -> str:
    if model.sampling.dynamic:
        return "linear regression within groups, with instruments for the lags"
    link = {"gaussian": "linear", "binomial": "logistic", "poisson": "Poisson", "cox": "Cox"}
    weighted, within = model.sampling.weights is not None, model.sampling.within
    parts = {
        "curves": model.regressors.bent,
        "interactions with the cause": model.regressors.products,
    }
    allowed = " and ".join(part for part, there in parts.items() if there and model.adjust)
    kind = f"{'weighted ' * weighted}{link[model.responses[0].family]} regression"
    return kind + " within groups" * within + f" with {allowed}" * bool(allowed)


def _measure(outcome: Column, main: Response, design: Design) -> str:
    if main.family == "cox":
        return f"the hazard of the event ({(design.censored | design.endings)[outcome.name]})"
    if main.event:
        return f"the chance of {outcome.name} {main.event}"
    return f"{outcome.name}{', in levels,' * bool(outcome.levels)}"


def _e_values(contrasts: pd.DataFrame) -> tuple[float, float] | None:
    """Of the first risk, rate or hazard ratio between two values of the cause, and of its nearer
    limit."""
    ratios = contrasts[contrasts["scale"].isin(["risk ratio", "rate ratio", "hazard ratio"])]
    for row in ratios[ratios["contrast"] != PER_UNIT].head(1).to_dict("records"):
        nearer = float(np.clip(1, row["lower"], row["upper"]))
        as_risk = sensitivity.risk_ratio if row["scale"] == "hazard ratio" else float
        return sensitivity.e_value(as_risk(row["estimate"])), sensitivity.e_value(as_risk(nearer))
    return None
