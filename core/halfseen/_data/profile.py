"""A table's columns and missingness, without its rows."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from halfseen._base.notes import Note
from halfseen._data.column import Column
from halfseen._data.design import Design
from halfseen._data.table import Table

_PATTERNS_KEPT = 20


@dataclass(frozen=True, eq=False)
class Profile:
    """What a result keeps of its table, which is no row of it.

    `missing` is each column's share of gaps, and `overlap[j, k]` counts the rows that have both.
    `patterns` holds the most common sets of missing columns, each with its number of rows.
    """

    n: int
    columns: tuple[Column, ...]
    left_out: dict[str, str]
    notes: tuple[Note, ...]
    missing: tuple[float, ...]
    overlap: np.ndarray
    patterns: tuple[tuple[tuple[str, ...], int], ...]
    pattern_count: int
    complete_rows: int
    design: Design = field(default_factory=Design)


def profile(table: Table) -> Profile:
    gaps = np.isnan(table.values)
    counts = Counter(map(bytes, np.packbits(np.ascontiguousarray(gaps), axis=1)))
    patterns = []
    for packed, rows in counts.most_common(_PATTERNS_KEPT):
        missing = np.flatnonzero(np.unpackbits(np.frombuffer(packed, np.uint8)))
        patterns.append((tuple(table.names[j] for j in missing), rows))
    return Profile(
        n=table.n,
        columns=table.columns,
        left_out=table.left_out,
        notes=table.notes,
        missing=tuple(gaps.mean(axis=0).tolist()),
        overlap=table.overlap,
        patterns=tuple(patterns),
        pattern_count=len(counts),
        complete_rows=int((~gaps.any(axis=1)).sum()),
        design=table.design.without_rows(),
    )
