import pytest
from support.pc import RULES, exact, run, scripted, text

import halfseen as hs
from halfseen_builtins.searches.pc import PC


@pytest.mark.parametrize(
    ("rule", "expected", "ambiguous"),
    [("standard", "a>b c>b", 0), ("majority", "a-b b-c", 1), ("max-p", "a-b b-c", 0)],
)
def test_the_rules_differ_where_the_sets_disagree(rule, expected, ambiguous):
    graph = run(scripted({"ac|": 0.02, "ac|b": 0.7}), 3, colliders=rule)
    assert (text(graph), len(graph.diagnostics["ambiguous"])) == (expected, ambiguous)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("knowledge", [{"nonadjacent": ["ac"]}, {"forbidden": ["ac", "ca"]}])
@pytest.mark.parametrize(
    ("truth", "expected"),
    [("b>a b>c", "a-b b-c"), ("b>a b>c a>c", "a-b b-c"), ("a>b c>b", "a>b c>b")],
)
def test_ruling_out_a_pair_neither_invents_nor_hides_a_collider(rule, knowledge, truth, expected):
    pairs = {kind: [tuple(pair) for pair in listed] for kind, listed in knowledge.items()}
    assert text(hs.discover(exact(truth), search=PC(colliders=rule), **pairs)) == expected
