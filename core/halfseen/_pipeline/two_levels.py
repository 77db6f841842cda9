"""One estimate, and one graph, from those within groups and between them.

A pair of columns that vary is judged within groups. A pair with a column that is constant in them
can only be judged between groups, on one row for each.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from halfseen._base.names import places
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._inference.merging import merged
from halfseen._results.graph import Graph
from halfseen.graphs import Constraints
from halfseen.linalg import square

_MOST = 0.95  # a canonical correlation of the constant columns with the others


def by_variable(between: Estimate, groups: Table, table: Table) -> Estimate:
    """The estimate of `groups`, with the shares of a nominal variable's levels as one variable."""
    flat = np.ptp(np.nan_to_num(groups.values - np.nanmean(groups.values, axis=0)), axis=0) == 0
    owners = table.blocks.owners[groups.blocks.first]
    starts = np.flatnonzero(np.r_[True, np.diff(owners) > 0])

    def reduced(how: np.ufunc, pairs: np.ndarray) -> np.ndarray:
        return np.asarray(how.reduceat(how.reduceat(pairs, starts), starts, axis=1))

    untestable = reduced(np.minimum, between.untestable | flat | flat[:, None])
    np.fill_diagonal(untestable, False)
    sizes = np.where(untestable, 0, reduced(np.maximum, between.sizes))
    found = replace(between, names=table.names, blocks=table.blocks, sizes=sizes)
    return replace(
        found, untestable=untestable, table=groups if groups.names == table.names else None
    )


def joined(within: Estimate | None, between: Estimate, table: Table) -> Estimate:
    """A constant column's correlation with a varying one is that over all rows: the one between
    groups, times the square root of the share of the variance that lies in the groups' means."""
    design = table.design.without_rows()
    if within is None:
        return replace(between, n=table.n, design=design, between=between)
    wide = table.with_lags()
    present = places([design.lagged.get(name, name) for name in wide.names], between.names)
    own = between.blocks.columns(present)
    inner = wide.blocks.columns(varying := places(within.names, wide.names))
    icc = np.array([design.icc.get(between.names[j], 1.0) for j in present])
    share = np.sqrt(icc + (1 - icc) * design.groups / table.n)[wide.blocks.owners]

    def matrix(of_between: np.ndarray, of_within: np.ndarray) -> np.ndarray:
        whole = square(of_between, own) * np.outer(share, share)
        whole[..., inner[:, None], inner] = of_within
        return _positive(whole, inner)

    pairs = {}
    for field in ("sizes", "untestable"):
        pairs[field] = square(getattr(between, field), present).copy()
        pairs[field][np.ix_(varying, varying)] = getattr(within, field)
    draws = None
    if within.draws is not None and between.draws is not None:
        draws = matrix(
            np.resize(between.draws, (len(within.draws), *between.draws.shape[1:])), within.draws
        )
    return replace(
        within,
        names=wide.names,
        correlations=matrix(between.correlations, within.correlations),
        blocks=wide.blocks,
        labels=tuple(label for column in wide.columns for label in column.labels),
        draws=draws,
        draws_kind=None if draws is None else within.draws_kind,
        notes=(*within.notes, *(note for note in between.notes if note.code == "not-converged")),
        subgroup_only=tuple(sorted({*within.subgroup_only, *between.subgroup_only})),
        recorded=(*within.recorded, *between.recorded),
        design=design,
        between=between,
        table=None,
        sizes=pairs["sizes"],
        untestable=pairs["untestable"],
    )


def _positive(matrices: np.ndarray, inner: np.ndarray) -> np.ndarray:
    """The levels' correlations need not fit one matrix. Then those across them are shrunk."""
    outer = np.setdiff1d(np.arange(matrices.shape[-1]), inner)
    cross = matrices[..., inner[:, None], outer]
    explained = cross.mT @ np.linalg.solve(square(matrices, inner), cross)
    largest = np.linalg.eigvals(np.linalg.solve(square(matrices, outer), explained)).real.max(-1)
    cross = cross * (_MOST / np.sqrt(np.maximum(largest, _MOST**2)))[..., None, None]
    matrices[..., inner[:, None], outer], matrices[..., outer[:, None], inner] = cross, cross.mT
    return matrices


def searched(
    search: Callable[[Estimate, Constraints], Graph], estimate: Estimate, known: Constraints
) -> Graph:
    if (between := estimate.between) is None:
        return search(estimate, known)
    if set(estimate.names) <= estimate.design.constant.keys():
        return search(between, known)
    within, graphs = estimate.within, []
    for part in (within, between):
        own = places(part.names, estimate.names)
        graphs.append(search(part, known.select(own)) if len(own) > 1 else None)
    assert graphs[1] is not None
    return merged(graphs[0], graphs[1], estimate.names, estimate.design.of_groups(estimate.names))
