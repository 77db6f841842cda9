import numpy as np
import pandas as pd
from support.careless import CHAIN, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import Dissimilarity


@wrong_outputs(
    {
        "nothing": (lambda r: None, "NoneType, not ndarray"),
        "a frame": (lambda r: pd.DataFrame(1 - r), "DataFrame, not ndarray"),
        "condensed": (lambda r: (1 - r)[np.triu_indices(4, 1)], "not symmetric"),
        "one triangle": (lambda r: np.triu(1 - r), "not symmetric"),
        "negative": (lambda r: r - 1, "0 or more"),
        "similarities": (lambda r: r, "zero diagonal"),
        "infinite": (lambda r: np.where(r < 1, np.inf, 0), "finite"),
        "NaN throughout": (lambda r: r * np.nan, "NaN"),
    }
)
def test_a_wrong_matrix_names_the_dissimilarity(output, fault):
    with blamed("dissimilarity", fault):
        hs.cluster(
            CHAIN,
            k=2,
            clustering="hierarchical",
            dissimilarity=careless(Dissimilarity, "measure", output),
        )
