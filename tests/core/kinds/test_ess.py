import numpy as np
from support.careless import CHAIN, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import ESS


@wrong_outputs(
    {
        "no function": (80, "not a function"),
        "nothing": (lambda queries: None, "one sample size for each"),
        "one number": (lambda queries: 80, "one sample size for each"),
        "more than the rows": (lambda queries: np.full(len(queries), 81), "between 0 and 80"),
        "negative": (lambda queries: np.full(len(queries), -1.0), "between 0 and 80"),
    }
)
def test_wrong_sizes_name_the_method(output, fault):
    with blamed("ess", fault):
        hs.discover(CHAIN, search="pc", ess=careless(ESS, "bind", lambda _: output))
