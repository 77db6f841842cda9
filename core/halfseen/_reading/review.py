"""What `halfseen check` prints, and the pipeline file that it writes."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

from halfseen._errors import HalfseenError, listing
from halfseen._pipeline.execute import FORMAT
from halfseen._reading.numeric import FEW
from halfseen._reading.profile import profile
from halfseen._results.table import Column, Profile, Table

_PATTERNS_SHOWN = 6
_WIDTH = 100


def describe(table: Table) -> str:
    summary = profile(table)
    name = Path(table.source["path"]).name
    lines = [f"{name}: {table.n:,} rows, {len(table.columns):,} variables", ""]
    lines += _aligned([("column", "type", "missing", "values"), *_columns(table, summary)])
    if table.columns:
        lines += ["", *_gaps(summary)]
    if notes := [f"{note.level}: {note.message}" for note in table.notes]:
        lines += ["", *(line for note in notes for line in _wrapped(note, "", "  "))]
    return "\n".join(lines)


def _columns(table: Table, summary: Profile) -> Iterator[tuple[str, str, str, str]]:
    for column, values, missing in zip(table.columns, table.values.T, summary.missing, strict=True):
        share = "<1%" if 0 < missing < 0.005 else f"{missing:.0%}"
        kind = column.kind + ("" if column.guessed else " (declared)")
        yield column.name, kind, share, _values(column, values)
    for name, reason in table.left_out.items():
        yield name, "left out", "", reason


def _values(column: Column, values: np.ndarray) -> str:
    levels = [str(level) for level in column.levels]
    if not levels and column.kind != "continuous" and len(seen := np.unique(values)) <= FEW + 1:
        levels = [f"{value:g}" for value in seen[~np.isnan(seen)]]
    if not levels:
        return f"{np.nanmin(values):.6g} to {np.nanmax(values):.6g}"
    if len(levels) > 24:
        levels = [*levels[:20], f"... ({len(levels)} levels)", levels[-1]]
    return (", " if column.kind == "nominal" else " < ").join(levels)


def _aligned(rows: Sequence[tuple[str, str, str, str]]) -> list[str]:
    names, kinds = (min(max(len(row[i]) for row in rows), 40) for i in (0, 1))
    return [f"{name:{names}}  {kind:{kinds}}  {gaps:>7}  {rest}" for name, kind, gaps, rest in rows]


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


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def write_pipeline(table: Table, problems: Sequence[str], out: Path) -> Path:
    """Write a file that reads the table in the same way, with each guess as a declaration."""
    path = out if out.suffix.lower() == ".toml" else out / "pipeline.toml"
    remarks = [f"error: {problem}" for problem in problems]
    remarks += [f"{note.level}: {note.message}" for note in table.notes]
    comments = "".join(f"{line}\n" for text in remarks for line in _wrapped(text, "# ", "#   "))
    data = _declarations(table)
    nearby = os.path.relpath(os.path.realpath(data["path"]), path.resolve().parent)
    if Path(nearby).parts.count("..") <= 1:  # the two files can then move together
        data["path"] = Path(nearby).as_posix()
    settings = {"format": FORMAT, "job": "analyze", "seed": 0, "output": "results", "data": data}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(comments + "\n" * bool(comments) + tomli_w.dumps(settings))
    except OSError as error:
        raise HalfseenError(f"Cannot write {path}: {error.strerror}. Choose another -o.") from None
    return path


def _declarations(table: Table) -> dict[str, Any]:
    ordered = [c for c in table.columns if c.kind == "ordinal" or (c.kind == "binary" and c.levels)]
    nominal = [column.name for column in table.columns if column.kind == "nominal"]
    return table.source | {
        "drop": [name for name, reason in table.left_out.items() if reason != "has a problem"],
        "nominal": nominal,
        "ordinal": {column.name: list(column.levels) for column in ordered},
    }
