"""From the correlations of items to those of their constructs, free of the error of measurement.

With weights w that make a scale's sum its construct plus noise of its own,

    corr(F_a, F_b) = w_a' R w_b

Each draw of R gets its own loadings, so the result's draws hold their uncertainty too.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import canonical, places
from halfseen._base.notes import Note
from halfseen._data import scales as scaling
from halfseen._data.blocks import Blocks
from halfseen._data.design import lag_of
from halfseen._data.estimate import Estimate
from halfseen._data.scales import Items, Scale
from halfseen._inference.scales import factor
from halfseen._inference.variance import posterior_draws
from halfseen.linalg import square, to_correlation

COHERENT = 0.4
"""With a lower omega, the correction for error would be mostly guesswork."""
_WEAK, _MISFIT = 0.2, 0.1  # a loading; the typical correlation that one factor leaves
_FLOOR, _DRAWS = 0.02, 64  # of the eigenvalues


def fitted(estimate: Estimate, name: str, items: list[str]) -> Scale:
    items = canonical(items)
    matrix = among(estimate, items)
    found = factor.loadings(matrix)
    omega = factor.omega(matrix, found) if len(items) > 1 else 1.0
    return Scale(name, tuple(items), tuple(found.round(6).tolist()), omega)


def among(estimate: Estimate, items: list[str] | tuple[str, ...]) -> np.ndarray:
    """The items' correlations, at the level at which they vary."""
    level = (
        estimate.between or estimate if items[0] in estimate.design.constant else estimate.within
    )
    return square(level.unshrunk, level.blocks.first[places(items, level.names)])


def of_constructs(estimate: Estimate, given: Items, rng: np.random.Generator) -> Estimate:
    """Each scale becomes one variable, in the place of its first item."""
    scaling.check(given, estimate.names, estimate.nominal, estimate.left_out, estimate.design)
    scales = tuple(fitted(estimate, name, [*items]) for name, items in given.items())
    notes = [note for scale in scales for note in _doubts(scale, estimate)]
    found = _mapped(estimate, scales, rng)
    if least_variance(estimate, given) < _FLOOR:
        message = (
            "Some constructs can hardly be told apart once their error is allowed for, so the "
            "edges among them are unsafe. Merge the closest scales, or use the broad ones."
        )
        notes.append(Note("constructs-alike", message))
    items = {*scaling.owners(given)}
    kept = [
        note
        for note in estimate.notes
        if not (note.code in ("curved", "u-shaped") and items & {*note.variables})
    ]
    return replace(found, notes=(*kept, *notes))


def least_variance(estimate: Estimate, given: Items) -> float:
    """Of any combination of the constructs. Below 0, no constructs could correlate as they seem
    to."""
    scales = [fitted(estimate, name, [*items]) for name, items in given.items() if len(items) > 1]
    weights = mixing(estimate, scales)
    matrix = weights @ estimate.unshrunk @ weights.T
    np.fill_diagonal(matrix, 1)
    return float(np.linalg.eigvalsh(matrix).min(initial=1))


def mixing(estimate: Estimate, scales: list[Scale]) -> np.ndarray:
    """A row for each scale, with the weights that make its construct of the estimate's columns."""
    weights = np.zeros((len(scales), estimate.blocks.size))
    for row, scale in zip(weights, scales, strict=True):
        own = estimate.blocks.first[places(scale.items, estimate.names)]
        row[own] = factor.weights(np.array(scale.loadings))
    return weights


def _doubts(scale: Scale, estimate: Estimate) -> Iterator[Note]:
    found, name, m = np.array(scale.loadings), scale.name, len(scale.items)
    matrix = among(estimate, scale.items)
    weak = tuple(item for item, value in zip(scale.items, found, strict=True) if abs(value) < _WEAK)
    if scale.omega < COHERENT or m - len(weak) < min(m, 2):
        raise HalfseenError(
            f"The items of the scale {name!r} do not cohere: omega is {scale.omega:.2f}, so they "
            "measure no one thing. Check which items belong in it; `cluster` shows what goes "
            "together."
        )
    left = (matrix - np.outer(found, found))[np.triu_indices(m, 1)]
    rows = square(estimate.sizes, places(scale.items, estimate.names)).mean()
    if weak:
        message = (
            f"The scale {name!r} does not cohere with {listing(weak)}, which hardly count in it."
        )
        yield Note("scale-incoherent", message, (name, *weak))
    elif m > 3 and (left**2).mean() > _MISFIT**2 + 2 / max(rows, 1):
        message = (
            f"The items of the scale {name!r} do not cohere as one construct: they fall into "
            "parts. Its edges are those of a blend. `cluster` shows the parts."
        )
        yield Note("scale-incoherent", message, (name,))
    if scale.reversed:
        message = f"Reversed in the scale {name!r}: {listing(scale.reversed)}."
        yield Note("reversed-items", message, (name, *scale.reversed), "info")


