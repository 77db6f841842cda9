"""Many plausible graphs call for many adjustment sets, but give only a few different answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from halfseen._inference.adjustment import Adjustment

_COVERED = 0.9  # the share of the plausible graphs that the answers must speak for
_ALIKE = 0.02  # standard deviations, however narrow the interval
_SMALL = 0.2  # standard deviations


class Answer(NamedTuple):
    """An effect with its interval, and the share of the plausible graphs that agree."""

    effect: float
    lower: float
    upper: float
    adjustment: Adjustment
    share: float


def distinct_answers(
    own: Sequence[Adjustment],
    shares: Mapping[Adjustment, float],
    numbers: Callable[[Adjustment], tuple[float, ...]],
) -> list[Answer]:
    """The best graph's `own` sets, then as many others as are needed. `numbers` gives a set's
    effect and interval.

    A graph agrees with the nearest answer whose interval holds its own effect. No graph with a
    path agrees that there is none.
    """
    sets = list(dict.fromkeys([*own, *shares]))
    weights = np.array([shares.get(given, 0.0) for given in sets])
    effect, lower, upper = np.array([numbers(given) for given in sets]).T
    distance = np.abs(effect[:, None] - effect)  # [answer, graph]
    agrees = distance <= np.maximum((upper - lower) / 2, _ALIKE)[:, None]
    agrees[[given is None for given in sets]] = False
    agrees |= np.outer(np.isnan(effect), np.isnan(effect)) | np.eye(len(sets), dtype=bool)
    kept = [sets.index(given) for given in own]
    while (left := weights * ~agrees[kept].any(axis=0)).sum() > 1 - _COVERED:
        kept.append(int(np.argmax((agrees @ left + left) * (left > 0))))
    distance = np.where(agrees, np.nan_to_num(distance) - np.eye(len(sets)), np.inf)[kept]
    totals = np.bincount(distance.argmin(axis=0), weights - left, len(kept))
    return [Answer(effect[k], lower[k], upper[k], sets[k], totals[t]) for t, k in enumerate(kept)]


def with_missed_edge(answers: list[Answer], missed: Answer) -> list[Answer]:
    """A search needs more evidence for an edge than a planned comparison does, so the lack of a
    path is no proof. The first answer, which is 0, takes the interval of what a `missed` edge would
    give. That is an answer of its own unless it is both near 0 and small."""
    if np.isnan(missed.effect) or np.isnan(answers[0].effect):
        return answers
    if missed.lower <= 0 <= missed.upper and max(-missed.lower, missed.upper) < _SMALL:
        return [answers[0]._replace(lower=missed.lower, upper=missed.upper), *answers[1:]]
    given = any(other.lower <= missed.effect <= other.upper for other in answers[1:])
    return answers if given else [*answers, missed]
