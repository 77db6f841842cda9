from itertools import product

import numpy as np
import pytest
from support.fci import D_SEP, all_queries, model, run, with_hidden

from halfseen import graphs
from halfseen.graphs import ARROW, CIRCLE, TAIL
from halfseen_builtins.engines.constraint.pag_rules import orient


@pytest.mark.parametrize(
    "truth",
    [
        "a>c b>c c>d",
        "a>b b=c d>c",
        "a>b b>c a=d b=d c=d",
        "a>b c>b d>a d>c d>b",  # rule 3
        "a>b b=c b>d c>d",  # rule 4, with a tail
        "a>b b=c b>d c=d",  # rule 4, with a collider
        "a>b a>c b>d c>d",  # rule 9
        "a>b a>c a>d b>c b>d b>e c>e d>e",  # rule 10
        "a>b a>c b>d c>d a>d e>b",
        D_SEP,
    ],
)
def test_a_circle_is_left_only_where_equivalent_graphs_differ(truth):
    dag, p = model(truth)
    found, batches = run(dag, p).marks, all_queries(p)
    wanted = [graphs.d_separation(dag)(queries) for queries in batches]
    edges, members = np.argwhere(np.triu(found)), []
    for kinds in map(np.array, product(range(3), repeat=len(edges))):
        directed = np.zeros((p, p), dtype=bool)
        directed[*edges[kinds == 0].T] = directed[*edges[kinds == 1].T[::-1]] = True
        causes, marks = graphs.ancestors(directed), np.where(directed.T, TAIL, ARROW) * (found > 0)
        if causes[marks.T == ARROW].any():
            continue
        test = graphs.d_separation(with_hidden(directed, edges[kinds == 2]))
        if all(map(np.array_equal, map(test, batches), wanted)):
            members.append(marks)
    agreed = np.min(members, axis=0) == np.max(members, axis=0)
    assert np.array_equal(found, np.where(agreed, members[0], CIRCLE))


def test_rfci_tests_a_discriminating_path_before_it_uses_it():
    dag, p = model("a>b b=c b>d c>d a>e a>f e>d f>d")
    truth = graphs.d_separation(dag)

    def test(queries):  # b - c falls to e and f, which are neighbours of neither
        return truth(queries) + [[x, y, *sorted(s)] == [1, 2, 4, 5] for x, y, *s in queries]

    assert run(dag, p, mode="rfci").marks[1, 2]
    assert run(dag, p, test=test, mode="rfci").separations.of(1, 2) == (4, 5)


def test_rule_eight_follows_a_chain_of_causes():
    marks = np.array([[0, ARROW, ARROW], [TAIL, 0, ARROW], [CIRCLE, TAIL, 0]], dtype=np.int8)
    assert not list(orient(marks, np.zeros((3, 3), dtype=bool), None))
    assert marks[2, 0] == TAIL
