"""Comparing two samplers, in Monte Carlo (MC) standard errors of the worst entry."""

from collections.abc import Iterator

import numpy as np

from halfseen_oracle.check import Measure, Values, gap

_BATCHES = 20
_NOISIEST = 4  # times R's MC variance; without a cap, a sampler could pass by being noisy


def sampling_gaps(what: str, draws: np.ndarray, answer: Values) -> Iterator[Measure]:
    """Set the rows of `draws` beside R's, which `summarise` has reduced to batches."""
    for moment, values in (("mean", draws), ("variance", (draws - draws.mean(axis=0)) ** 2)):
        ours = np.array([batch.mean(axis=0) for batch in np.array_split(values, _BATCHES)])
        theirs = answer[moment]
        noise = theirs.var(axis=0, ddof=1)
        error = np.sqrt((np.fmin(ours.var(axis=0, ddof=1), _NOISIEST * noise) + noise) / _BATCHES)
        worst = gap((ours - theirs).mean(axis=0) / error, np.zeros(len(error)))
        yield Measure(f"{moment} of {what}, in MC errors", worst, 5)
