import pandas as pd
import pytest
from support.edges import model

import halfseen as hs


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ([("a", "b"), ("b", "c"), ("c", "a")], "cycle"),
        ([("a", "b"), ("b", "a")], "joined twice"),
        ([("a", "b", "undirect")], "Did you mean 'undirected'"),
        ([("a", "z")], "Unknown variable"),
        (["ab"], "source, target"),
        (None, "source, target"),
        (pd.DataFrame({"from": ["a"], "to": ["b"]}), "'source' and 'target'"),
    ],
)
def test_bad_edges_are_refused(edges, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.Graph.from_edges(edges, model())
