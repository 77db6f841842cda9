import re

import numpy as np
import pandas as pd
import pytest
from support.careless import careless

import halfseen as hs
from halfseen.plugin import Metric


def scored(output):
    metric = careless(Metric, "score", lambda *_: output, scores="estimate")
    methods = {"pearson": {"estimator": "pearson"}}
    return hs.study(
        simulators={"name": "asia", "n": 60},
        methods=methods,
        metrics=[metric, "correlation-error"],
        replicates=1,
        jobs=1,
    ).table.iloc[0]


@pytest.mark.parametrize("output", [None, "0.5", (1, 2), np.ones(1), {"f1": 1}, 1j])
def test_a_wrong_score_is_recorded_with_the_name_of_the_metric(output):
    row = scored(output)
    assert pd.isna(row["value"])
    assert re.match(r"The metric 'careless' returned .*not a number", row["error"])


@pytest.mark.parametrize("output", [np.float32(0.5), np.int8(2), np.True_])
def test_any_real_number_or_bool_is_a_score(output):
    assert scored(output)["value"] == output
