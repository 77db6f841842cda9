import numpy as np
import pandas as pd

from halfseen._studies.conditions import as_text, varying


def test_a_condition_varies_if_it_has_several_values_or_sometimes_none():
    summary = pd.DataFrame({"n": [9, 9], "rate": [0.1, None], "method": ["a", "b"], "mean": [1, 2]})
    assert varying(summary) == ["rate"]


def test_a_value_is_shown_without_rounding_noise():
    assert [as_text(value) for value in (0.1 + 0.2, 100.0, np.nan)] == ["0.3", "100", ""]
