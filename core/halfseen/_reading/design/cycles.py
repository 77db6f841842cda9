"""The cycles that the columns of one long series share, such as the seasons or the week."""

from dataclasses import replace

import numpy as np
import pandas as pd

from halfseen._data.rows import Rows

_MOST, _FINER = 6, 16  # cycles; frequencies to try, for each that the series can tell apart
_SHORTEST, _TURNS = 36, 2.5  # waves; the least number of times that a cycle comes round
_CHANCE = 1e-3


def with_cycles(rows: Rows, values: np.ndarray) -> Rows:
    """A cycle is a peak in the periodograms of two columns, once each is freed of the trend. One
    column's alone could make no false edge."""
    if rows.waves is None or len(rows.counts) > 1 or len(values) < _SHORTEST or values.shape[1] < 2:
        return rows
    ranks = pd.DataFrame(values[:, :: values.shape[1] // 40 + 1]).rank()
    centred, size = (ranks - ranks.mean()).fillna(0).to_numpy(), int(rows.waves.max()) + 1
    frequencies = np.fft.rfftfreq(min(_FINER * size, max(size, 2**18)))
    bar = (np.log(size / _CHANCE) + 2 * np.log(centred.shape[1])) / 2
    for _ in range(_MOST):
        trend = np.c_[rows.trend, np.ones(len(values))].astype(float)
        series = np.zeros((size, centred.shape[1]))
        series[rows.waves] = centred - trend @ np.linalg.lstsq(trend, centred)[0]
        power = np.abs(np.fft.rfft(series, 2 * len(frequencies) - 2, axis=0)) ** 2
        shared = np.sort(power / _background(power, len(frequencies) / size), axis=1)[:, -2]
        shared[frequencies * size < _TURNS] = 0
        if shared.max() < 1.5 * bar:
            break
        near = np.abs(frequencies - frequencies[shared.argmax()]) * size < 1
        peak = frequencies[near][power[near].sum(axis=1).argmax()]
        rows = replace(rows, cycles=(*rows.cycles, float(1 / peak)))
    return rows


def _background(power: np.ndarray, fineness: float) -> np.ndarray:
    """The mean power around each frequency, by a running median that a peak does not move."""
    step = max(int(2 * fineness), 1)
    around = pd.DataFrame(power[::step]).rolling(21, center=True, min_periods=1).median()
    return np.asarray(around.to_numpy().repeat(step, axis=0)[: len(power)] / np.log(2) + 1e-12)
