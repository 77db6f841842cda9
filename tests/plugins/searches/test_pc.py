from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pc import codes, exact, rules, run, sampled, seeds, text

import halfseen as hs
from halfseen import graphs
from halfseen.plugin import Constraints
from halfseen_builtins.searches.pc import PC


def random_dag(rng, p, density=0.35):
    order = rng.permutation(p)
    return np.triu(rng.random((p, p)) < density, 1)[np.ix_(order, order)]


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


def test_an_untestable_pair_has_no_edge_and_orients_nothing():
    sizes = np.full((4, 4), 10**6)
    sizes[[0, 1, 3, 3], [3, 3, 0, 1]] = 0
    graph = hs.discover(exact("a>c b>c c>d", sizes), search="pc")
    assert text(graph) == "a>c b>c c-d"
    assert graph.untestable[0, 3]
    assert graph.separations.of(0, 3) is None


@given(seeds)
def test_tiers_leave_the_adjacencies_alone(rng):
    estimate = sampled(rng, 9)
    tiers = rng.permutation(estimate.names)[:6].reshape(3, 2).tolist()
    plain, tiered = (hs.discover(estimate, search="pc", tiers=t) for t in ([], tiers))
    assert np.array_equal(plain.marks > 0, tiered.marks > 0)


def test_a_variable_in_no_tier_is_free():
    assert text(hs.discover(exact("a>b a>c"), search="pc", tiers=[["b"], ["c"]])) == "a-b a-c"


@pytest.mark.parametrize("test", ["fisher-z", "posterior"])
def test_a_nominal_cause_is_one_node(test):
    rng = np.random.default_rng(3)
    level, noise = rng.integers(4, size=600), rng.standard_normal((3, 600))
    frame = pd.DataFrame({"a": np.array(list("nsew"))[level], "b": noise[0]})
    frame["c"] = np.array([0, 2, -1, 1])[level] + frame["b"] + noise[1]
    frame["d"] = frame["c"] + noise[2]
    assert text(hs.discover(frame, search="pc", test=test, jobs=1)) == "a>c b>c c>d"
