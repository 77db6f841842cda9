import numpy as np
import pandas as pd

import halfseen as hs
from halfseen.plugin import Simulation

DAG = np.zeros((4, 4), dtype=bool)


DAG[[0, 1, 2], [2, 2, 3]] = True


TRUTH = Simulation(pd.DataFrame(columns=list("abcd")), DAG, np.array([1, 1, 2, 2]), np.eye(4))


def score(metric, found):
    return hs.method("metric", metric).score(found, TRUTH)
