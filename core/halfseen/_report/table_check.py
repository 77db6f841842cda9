"""What `halfseen check` prints."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from halfseen._base.errors import listing
from halfseen._data.column import Column
from halfseen._data.profile import Profile, profile
from halfseen._data.table import Table
from halfseen._reading.numeric import FEW
from halfseen._report.design_words import sentences

_PATTERNS_SHOWN = 6
_WIDTH = 100


def describe(table: Table) -> str:
    summary = profile(table)
    name = Path(table.source["path"]).name
    lines = [f"{name}: {table.n:,} rows, {len(table.columns):,} variables", ""]
    icc = table.design.icc
    rows = [("column", "type", "missing", "ICC" * bool(icc), "values"), *_columns(table, summary)]
    lines += _aligned(rows)
    if table.columns:
        lines += ["", *_gaps(summary)]
    if table.design:
        lines += ["", *wrapped(" ".join(["Design:", *sentences(table.design)]), "", "  ")]
    if notes := [f"{note.level}: {note.message}" for note in table.notes]:
        lines += ["", *(line for note in notes for line in wrapped(note, "", "  "))]
    return "\n".join(lines)


def _columns(table: Table, summary: Profile) -> Iterator[tuple[str, ...]]:
    icc = table.design.icc
    for column, values, missing in zip(table.columns, table.values.T, summary.missing, strict=True):
        share = "<1%" if 0 < missing < 0.005 else f"{missing:.0%}"
        kind: str = "censored" if column.name in table.design.censored else column.kind
        kind += "" if column.guessed else " (declared)"
        yield (
            column.name,
            kind,
            share,
            f"{icc[column.name]:.2f}" if icc else "",
            _values(column, values),
        )
    for name, reason in table.left_out.items():
        yield name, "design" if name in table.design.columns else "left out", "", "", reason


def _values(column: Column, values: np.ndarray) -> str:
    levels = [str(level) for level in column.levels]
    if not levels and column.kind != "continuous" and len(seen := np.unique(values)) <= FEW + 1:
        levels = [f"{value:g}" for value in seen[~np.isnan(seen)]]
    if not levels:
        return f"{np.nanmin(values):.6g} to {np.nanmax(values):.6g}"
    if len(levels) > 24:
        levels = [*levels[:20], f"... ({len(levels)} levels)", levels[-1]]
    return (", " if column.kind == "nominal" else " < ").join(levels)


def _aligned(rows: Sequence[tuple[str, ...]]) -> list[str]:
    names, kinds = (min(max(len(row[i]) for row in rows), 40) for i in (0, 1))
    shares = 6 * bool(rows[0][3])
    return [
        f"{name:{names}}  {kind:{kinds}}  {gaps:>7}{icc:>{shares}}  {rest}"
        for name, kind, gaps, icc, rest in rows
    ]


def _gaps(summary: Profile) -> list[str]:
    if summary.complete_rows == summary.n:
        return ["No value is missing."]
    lines = [
        f"{np.mean(summary.missing):.1%} of the cells are missing, and {summary.complete_rows:,} "
        f"rows are complete. Rows by pattern, of {summary.pattern_count:,} patterns:"
    ]
    for names, rows in summary.patterns[:_PATTERNS_SHOWN]:
        lines.append(f"{rows:>9,}  {'without ' + listing(names, 8) if names else 'complete'}")
    return lines


def wrapped(text: str, first: str, rest: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
