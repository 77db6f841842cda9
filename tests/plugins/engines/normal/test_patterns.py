import numpy as np
from support.normal_model import holed

from halfseen.plugin import Context
from halfseen_builtins.engines.normal.patterns import Patterns


def test_compact_rows_draw_the_same_cross_products():
    rows = np.c_[np.ones(60), holed(60, 3, 0)]
    rows[:20, 2:] = rows[20:32, 1] = np.nan
    precision = np.linalg.inv(np.eye(4) + 0.5)
    samples = []
    for seed, compact in enumerate((True, False)):
        patterns = Patterns(rows, Context(seed), compact)
        samples.append(np.array([patterns.draw(precision) for _ in range(4000)]))
    error = samples[1].std(axis=0) / np.sqrt(4000) + 1e-9
    expected = patterns.expect(precision)[0]
    for sample in samples:
        assert (np.abs(sample.mean(axis=0) - expected) < 4 * error).all()
    np.testing.assert_allclose(*np.std(samples, axis=1), rtol=0.06, atol=1e-9)
