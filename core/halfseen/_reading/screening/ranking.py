"""Which member of a relation was computed from the others.

The relation itself is symmetric: weight is also BMI times height squared. So the evidence is in the
names, the gaps, the last digits, and the shapes that formulas usually have.
"""

from collections.abc import Sequence

import numpy as np

from halfseen._base.names import canonical
from halfseen._reading.screening import rounding
from halfseen._reading.screening.regression import Relation, usable
from halfseen._reading.vocabulary import suggests

_BMI_FACTORS = (1, 703, 10_000)  # kg and m; lb and in; kg and cm
_BMI_RANGE = (12, 60)


def most_derived_first(names: Sequence[str], values: np.ndarray, relation: Relation) -> list[int]:
    """The numbers of the members, whose values with their gaps are the rows of `values`."""
    weights, gaps, product = np.r_[-1, relation.weights], np.isnan(values), relation.product
    values = usable(values, product)
    rest = weights @ (np.log(values) if product else values)
    finest = _finest(values, weights, relation.residuals, product)
    sizes, place = (relation.sizes / relation.sizes.max()).round(6), canonical(names).index

    def evidence(j: int) -> tuple[float, ...]:
        own, inherits = np.delete(weights, j) / -weights[j], _inherits_gaps(gaps, j)
        last = sizes[j], place(names[j])
        if not product:
            return suggests(names[j], "derived"), inherits, _is_total(own), finest[j], *last
        factor, typical = np.exp(np.median(rest) / weights[j]), np.median(values[j])
        known = suggests(names[j], "quotient") or _is_bmi(values, j, own)
        whole = np.allclose(own, own.round(), atol=0.05) and own.round().all()
        share = own.min() < 0 < own.max() and (factor > 50 or 0.01 < typical < 1.2)
        return known, inherits, finest[j], whole, share, suggests(names[j], "derived"), *last

    return sorted(range(len(names)), key=evidence, reverse=True)


def _inherits_gaps(gaps: np.ndarray, j: int) -> bool:
    """Whether j is missing wherever another member is, as a computed column must be."""
    others = np.delete(gaps, j, axis=0).any(axis=0)
    return bool(others.sum() >= 3 and gaps[j, others].all())


def _finest(
    values: np.ndarray, weights: np.ndarray, residuals: np.ndarray, product: bool
) -> np.ndarray:
    """Of the members that the others give to their last digit, those with the finest last digit.

    A column that was computed and then rounded is off by its own rounding alone. A part can be
    had back from it only if the part is coarser.
    """
    units = np.abs(weights)[:, None] / (values if product else 1)
    steps = units * [rounding.half_step(row) for row in values]
    floating = (units * [[rounding.floating(row)] for row in values]).sum(axis=0)
    allowed = steps * (1.05 + 1 / np.sqrt(len(residuals))) + floating
    computable = (np.abs(residuals) <= allowed).mean(axis=1) >= 0.93
    step = np.where(computable, np.median(steps, axis=1), np.inf)
    return np.asarray(computable & (step <= 1.05 * step.min()))


def _is_total(weights: np.ndarray) -> bool:
    """A sum of equal parts, or a weighted mean."""
    least = weights.min()
    return bool(least > 0 and (np.ptp(weights) < 0.02 * least or abs(weights.sum() - 1) < 0.01))


def _is_bmi(values: np.ndarray, j: int, powers: np.ndarray) -> bool:
    """Whether j is one column over the square of another, in the units and range of a BMI."""
    if len(powers) != 2 or not np.allclose(np.sort(powers), [-2, 1], atol=0.15):
        return False
    height, weight = np.delete(values, j, axis=0)[np.argsort(powers)]
    factor, (low, high) = np.median(values[j] * height**2 / weight), _BMI_RANGE
    return bool(np.isclose(factor, _BMI_FACTORS, 0.02).any() and low < np.median(values[j]) < high)
