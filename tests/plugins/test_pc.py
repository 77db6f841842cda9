from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs
from halfseen import graphs
from halfseen.plugin import Constraints, Context, SearchInput, per_query
from halfseen_builtins.searches.pc import PC

RULES = ["standard", "conservative", "majority", "max-p"]
rules, seeds = st.sampled_from(RULES), st.integers(0, 10**6).map(np.random.default_rng)


def dag_of(text):
    dag = np.zeros((ord(max(text)) - 96,) * 2, dtype=bool)
    for a, _, b in text.split():
        dag[ord(a) - 97, ord(b) - 97] = True
    return dag


def random_dag(rng, p, density=0.35):
    order = rng.permutation(p)
    return np.triu(rng.random((p, p)) < density, 1)[np.ix_(order, order)]


def exact(text, n=10**6):
    dag = dag_of(text)
    mixing = np.linalg.inv(np.eye(len(dag)) - 0.6 * dag)
    return hs.Estimate.from_matrix(mixing.T @ mixing, n, "abcdefgh"[: len(dag)])


def sampled(rng, p, n=60):
    """A correlation matrix from a model with cycles, which PC cannot describe."""
    mixing = np.eye(p) + (rng.random((p, p)) < 0.2) * rng.uniform(-1, 1, (p, p))
    return hs.Estimate.from_matrix(np.corrcoef((rng.standard_normal((n, p)) @ mixing).T), n)


def run(test, p, known=None, **options):
    estimate = hs.Estimate.from_matrix(np.eye(p), 100, [chr(97 + j) for j in range(p)])
    return PC(**options).search(
        SearchInput(estimate, known or Constraints.none(p), test), Context()
    )


def scripted(independent):
    """A test that knows only p-values such as {"ac|b": 0.5}."""

    def test(x, y, rest):
        letters = ["".join(sorted(chr(97 + v) for v in part)) for part in ((x, y), rest)]
        return independent.get("|".join(letters), 0.0)

    return per_query(test)


def text(graph):
    links = {"directed": ">", "undirected": "-", "bidirected": "="}
    rows = graph.edges[["source", "type", "target"]].to_numpy()
    return " ".join(sorted(a + links[kind] + b for a, kind, b in rows))


def codes(graph):
    return {note.code for note in graph.notes}


@pytest.fixture(scope="module")
def classes():
    """A DAG and the CPDAG of every class on five nodes, by listing all DAGs. Smaller ones are
    among them, with isolated nodes."""
    upper = np.zeros((1024, 5, 5), dtype=bool)
    upper[:, *np.triu_indices(5, 1)] = np.arange(1024)[:, None] >> np.arange(10) & 1
    dags = np.concatenate([upper[:, order][:, :, order] for order in permutations(range(5))])
    dags = dags[np.unique(dags.reshape(-1, 25) @ 2 ** np.arange(25), return_index=True)[1]]
    joined = dags | dags.transpose(0, 2, 1)
    colliders = dags[:, :, None] & dags[:, None] & ~(joined | np.eye(5, dtype=bool))[..., None]
    keys = np.packbits(np.hstack([joined.reshape(-1, 25), colliders.reshape(-1, 125)]), axis=1)
    _, first, member = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    cpdags = np.zeros((len(first), 5, 5), dtype=bool)
    np.logical_or.at(cpdags, member.ravel(), dags)
    assert (len(dags), len(first)) == (29281, 8782)
    return dags[first], cpdags


@pytest.mark.parametrize("options", [{}, {"colliders": "conservative", "conflicts": "mark"}])
def test_every_dag_up_to_five_nodes_gives_its_cpdag(classes, options):
    from scipy.linalg import block_diag

    for start in range(0, 8782, 30):  # many at a time, as the components of one graph
        dag, cpdag = (block_diag(*stack[start : start + 30]) for stack in classes)
        assert np.array_equal(run(graphs.d_separation(dag), len(dag), **options).pdag, cpdag)


