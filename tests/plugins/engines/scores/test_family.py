import numpy as np
import pytest
from support.levels import interaction
from support.order import edges, exact, model
from support.scores import Plain, bound, changed

import halfseen as hs


@pytest.mark.parametrize(("seed", "penalty"), [(0, 2), (1, 2), (2, 8)])
def test_a_score_in_plain_python_gives_the_graph_of_bic(seed, penalty):
    rows = np.random.default_rng(seed).standard_normal((300, 7)) @ model(seed, 7)[1]
    estimate = hs.correlate(rows, estimator="pearson")
    ours, theirs = (
        hs.discover(estimate, score=score, search={"penalty": penalty}, jobs=2)
        for score in ("bic", Plain())
    )
    assert edges(theirs) == edges(ours) != set()
    assert theirs.diagnostics["score"] == pytest.approx(ours.diagnostics["score"])


def test_each_family_is_asked_for_once_with_its_parents_in_rising_order():
    asked = []
    score = changed(lambda value, *family: asked.append(family) or value)
    hs.discover(exact(model(0, 7)[1], 2000), score=score(), jobs=1)
    assert len(set(asked)) == len(asked) > 50
    assert all(list(parents) == sorted({*parents} - {v}) for v, parents in asked)


def test_infinity_rules_a_family_out():
    estimate = exact(model(0, 7, 0.6)[1], 2000)
    score = changed(lambda value, v, parents: np.inf if len(parents) > 1 else value)
    assert len(hs.discover(estimate, score=score()).edges) == 6 < len(hs.discover(estimate).edges)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("error", [ZeroDivisionError, hs.HalfseenError, KeyboardInterrupt])
def test_what_a_score_raises_reaches_the_caller(error, jobs):
    def fail(value, v, parents):
        if len(parents) > 1:
            raise error("no luck")
        return value

    with pytest.raises(error, match="no luck"):
        hs.discover(exact(model(0, 7)[1], 2000), score=changed(fail)(), jobs=jobs)


def test_an_edge_between_a_category_and_a_measurement_scores_alike_both_ways():
    frame = interaction()
    frame["y"] = (frame["c"] == 1) + np.random.default_rng(5).standard_normal(1500)
    score = bound("auto", hs.correlate(frame, nominal=list("abcd"), jobs=1))
    gain = score(4, (0,)) - score(4, (0, 2))
    assert gain > 100
    assert score(2, (0,)) - score(2, (0, 4)) == pytest.approx(gain)


def test_a_score_that_rules_out_what_is_required_is_named():
    score = changed(lambda value, v, parents: np.inf if len(parents) > 1 else value)()
    with pytest.raises(hs.HalfseenError, match="score 'changed' rules out every graph"):
        hs.discover(exact(model(0, 7)[1]), score=score, required=[("x1", "x3"), ("x2", "x3")])


def test_a_large_constant_in_a_score_changes_nothing():
    estimate, score = exact(model(0, 7)[1], 2000), changed(lambda value, *_: value + 1e11)()
    assert edges(hs.discover(estimate, score=score)) == edges(hs.discover(estimate))
