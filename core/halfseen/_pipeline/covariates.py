"""Which variables are a questionnaire's items, and which stand beside them, as age and sex do."""

from collections import Counter
from collections.abc import Hashable

import numpy as np

from halfseen._data.estimate import Estimate
from halfseen._reading.vocabulary import suggests

_FEWEST, _MOST = 4, 2 / 3  # columns that make a format an instrument's; their share of all
_ITEMS = 8
_WEAKER = 0.75  # than a cluster's typical loading


def formats(estimate: Estimate) -> list[Hashable]:
    """Each variable's way of answering, or None for a measurement or unordered categories.

    An item in which no one chose the highest answers takes the format that it is the start of.
    """
    if estimate.table is None:
        return [None] * len(estimate.names)
    own: list[tuple[object, ...] | None] = []
    for column, cells in zip(estimate.table.columns, estimate.table.values.T, strict=True):
        span = column.levels[:1] + column.levels[-1:] or (np.nanmin(cells), np.nanmax(cells))
        own.append(span if column.kind in ("binary", "ordinal") else None)
    counts = Counter(filter(None, own))
    common = [ends for ends, count in counts.most_common() if count >= _FEWEST]
    for j, (ends, column) in enumerate(zip(own, estimate.table.columns, strict=True)):
        if ends and ends not in common and (column.kind == "ordinal" or _is_skewed(estimate, j)):
            own[j] = next(
                (other for other in common if ends[0] == other[0] or ends[1] == other[1]), ends
            )
    return [*own]


def _is_skewed(estimate: Estimate, j: int) -> bool:
    assert estimate.table is not None
    cells = estimate.table.values[:, j]
    return bool((cells > np.nanmin(cells)).mean() < 0.15)


def _by_name(estimate: Estimate) -> np.ndarray:
    return np.array(
        [suggests(name, "exogenous") or suggests(name, "covariate") for name in estimate.names]
    )


def items(estimate: Estimate) -> np.ndarray | None:
    """The mask of the items, if most of the table is answers in a few shared formats."""
    own = formats(estimate)
    counts = Counter(own)
    found = np.array([ends is not None and counts[ends] >= _FEWEST for ends in own])
    found &= ~_by_name(estimate)
    return found if found.sum() >= max(_ITEMS, _MOST * len(found)) else None


def strangers(estimate: Estimate, assignment: np.ndarray, loadings: np.ndarray) -> np.ndarray:
    """The mask of the covariates in clusters: those that are named or answered unlike the rest of
    theirs, and have less in common with it."""
    own, named, found = formats(estimate), _by_name(estimate), np.zeros(len(assignment), bool)
    for c in np.unique(assignment[assignment > 0]):
        members = np.flatnonzero(assignment == c)
        [(usual, count)] = Counter(own[j] for j in members if not named[j]).most_common(1) or [
            (None, 0)
        ]
        if count >= max(3, _MOST * len(members)):
            strengths = np.abs(loadings[c - 1, members])
            unlike = named[members] | [usual is not None and own[j] != usual for j in members]
            found[members] = unlike & (strengths < _WEAKER * np.median(strengths[~unlike]))
    return found
