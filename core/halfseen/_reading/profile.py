"""A table's columns and missingness, without its rows."""

from collections import Counter

import numpy as np

from halfseen._results.table import Profile, Table

_PATTERNS_KEPT = 20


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
    )