@given(seeds, rules, st.sampled_from(["resolve", "mark"]))
def test_true_knowledge_gives_the_maximal_orientation(rng, rule, conflicts):
    dag = random_dag(rng, 9)
    some = rng.random((3, 9, 9)) < 0.15
    known = Constraints(~dag & some[0], dag & some[1], ~(dag | dag.T) & (some[2] | some[2].T))
    graph = run(graphs.d_separation(dag), 9, known, colliders=rule, conflicts=conflicts)
    assert np.array_equal(graph.pdag, graphs.essential(dag, known))
    assert not graph.notes


@given(seeds, rules, st.integers(2, 14))
def test_any_input_gives_a_valid_cpdag_in_any_column_order(rng, rule, p):
    estimate, search = sampled(rng, p), PC(alpha=0.2, colliders=rule)
    graph = hs.discover(estimate, search=search)
    assert graphs.is_cpdag(graph.pdag)
    shuffled = hs.discover(estimate.select(rng.permutation(estimate.names)), search=search)
    assert np.array_equal(shuffled.reorder(estimate.names).marks, graph.marks)


@given(seeds, rules)
def test_any_knowledge_is_obeyed_and_maximally_oriented(rng, rule):
    estimate = sampled(rng, 10)
    a, b, c, d, e, f, *_ = rng.permutation(estimate.names).tolist()
    knowledge = {"tiers": [[a, b], [c, d]], "required": [(e, a), (a, f)], "forbidden": [(b, e)]}
    graph = hs.discover(estimate, search=PC(alpha=0.2, colliders=rule), **knowledge)
    known = graph.knowledge.constraints(estimate.names)
    assert graph.pdag[known.required].all()
    assert not graph.pdag[known.banned].any()
    assert np.array_equal(graphs.essential(graphs.extension(graph.pdag), known), graph.pdag)


@given(seeds)
def test_the_skeleton_is_that_of_a_plain_loop(rng):
    estimate = sampled(rng, 8, n=300)
    test = hs.method("test").bind(estimate, None, hs.method("ess").bind(estimate))
    adjacent, sets = ~np.eye(8, dtype=bool), {}
    for size in range(7):
        frozen = adjacent.copy()
        for x, y in permutations(range(8), 2):
            for rest in combinations(np.setdiff1d(np.flatnonzero(frozen[x]), y), size):
                if adjacent[x, y] and test(np.array([[x, y, *rest]]))[0] >= 0.1:
                    adjacent[x, y] = adjacent[y, x] = False
                    sets[x, y] = rest
    marked = hs.discover(estimate, search=PC(alpha=0.1, conflicts="mark"))
    assert np.array_equal(marked.marks > 0, adjacent)
    assert all(marked.separations.of(x, y) == rest for (x, y), rest in sets.items())
    assert np.array_equal(hs.discover(estimate, search=PC(alpha=0.1)).marks > 0, adjacent)


@pytest.mark.parametrize(
    ("rule", "expected", "ambiguous"),
    [("standard", "a>b c>b", 0), ("majority", "a-b b-c", 1), ("max-p", "a-b b-c", 0)],
)
def test_the_rules_differ_where_the_sets_disagree(rule, expected, ambiguous):
    graph = run(scripted({"ac|": 0.02, "ac|b": 0.7}), 3, colliders=rule)
    assert (text(graph), len(graph.diagnostics["ambiguous"])) == (expected, ambiguous)


def test_conflicting_colliders_are_marked_or_the_weaker_is_overruled():
    test = scripted({"ac|": 0.9, "bd|": 0.05, "bd|c": 0.001, "ad|": 0.5})
    assert text(run(test, 4, conflicts="mark")) == "a>b b=c d>c"
    graph = run(test, 4)
    assert text(graph) == "a>b c-d c>b"
    assert graph.diagnostics["colliders"] == [["a", "b", "c"]]
    assert graph.diagnostics["overruled"] == [["b", "c", "d"]]
    assert "b - c - d" in graph.notes[0].message


def test_a_ring_without_colliders_gets_one_where_the_evidence_is_weakest():
    graph = run(scripted({"ac|bd": 0.5, "bd|ac": 0.5, "ac|b": 0.005}), 4)
    assert text(graph) == "a-b a>d b-c c>d"
    assert graph.diagnostics["forced"] == [["a", "d", "c"]]


