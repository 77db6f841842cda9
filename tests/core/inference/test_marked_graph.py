import pytest
from support.edges import model

import halfseen as hs


def test_a_mistyped_name_gets_a_suggestion():
    graph = hs.Graph.from_edges([], model(names=["income", *"bcdef"]))
    with pytest.raises(hs.HalfseenError, match="Did you mean 'income'"):
        graph.explain("incom", "b")
