from support.pc import codes, exact, run, scripted, text

import halfseen as hs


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


def test_forbidden_directions_that_force_a_cycle_cost_one_edge():
    forbidden = [("b", "a"), ("c", "b"), ("a", "c")]
    graph = hs.discover(exact("a>b b>c a>c"), search="pc", forbidden=forbidden)
    assert text(graph) == "a>b b>c"
    assert "knowledge-cycle" in codes(graph)