@pytest.mark.parametrize("conflicts", ["resolve", "mark"])
@pytest.mark.parametrize(
    ("truth", "edge", "expected", "flagged"),
    [
        ("a>b b>c", "ab", "a>b b>c", False),
        ("a>b b>c", "ac", "a-b a>c b-c", True),
        ("a>b c>b", "ba", "b-c b>a", True),
    ],
)
def test_a_required_edge_stays_and_is_flagged(conflicts, truth, edge, expected, flagged):
    graph = hs.discover(exact(truth), search=PC(conflicts=conflicts), required=[tuple(edge)])
    assert text(graph) == expected
    assert graph.edges.query("contradicted")[["source", "target"]].to_numpy().tolist() == (
        [list(edge)] * flagged
    )
    assert ("knowledge-contradicted" in codes(graph)) == flagged


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("knowledge", [{"nonadjacent": ["ac"]}, {"forbidden": ["ac", "ca"]}])
@pytest.mark.parametrize(
    ("truth", "expected"),
    [("b>a b>c", "a-b b-c"), ("b>a b>c a>c", "a-b b-c"), ("a>b c>b", "a>b c>b")],
)
def test_ruling_out_a_pair_neither_invents_nor_hides_a_collider(rule, knowledge, truth, expected):
    pairs = {kind: [tuple(pair) for pair in listed] for kind, listed in knowledge.items()}
    assert text(hs.discover(exact(truth), search=PC(colliders=rule), **pairs)) == expected


def test_an_untestable_pair_has_no_edge_and_orients_nothing():
    sizes = np.full((4, 4), 10**6)
    sizes[[0, 1, 3, 3], [3, 3, 0, 1]] = 0
    graph = hs.discover(exact("a>c b>c c>d", sizes), search="pc")
    assert text(graph) == "a>c b>c c-d"
    assert graph.untestable[0, 3]
    assert graph.separations.of(0, 3) is None


def test_nan_is_not_independence():
    graph = run(scripted({"ac|": np.nan, "ac|b": 0.5}), 3)
    assert text(graph) == "a-b b-c"
    assert not graph.untestable.any()
    graph = run(scripted({"ab|c": np.nan}), 3)
    assert text(graph) == "a-b a-c b-c"
    assert np.argwhere(graph.untestable).tolist() == [[0, 1], [1, 0]]
    assert codes(graph) == {"untestable-edges"}


@given(seeds)
def test_tiers_leave_the_adjacencies_alone(rng):
    estimate = sampled(rng, 9)
    tiers = rng.permutation(estimate.names)[:6].reshape(3, 2).tolist()
    plain, tiered = (hs.discover(estimate, search="pc", tiers=t) for t in ([], tiers))
    assert np.array_equal(plain.marks > 0, tiered.marks > 0)


def test_a_variable_in_no_tier_is_free():
    assert text(hs.discover(exact("a>b a>c"), search="pc", tiers=[["b"], ["c"]])) == "a-b a-c"


def test_forbidden_directions_that_force_a_cycle_cost_one_edge():
    forbidden = [("b", "a"), ("c", "b"), ("a", "c")]
    graph = hs.discover(exact("a>b b>c a>c"), search="pc", forbidden=forbidden)
    assert text(graph) == "a>b b>c"
    assert "knowledge-cycle" in codes(graph)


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


def test_depth_limits_the_sets():
    diamond = exact("a>b a>c b>d c>d")
    assert hs.discover(diamond, search=PC(depth=1)).marks[0, 3]
    assert hs.discover(diamond, search=PC(depth=2)).separations.of(0, 3) == (1, 2)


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


def test_a_test_of_the_wrong_shape_is_refused():
    with pytest.raises(hs.HalfseenError, match="one p-value for each row"):
        run(lambda queries: np.ones(1), 4)


@pytest.mark.parametrize("test", ["fisher-z", "posterior"])
def test_a_nominal_cause_is_one_node(test):
    rng = np.random.default_rng(3)
    level, noise = rng.integers(4, size=600), rng.standard_normal((3, 600))
    frame = pd.DataFrame({"a": np.array(list("nsew"))[level], "b": noise[0]})
    frame["c"] = np.array([0, 2, -1, 1])[level] + frame["b"] + noise[1]
    frame["d"] = frame["c"] + noise[2]
    assert text(hs.discover(frame, search="pc", test=test, jobs=1)) == "a>c b>c c>d"
