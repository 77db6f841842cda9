from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfseen as hs
from halfseen import graphs
from halfseen.graphs import ARROW, CIRCLE, TAIL
from halfseen.plugin import Constraints, Context, SearchInput
from halfseen_builtins.engines.constraint.pag_rules import orient
from halfseen_builtins.searches.fci import FCI

seeds = st.integers(0, 10**6).map(np.random.default_rng)
rules = st.sampled_from(["standard", "conservative", "majority", "max-p"])
modes = st.sampled_from(["full", "rfci"])


def with_hidden(directed, confounded):
    """A DAG on the observed variables and then one hidden parent for each confounded pair."""
    dag = np.pad(directed, (0, len(confounded)))
    for k, pair in enumerate(confounded):
        dag[len(directed) + k, list(pair)] = True
    return dag


def model(text):
    """From edges such as "a>b b=c", where = is a hidden common cause."""
    edges = [(ord(a) - 97, link, ord(b) - 97) for a, link, b in text.split()]
    directed = np.zeros((ord(max(text)) - 96,) * 2, dtype=bool)
    for a, link, b in edges:
        directed[a, b] |= link == ">"
    return with_hidden(directed, [(a, b) for a, link, b in edges if link == "="]), len(directed)


D_SEP = "c>b c>d b>e d>a a=b d=e"  # only b, c and d together separate a from e


def random_model(rng, p):
    """Half of the models hold a pair that no set of neighbours separates."""
    directed = np.triu(rng.random((p, p)) < 0.25, 1)
    confounded = [rng.choice(p, 2, replace=False) for _ in range(rng.integers(4))]
    if rng.random() < 0.5:
        z, u, v, x, y = np.sort(rng.choice(p, 5, replace=False))
        directed &= rng.random((p, p)) < 0.4
        directed[[z, z, u, v], [u, v, y, x]] = True
        confounded = [*confounded[:1], (u, x), (v, y)]
    order = rng.permutation(p)
    return with_hidden(
        directed[np.ix_(order, order)], [np.argsort(order)[[*c]] for c in confounded]
    )


def run(dag, p, known=None, test=None, **options):
    estimate = hs.Estimate.from_matrix(np.eye(p), 100, [chr(97 + j) for j in range(p)])
    given = SearchInput(estimate, known or Constraints.none(p), test or graphs.d_separation(dag))
    return FCI(**options).search(given, Context())


def text(graph):
    left, right = {CIRCLE: "o", ARROW: "<", TAIL: "-"}, {CIRCLE: "o", ARROW: ">", TAIL: "-"}
    return " ".join(
        graph.names[i] + left[graph.marks[j, i]] + right[graph.marks[i, j]] + graph.names[j]
        for i, j in np.argwhere(np.triu(graph.marks))
    )


def all_queries(p):
    return [
        np.array(
            [
                (x, y, *rest)
                for x, y in combinations(range(p), 2)
                for rest in combinations([v for v in range(p) if v not in (x, y)], size)
            ]
        )
        for size in range(p - 1)
    ]


@settings(max_examples=150)
@given(seeds, rules, modes, st.booleans())
def test_every_mark_agrees_with_ancestry(rng, rule, mode, informed):
    dag, known = random_model(rng, 8), Constraints.none(8)
    causes = graphs.ancestors(dag)[:8, :8]
    if informed:
        known.banned[:] = ~causes & (rng.random((8, 8)) < 0.2)
        known.required[:] = dag[:8, :8] & (rng.random((8, 8)) < 0.2)
    graph = run(dag, 8, known, colliders=rule, mode=mode)
    assert causes[graph.marks.T == TAIL].all()
    assert not causes[graph.marks.T == ARROW].any()
    assert not graph.notes


@given(seeds)
def test_an_edge_is_there_only_if_no_set_separates_the_pair(rng):
    dag = random_model(rng, 7)
    expected = ~np.eye(7, dtype=bool)
    for queries in all_queries(7):
        x, y = queries[graphs.d_separation(dag)(queries) == 1, :2].T
        expected[x, y] = expected[y, x] = False
    assert np.array_equal(run(dag, 7).marks > 0, expected)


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


def test_rfci_keeps_the_edge_that_needs_d_sep():
    assert run(*model(D_SEP)).separations.of(0, 4) == (1, 2, 3)
    assert run(*model(D_SEP), mode="rfci").marks[0, 4]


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


def exact(truth):
    dag, p = model(truth)
    mixing = np.linalg.inv(np.eye(len(dag)) - 0.6 * dag)
    return hs.Estimate.from_matrix((mixing.T @ mixing)[:p, :p], 10**6, "abcdefgh"[:p])


@pytest.mark.parametrize(
    ("truth", "knowledge", "expected"),
    [
        ("a=b", {"forbidden": [("b", "a")]}, "ao>b"),
        ("a=b", {"tiers": [["a"], ["b"]]}, "ao>b"),
        ("a=b", {"forbidden": [("a", "b"), ("b", "a")]}, "a<>b"),
        ("a>b b>c", {"forbidden": [("b", "a")]}, "ao>b b->c"),
        ("a>b b>c", {"required": [("a", "b")]}, "a->b b->c"),
        ("b>a b>c", {"nonadjacent": [("a", "c")]}, "aoob booc"),
        ("a>b b>c a>c", {"nonadjacent": [("a", "c")], "forbidden": [("b", "a")]}, "ao>b booc"),
    ],
)
def test_knowledge_gives_no_more_than_it_says(truth, knowledge, expected):
    graph = hs.discover(exact(truth), search="fci", **knowledge)
    assert (text(graph), graph.kind, graph.notes) == (expected, "pag", ())


def test_a_required_edge_against_a_collider_stays_and_is_flagged():
    graph = hs.discover(exact("a>b c>b"), search="fci", required=[("b", "a")])
    assert text(graph) == "a<-b booc"
    assert [note.code for note in graph.notes] == ["knowledge-contradicted"]


@settings(max_examples=100)
@given(seeds, rules, modes)
def test_on_any_input_no_directed_path_runs_against_an_arrowhead(rng, rule, mode):
    mixing = np.eye(12) + (rng.random((12, 12)) < 0.2) * rng.uniform(-1, 1, (12, 12))
    estimate = hs.Estimate.from_matrix(
        np.corrcoef((rng.standard_normal((200, 12)) @ mixing).T), 200
    )
    search = FCI(alpha=0.2, colliders=rule, mode=mode)
    graph = hs.discover(estimate, search=search)
    assert not graphs.ancestors(graph.pdag)[graph.marks.T == ARROW].any()
    shuffled = hs.discover(estimate.select(rng.permutation(estimate.names)), search=search)
    assert np.array_equal(shuffled.reorder(estimate.names).marks, graph.marks)