def _mapped(estimate: Estimate, scales: tuple[Scale, ...], rng: np.random.Generator) -> Estimate:
    given = {scale.name: scale.items for scale in scales}
    own, names = scaling.owners(given), scaling.nodes(estimate.names, given)
    node = places((own.get(name, name) for name in estimate.names), names)
    first, members = np.unique(node, return_index=True)[1], np.eye(len(names))[node]
    blocks, alone = Blocks.of(estimate.blocks.widths[first]), members.sum(axis=0) == 1
    draws = _corrected(_draws(estimate, rng), estimate, scales, first)
    matrix = _corrected(estimate.unshrunk, estimate, scales, first)
    spread = np.arctanh(draws.clip(-1 + 1e-9, 1 - 1e-9)).var(axis=0, ddof=1)
    sizes = blocks.means(np.minimum(1 / np.maximum(spread, 1e-12), estimate.information))
    sizes = np.where(np.outer(alone, alone), square(estimate.sizes, first), sizes)
    untestable = members.T @ ~estimate.untestable @ members == 0
    lone = {estimate.names[j]: names[k] for k, j in enumerate(first) if alone[k]}
    labels = [
        names[k] + estimate.labels[c].removeprefix(estimate.names[first[k]])
        for k, c in zip(blocks.owners, estimate.blocks.columns(first), strict=True)
    ]
    asked = {own.get(name, name) for name in estimate.names if name not in estimate.subgroup_only}
    return replace(
        estimate,
        names=tuple(names),
        labels=tuple(labels),
        blocks=blocks,
        correlations=matrix,
        draws=draws,
        draws_kind="posterior",
        shrinkage=0.0,
        sizes=np.where(untestable, 0.0, sizes),
        untestable=untestable,
        subgroup_only=tuple(sorted({*names} - asked)),
        left_out=tuple(name for name in estimate.left_out if name not in names),
        recorded=tuple(lone[name] for name in estimate.recorded if name in lone),
        curvature={lone[name]: share for name, share in estimate.curvature.items() if name in lone},
        turning=tuple((lone[x], lone[y], s) for x, y, s in estimate.turning if {x, y} <= {*lone}),
        design=scaling.design_of(estimate.design, given),
        between=estimate.between and _mapped(estimate.between, scales, rng),
        scales=scales,
        table=None,
    )


def _draws(estimate: Estimate, rng: np.random.Generator) -> np.ndarray:
    """The posterior's, or else the correlations of as many normal rows as a pair is worth."""
    if (draws := posterior_draws(estimate)) is not None:
        return draws
    root, q = np.linalg.cholesky(estimate.correlations), estimate.blocks.size
    testable = np.triu(~estimate.untestable, 1)
    rows = max(float(estimate.sizes[testable].mean()) if testable.any() else 0, 4)
    degrees, drawn = np.maximum(rows - np.arange(q), 1), np.empty((_DRAWS, q, q))
    for draw in drawn:
        lower = root @ (
            np.tril(rng.standard_normal((q, q)), -1) + np.diag(rng.chisquare(degrees) ** 0.5)
        )
        draw[:] = to_correlation(lower @ lower.T)
    return drawn


def _corrected(
    matrices: np.ndarray, estimate: Estimate, scales: tuple[Scale, ...], first: np.ndarray
) -> np.ndarray:
    """`first` has the number of each node's first variable."""
    columns, number = estimate.blocks.columns(first), {n: j for j, n in enumerate(estimate.names)}
    weights = np.zeros((*matrices.shape[:-2], len(columns), estimate.blocks.size))
    weights[..., range(len(columns)), columns] = 1
    for scale in (scale for scale in scales if len(scale.items) > 1):
        for items in (scale.items, [*map(lag_of, scale.items)]):
            if items[0] in number:
                own = estimate.blocks.first[[number[item] for item in items]]
                found = factor.loadings(square(matrices, own), np.array(scale.loadings))
                weights[..., columns.searchsorted(own.min()), own] = factor.weights(found)
    corrected = weights @ matrices @ weights.mT
    corrected[..., range(len(columns)), range(len(columns))] = 1
    values, vectors = np.linalg.eigh(corrected)
    floor = min(_FLOOR, np.linalg.eigvalsh(square(estimate.correlations, columns))[0])
    return to_correlation(vectors * np.maximum(values, floor)[..., None, :] @ vectors.mT)
