import numpy as np
import pytest
from support.pc import codes, run

import halfseen as hs
from halfseen import graphs
from halfseen.plugin import Constraints, Context, SearchInput
from halfseen_builtins.searches.pc import PC


@pytest.mark.parametrize("children", [True, False])
def test_a_hub_is_bounded_and_reported(children):
    star = np.zeros((25, 25), dtype=bool)
    star[0, 1:] = True
    dag = star if children else star.T
    graph = run(graphs.d_separation(dag), 25, subsets=256)
    assert np.array_equal(graph.pdag, graphs.essential(dag))
    assert graph.diagnostics["tests"] < 30_000
    assert ["a", "b"] in graph.diagnostics["bounded"]
    assert codes(graph) == {"search-bounded"}


def test_batches_are_bounded_and_a_stop_is_heard():
    from concurrent.futures import CancelledError

    context, lengths = Context(), []

    def test(queries):
        lengths.append(len(queries))
        context._stop.set()
        return np.ones(len(queries))

    given = SearchInput(hs.Estimate.from_matrix(np.eye(400), 50), Constraints.none(400), test)
    with pytest.raises(CancelledError):
        PC().search(given, context)
    assert lengths == [2**14]
