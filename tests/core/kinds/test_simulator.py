import numpy as np
from support.careless import GAPPY, ROWS, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import Simulation, Simulator


@wrong_outputs(
    {
        "nothing": (None, "NoneType, not Simulation"),
        "a frame": (ROWS, "DataFrame, not Simulation"),
        "an array as data": (Simulation(ROWS.to_numpy()), "ndarray, not DataFrame"),
        "one name twice": (Simulation(ROWS[["a", "a"]]), "one name"),
        "a small dag": (Simulation(ROWS, dag=np.zeros((3, 3), bool)), "`dag`"),
        "a cycle": (Simulation(ROWS, dag=~np.eye(4, dtype=bool)), "cycle"),
        "too few clusters": (Simulation(ROWS, clusters=np.ones(3, int)), "`clusters`"),
        "a row of correlations": (Simulation(ROWS, correlations=np.ones(4)), "`correlations`"),
        "lists of members": (Simulation(ROWS, clusters=[[0, 1, 2], [3]]), "`clusters`"),
        "covariances": (Simulation(ROWS, correlations=ROWS.cov().to_numpy()), "`correlations`"),
        "another complete table": (Simulation(GAPPY, complete=ROWS[["a", "b"]]), "`complete`"),
        "an unknown recorded column": (Simulation(ROWS, recorded=("z",)), "`recorded`"),
        "an array as complete": (Simulation(GAPPY, complete=ROWS.to_numpy()), "`complete`"),
    }
)
def test_a_wrong_simulation_names_the_simulator(output, fault):
    with blamed("simulator", fault):
        hs.simulate(careless(Simulator, "simulate", lambda _: output))
