"""Gaps by design: pairs that are never seen together, and questions asked only of a subgroup."""

import math

import numpy as np

from halfseen._base.errors import listing
from halfseen._data.table import Table
from halfseen._reading.cells import plain
from halfseen._reading.findings import Findings, first_few
from halfseen._reading.limits import MAX_LEVELS
from halfseen._reading.screening.variables import Variables

_GATES_AT_ONCE = 64
_SLIPS = 0.002  # the share of a question's answers that may come from outside its subgroup


def note_never_together(variables: Variables, found: Findings) -> None:
    if variables.seen.all():
        return
    doubtful = np.flatnonzero(Table(variables.sample.T, tuple(variables.columns)).untestable.any(0))
    table = variables.table(doubtful)
    pairs, names = table.untestable.copy(), np.array(table.names)
    partners, groups = pairs.sum(axis=1), []
    for j in np.argsort(-partners, kind="stable"):  # each pair is named once, under its hub
        if pairs[j].any():
            groups.append(f"{table.names[j]!r} with {listing(names[pairs[j]], 4)}")
            pairs[:, j] = False
    if groups:
        found.note(
            "never-together",
            f"Never or hardly ever seen in the same row: {first_few(groups, '; ')}. Such a pair "
            "is untestable: the lack of an edge does not mean independence.",
            names[partners > 0].tolist(),
        )


def find_gates(variables: Variables, found: Findings) -> dict[str, str]:
    """For each question that only some levels of another variable were asked, that variable."""
    bar = 2 * math.log(max(len(variables.names), 1))
    best: dict[int, tuple[int, int, list[object]]] = {}
    for question, gate in _suspects(variables, bar):
        excluded, asked = _subgroup(variables, question, gate, bar + 10)
        if excluded > best.get(question, (0,))[0]:
            best[question] = excluded, gate, asked
    names, groups = variables.names, dict[str, list[str]]()
    for question, (_, gate, asked) in sorted(best.items()):
        who = f"{names[gate]!r} is {' or '.join(map(repr, asked))}"
        groups.setdefault(who, []).append(names[question])
    if groups:
        shown = [f"{listing(questions)} where {who}" for who, questions in groups.items()]
        found.note(
            "subgroup",
            f"Asked only of a subgroup: {first_few(shown, '; ')}. The edges of such a question "
            "hold within its subgroup, and its link with what defines the subgroup is untestable. "
            "To leave it out, name it in drop (--drop).",
            [names[question] for question in sorted(best)],
        )
    return {names[question]: names[gate] for question, (_, gate, _) in best.items()}


def _suspects(variables: Variables, bar: float) -> list[tuple[int, int]]:
    """(question, gate) where, against the odds, some levels of the gate have no answer."""
    if variables.complete:
        return []
    questions = np.flatnonzero(variables.seen.mean(axis=1) < 0.98)
    gates = [j for j, column in enumerate(variables.columns) if column.kind != "continuous"]
    if not (len(questions) and gates):
        return []
    answered = variables.seen[questions].astype(np.float32)
    surprise = -np.log1p(-answered.mean(axis=1))
    pairs = list[tuple[int, int]]()
    for start in range(0, len(gates), _GATES_AT_ONCE):
        some = np.array(gates[start : start + _GATES_AT_ONCE])
        levels = [v == np.unique(v)[:MAX_LEVELS, None] for v in variables.sample[some]]
        first = np.cumsum([0, *map(len, levels[:-1])])
        members = np.concatenate(levels, dtype=np.float32)
        answers, sizes = members @ answered.T, members.sum(axis=1, keepdims=True)
        likely = np.add.reduceat(sizes * (answers <= sizes / 100), first) * surprise > bar
        one_level = np.maximum.reduceat(answers, first) >= 0.98 * np.add.reduceat(answers, first)
        likely &= one_level | [[bool(variables.columns[gate].levels)] for gate in some]
        places, asked = np.nonzero(likely)
        pairs += zip(questions[asked].tolist(), some[places].tolist(), strict=True)
    return [(question, gate) for question, gate in pairs if question != gate]


def _subgroup(
    variables: Variables, question: int, gate: int, bar: float
) -> tuple[int, list[object]]:
    """How many rows the gate rules out and which of its levels were asked; 0 if it is no gate."""
    known, labels = ~np.isnan(variables.values(gate)), variables.columns[gate].levels
    levels, codes = np.unique(variables.values(gate)[known], return_inverse=True)
    answers = np.bincount(codes, ~np.isnan(variables.values(question)[known]))
    sizes = np.bincount(codes)
    asked = (answers > _SLIPS * answers.sum()) | (answers > sizes / 100)
    excluded, rate = int(sizes[~asked].sum()), answers.sum() / len(codes)
    # Numbers seen at two levels or more still show their trend: that is missing at random.
    defined = asked.sum() == 1 or (bool(labels) and asked.any())
    explains = excluded >= 0.3 * (len(codes) - answers.sum())
    if not (defined and explains and rate < 1 and -excluded * math.log1p(-rate) > bar):
        return 0, []
    return excluded, [labels[int(v)] if labels else plain(v) for v in levels[asked]]
