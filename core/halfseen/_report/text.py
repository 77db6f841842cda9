"""Short summaries for a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

import numpy as np

from halfseen._data.column import Column
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._inference.uncertainty import chance
from halfseen._report import design_words, effect_words, imputation_words, words
from halfseen._report.doubts import doubts
from halfseen._report.words import count, labels, percent, short, some
from halfseen._results.adjusted_effect import AdjustedEffect
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen._results.result import Result

_LINES, _WIDTH = 10, 88


def summary(shown: object) -> str:
    return "\n".join(_lines(shown))


def _headline(shown: object) -> str:
    """A part of a result in one line."""
    match shown:
        case Table():
            return f"Table: {_shape(shown.n, shown.columns)}"
        case Estimate():
            return f"Estimate: {count(len(shown.names), 'variable')}, {count(shown.n, 'row')}"
        case Graph():
            return f"Graph{' of constructs' * bool(shown.scales)}: {words.edge_counts(shown)}"
        case Partition():
            found = count(shown.k, "cluster") if shown.k else "no clusters"
            return f"Partition: {found} among {count(len(shown.names), 'variable')}"
        case AdjustedEffect():
            return f"Effect of {short(shown.cause)} on {short(shown.outcome)}"
        case Imputation():
            return f"Imputation: {words.filling(shown)}"
    raise TypeError(f"{type(shown).__name__} has no summary")


def _shape(n: int, columns: Sequence[Column]) -> str:
    return f"{count(n, 'row')}, {count(len(columns), 'variable')} ({words.kinds(columns)})"


def _lines(shown: object) -> Iterator[str]:
    if isinstance(shown, Result):
        yield from _result(shown)
        return
    yield _headline(shown)
    match shown:
        case Table():
            yield from _table(shown)
        case Estimate():
            yield from _estimate(shown)
        case Graph():
            yield from _graph(shown)
        case Partition():
            yield from _partition(shown)
        case AdjustedEffect():
            yield from _effect(shown)
        case Imputation():
            yield from _imputation(shown)


def _result(result: Result) -> Iterator[str]:
    if (profile := result.profile) is not None:
        yield _shape(profile.n, profile.columns)
        yield f"  {words.share_missing(profile)} of the cells are missing."
        yield from _wrapped(" ".join(design_words.sentences(profile.design)))
    findings = [
        part
        for part in (
            result.effect,
            result.constructs,
            result.graph,
            result.partition,
            result.imputation,
        )
        if part is not None
    ]
    for part in findings or filter(None, [result.estimate]):
        yield ""
        yield from _lines(part)
    if found := doubts(result):
        yield f"\n{count(len(found), 'reason')} for doubt; the report has the details."


def _table(table: Table) -> Iterator[str]:
    shares = np.isnan(table.values[:, :_LINES]).mean(axis=0)
    rows = zip(labels(table.names), table.columns, shares, strict=False)
    yield from _aligned([(n, c.kind, f"{percent(s):>5} missing") for n, c, s in rows])
    yield from _more(len(table.names), "columns")
    yield from _wrapped(" ".join(design_words.sentences(table.design)))
    if left_out := [name for name in table.left_out if name not in table.design.columns]:
        yield from _wrapped(f"Left out: {some(left_out)}")


def _estimate(estimate: Estimate) -> Iterator[str]:
    yield from _wrapped(words.pair_sizes(estimate))
    yield from _wrapped(words.settling(estimate))
    pairs = words.strongest_pairs(estimate, 5)
    yield from ["  Strongest correlations:"] if pairs else []
    yield from _aligned([(f"  {short(a)}", short(b), f"{r:+.2f}") for a, b, r in pairs])


def _graph(graph: Graph) -> Iterator[str]:
    edges = words.ranked_edges(graph)
    label = dict(zip(graph.names, labels(graph.names, 28), strict=True))
    rows = [
        (
            label[edge["source"]],
            f"{words.SYMBOLS[edge['type']]}  {label[edge['target']]}",
            f"{words.strength(edge):>5}".replace("\N{MINUS SIGN}", "-"),
            f"probability {chance(edge['probability'])}" if graph.uncertainty else "",
            edge["doubt"] if edge.get("hidden_cause", True) else "",
        )
        for edge in edges.head(_LINES).to_dict("records")
    ]
    yield from _aligned(rows)
    yield from _more(len(edges), "edges")
    if graph.estimate and {*graph.estimate.recorded} & {*graph.names}:
        yield from _wrapped(f"The level itself acts in: {some(graph.recorded)}")


def _partition(partition: Partition) -> Iterator[str]:
    groups, turned = words.members(partition), words.flagged(partition, "reversed")
    for k, names in list(groups.items())[:_LINES]:
        marked = [f"{name} (-)" if name in turned else name for name in names]
        yield from _wrapped(f"{k or 'In none'}: {some(marked)}")
    yield from _more(len(groups), "variables")
    if partition.broad is not None:
        yield f"  They fall into {count(partition.broad.k, 'wider cluster')} too, in .broad"
    yield from ["  (-) runs against the rest of its cluster."] if turned else []


def _effect(effect: AdjustedEffect) -> Iterator[str]:
    def paragraph(text: str) -> list[str]:
        return wrap(short(text, 10_000), _WIDTH, initial_indent="  ", subsequent_indent="  ")

    yield from [*paragraph(effect_words.sentence(effect)), ""]
    rows = effect.contrasts.to_dict("records")
    yield from _aligned(
        [(short(r["contrast"], 60), r["scale"], effect_words.interval(r)) for r in rows]
    )
    yield from ["", *paragraph(effect.reason)]
    for row in effect.table.to_dict("records") if len(effect.table) > 1 else ():
        answer = f"{row['share']:.0%} of the graphs: {effect_words.interval(row, 'effect')}"
        yield from _wrapped(f"{answer}, adjusted for {some(row['adjustment']) or 'nothing'}")
    yield from ["", *paragraph(" ".join(effect_words.remarks(effect)))]
    for note in (note for note in effect.notes if note.level != "info"):
        yield from paragraph(note.message)


def _imputation(imputation: Imputation) -> Iterator[str]:
    yield from _wrapped(" ".join(imputation_words.remarks(imputation)))
    if (model := imputation.model) is not None:
        yield from _wrapped(imputation_words.model(model))
        rows = model.coefficients.iterrows()
        yield from _aligned(
            [(short(name, 60), effect_words.interval(dict(row))) for name, row in rows]
        )
        for sentence in imputation_words.tipping(model.tipping, model.term):
            yield from _wrapped(sentence)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(filter(None, map(str.ljust, row, widths))).rstrip()


def _wrapped(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="     ")


def _more(total: int, attribute: str) -> list[str]:
    return [f"  ... and {total - _LINES:,} more in .{attribute}"] if total > _LINES else []
