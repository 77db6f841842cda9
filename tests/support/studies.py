from pathlib import Path

import numpy as np
import pandas as pd

import halfseen as hs
from halfseen.plugin import Estimate, Estimator

TESTS = Path(__file__).parents[1]
PC = {"estimator": "pearson", "search": "pc"}
SMALL = {
    "simulators": {"name": "asia", "n": 150},
    "missingness": {"name": "mcar", "vary": {"rate": [0.1, 0.3]}},
    "methods": {"pc": PC | {"vary": {"search": {"alpha": [0.01, 0.2]}}}},
    "metrics": ["tpr", "shd"],
    "replicates": 3,
    "jobs": 1,
}


CALLS = []


class Counted(Estimator):
    name = "counted"
    fails_above: float = 99

    def estimate(self, table, context):
        CALLS.append(np.nansum(table.values))
        if context.rng().random() > self.fails_above:
            raise ZeroDivisionError("no luck")
        return Estimate.of(table, pd.DataFrame(table.values).corr().to_numpy(), table.overlap)


def counted(**options):
    CALLS.clear()
    steps = {"estimator": Counted(**options), "search": "pc"}
    return {"methods": {"a": steps, "b": steps | {"ess": "full"}}}


def study(**changes):
    return hs.study(**SMALL | changes)
