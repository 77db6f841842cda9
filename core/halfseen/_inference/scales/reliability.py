"""How well each cluster would serve as a scale."""

import numpy as np
import pandas as pd

from halfseen._base.names import canonical, places
from halfseen._data.estimate import Estimate
from halfseen._data.scales import Scale
from halfseen._inference.scales import factor
from halfseen._inference.scales.constructs import among, fitted, mixing
from halfseen._inference.scales.naming import names_of

_GAIN = 0.002  # in omega; less is rounding
_SECOND = 0.3  # a loading on a second construct, beside the item's own


def clusters_as_scales(estimate: Estimate, assignment: np.ndarray) -> dict[int, Scale]:
    """By its number, each cluster that has two items or more. A variable that cannot be an item,
    or that lies at another level of the groups than most, is left out."""
    names, design, found = np.array(estimate.names, object), estimate.design, {}
    usable = ~np.isin(names, [*estimate.nominal, *design.censored])
    constant = design.of_groups(estimate.names)
    for c in np.unique(assignment[assignment > 0]).tolist():
        own = (assignment == c) & usable
        own &= constant == (2 * constant[own].sum() > own.sum())
        if own.sum() > 1:
            found[c] = fitted(estimate, "", names[own].tolist())
    ranked = [
        [s.items[k] for k in np.argsort(np.negative(s.loadings), kind="stable")]
        for s in found.values()
    ]
    named = names_of(ranked, [*estimate.names, *estimate.left_out])
    return {
        c: Scale(name, s.items, s.loadings, s.omega)
        for (c, s), name in zip(found.items(), named, strict=True)
    }


def reliability(estimate: Estimate, assignment: np.ndarray) -> pd.DataFrame:
    """See `Partition.reliability`."""
    scales = clusters_as_scales(estimate, assignment)
    rows = {
        c: (
            s.name,
            len(s.items),
            s.omega,
            factor.alpha(matrix, np.array(s.loadings)),
            _weakening(s, matrix),
            two,
        )
        for (c, s), two in zip(scales.items(), _on_two(estimate, [*scales.values()]), strict=True)
        for matrix in [among(estimate, s.items)]
    }
    index = pd.Index(np.unique(assignment[assignment > 0]), name="cluster")
    none = ("", 0, np.nan, np.nan, (), ())
    columns = ["name", "items", "omega", "alpha", "weakening", "cross_loading"]
    return pd.DataFrame([rows.get(c, none) for c in index], index, columns)


def _weakening(scale: Scale, matrix: np.ndarray) -> tuple[str, ...]:
    """The items without which the sum of the rest would be more reliable."""
    found = np.array(scale.loadings)
    noise, signs = 1 - found**2, np.where(found < 0, -1, 1)
    shared = signs * (matrix @ signs)
    without = 1 - (noise.sum() - noise) / np.maximum(shared.sum() - 2 * shared + 1, 1e-9)
    chosen = np.flatnonzero(without > scale.omega + _GAIN) if len(found) > 2 else ()
    return tuple(scale.items[k] for k in chosen)


def _on_two(estimate: Estimate, scales: list[Scale]) -> list[tuple[str, ...]]:
    """The items that another construct explains too, once their own is held fixed."""
    own = [estimate.blocks.first[places(scale.items, estimate.names)] for scale in scales]
    weights = mixing(estimate, scales)
    with_items = weights @ estimate.unshrunk
    between, found = (with_items @ weights.T).clip(-0.9, 0.9), []
    for k, (columns, scale) in enumerate(zip(own, scales, strict=True)):
        r = between[:, [k]]
        second = np.delete((with_items[:, columns] - r * scale.loadings) / (1 - r**2), k, axis=0)
        clear = np.abs(second).max(axis=0, initial=0) >= _SECOND
        found.append(tuple(canonical(np.array(scale.items, object)[clear])))
    return found
