"""From a relation among some columns to the formula of one of them, in round numbers."""

from collections.abc import Container, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import numpy as np

from halfseen._base.names import canonical, places
from halfseen._data.formula import Formula
from halfseen._reading.screening import rounding
from halfseen._reading.screening.ranking import most_derived_first
from halfseen._reading.screening.regression import Relation, relate, usable

_FEW_MEMBERS = 6  # so many may hold two formulas, and every subset of them can be tried
_DENOMINATOR = {True: 4, False: 12}  # the largest in a simple exponent, and in a simple weight


class Derived(NamedTuple):
    """Column `name` follows `formula` up to rounding, except in `misfits` rows.

    `simple` says that the weights are small fractions. `noise` is the typical residual, as a share
    of the column's standard deviation.
    """

    name: str
    formula: Formula
    misfits: int
    simple: bool
    noise: float


def derive(names: Sequence[str], values: np.ndarray, kept: Container[str]) -> Derived | None:
    """The most plausible formula among these columns, which are the rows of `values`.

    Over a narrow range a sum and a product look alike, so both are tried. Two formulas of the same
    parts, such as BMI and body surface, blend into one with odd weights, so subsets are tried too.
    """
    whole = _both_forms(names, values, kept)
    found = list(whole)
    if whole and len(names) <= _FEW_MEMBERS and not any(one.simple for one in whole):
        for size in range(3, len(names)):
            for some in combinations(range(len(names)), size):
                found += _both_forms([names[j] for j in some], values[list(some)], kept)
    return min(found, key=_complexity, default=None)


def _complexity(one: Derived) -> tuple[int, bool, float]:
    return len(one.formula.parts), not one.simple, one.noise * (1 + one.misfits) ** 0.25


def _both_forms(names: Sequence[str], values: np.ndarray, kept: Container[str]) -> list[Derived]:
    found = []
    for product in (False, True):
        relation = relate(values, product)
        if relation is None or not relation.rounded or len(relation.members) < len(names) - 1:
            continue
        one = _chosen(names, values, relation, kept)
        if one is not None and one.simple:  # round numbers show the last digits more sharply
            sharper = replace(relation, residuals=_residuals(one, names, values, relation))
            one = _chosen(names, values, sharper, kept) or one
        if one is not None and (one.simple or relation.near):
            found.append(one)
    return found


def _chosen(
    names: Sequence[str], values: np.ndarray, relation: Relation, kept: Container[str]
) -> Derived | None:
    ranked = most_derived_first(names, values, relation)
    if relation.exact and not relation.product:  # one must go, or no model can be fitted
        ranked.sort(key=lambda j: names[j] in kept)
    return stated(names, values, relation.weights.tolist(), relation.product, ranked[0])


def _residuals(
    one: Derived, names: Sequence[str], values: np.ndarray, relation: Relation
) -> np.ndarray:
    """What a formula leaves, in the cases and the units of the relation's own residuals."""
    values, j = usable(values, relation.product), names.index(one.name)
    expected = one.formula.evaluate(values[places(one.formula.parts, names)].T)
    left = np.log(values[j] / expected) if relation.product else values[j] - expected
    return np.asarray(left * np.r_[-1, relation.weights][j])


def stated(
    names: Sequence[str], values: np.ndarray, fitted: Sequence[float], product: bool, j: int
) -> Derived | None:
    """The formula of member j, if it holds in all rows, even those that a fit could not use.

    `fitted` are the weights with which the others give member 0.
    """
    values = values[:, ~np.isnan(values).any(axis=0)]
    order = places(canonical(set(names) - {names[j]}), names)
    weights = np.r_[-1, fitted]
    errors = np.array([rounding.error(row) for row in values])
    weights, constant, simple = _in_round_numbers(
        values[[j, *order]], errors[[j, *order]], weights[order] / -weights[j], product
    )
    parts = tuple(names[i] for i in order)
    formula = Formula(parts, tuple(weights.tolist()), constant, product)
    expected = formula.evaluate(values[order].T)
    slopes = np.abs(weights)[:, None]
    if product:
        slopes = slopes * np.nan_to_num(np.abs(expected / values[order]))
    defined = ~np.isnan(expected)
    errors = np.vstack([errors[j], slopes * errors[order]])[:, defined]
    target, residuals = values[j, defined], (values[j] - expected)[defined]
    fits = rounding.agreeing(residuals, errors)
    if not (fits.all() or rounding.explains(residuals, errors, target)):
        return None
    noise = float(np.abs(residuals[fits]).mean() / target[fits].std())
    return Derived(names[j], formula, int(np.count_nonzero(~fits)), simple, noise)


def _in_round_numbers(
    values: np.ndarray, errors: np.ndarray, fitted: np.ndarray, product: bool
) -> tuple[np.ndarray, float, bool]:
    """The roundest weights and constant that fit row 0 about as well as the fitted ones, and
    whether those weights are simple."""
    if product:
        positive = (values > 0).all(axis=0)
        values, errors = np.log(values[:, positive]), (errors / values)[:, positive]
    rest = values[0] - fitted @ values[1:]
    errors = np.abs(np.r_[1, fitted])[:, None] * errors
    fits = rounding.agreeing(rest - np.median(rest), errors)
    fits |= not fits.any()
    values, trust = values[:, fits], errors[:, fits].sum(axis=0) ** -2.0
    least = 1e-7 * (1 if product else values[0].std())

    def centre_and_spread(weights: np.ndarray) -> tuple[float, float]:
        rest = values[0] - weights @ values[1:]
        centre = np.average(rest, weights=trust)
        return float(centre), float(np.sqrt(np.average((rest - centre) ** 2, weights=trust)))

    largest = max(_DENOMINATOR[product], len(fitted))
    fractions = [[Fraction(w).limit_denominator(d) for w in fitted] for d in (1, 2, largest)]
    decimals = [[_significant(w, digits) for w in fitted] for digits in (1, 2, 3, 4)]
    bar = centre_and_spread(fitted)[1] * (1.1 + 2 * len(values) / len(trust)) + least
    tried = np.array([*fractions, *decimals, fitted], dtype=float)
    best = next(k for k, w in enumerate(tried) if w.all() and centre_and_spread(w)[1] <= bar)
    centre, spread = centre_and_spread(tried[best])
    margin = 4 * spread * np.sqrt(trust @ trust) / trust.sum() + spread / 10 + least
    constant = float(np.exp(centre)) if product else centre
    rounder = (0.0, *(_significant(constant, digits) for digits in range(1, 13)))
    margin *= constant if product else 1
    constant = next((c for c in rounder if abs(c - constant) <= margin), constant)
    return tried[best], constant, best < len(fractions)


def _significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
