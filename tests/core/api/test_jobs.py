import pandas as pd

import halfseen as hs


def test_two_steps_equal_one(chain_frame):
    at_once, in_steps = (
        hs.discover(chain_frame, seed=3),
        hs.discover(hs.correlate(chain_frame, seed=3), seed=3),
    )
    pd.testing.assert_frame_equal(at_once.edges, in_steps.edges)
