import numpy as np
from support.careless import CHAIN, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import CITest, per_query


def discover(batch):
    return hs.discover(CHAIN, search="pc", test=careless(CITest, "bind", lambda *_: batch))


@wrong_outputs(
    {
        "no function": (None, "not a function"),
        "nothing": (lambda queries: None, "one p-value for each"),
        "one number": (lambda queries: 0.5, "one p-value for each"),
        "a column": (lambda queries: np.zeros((len(queries), 1)), "one p-value for each"),
        "text": (lambda queries: ["0.5"] * len(queries), "one p-value for each"),
        "above 1": (lambda queries: np.full(len(queries), 1.5), "between 0 and 1"),
        "below 0": (lambda queries: np.full(len(queries), -0.1), "between 0 and 1"),
        "infinite": (lambda queries: np.full(len(queries), np.inf), "between 0 and 1"),
        "ragged": (lambda queries: [0.5, [0.5, 0.5]], "one p-value for each"),
        "nothing for each query": (per_query(lambda x, y, given: None), "one p-value for each"),
        "a statistic beside each": (
            per_query(lambda x, y, given: (2.0, 0.5)),
            "one p-value for each",
        ),
    }
)
def test_wrong_p_values_name_the_test(output, fault):
    with blamed("test", fault):
        discover(output)


def test_nan_is_allowed_and_means_untestable():
    graph = discover(lambda queries: np.full(len(queries), np.nan))
    assert graph.untestable[0, 1]
