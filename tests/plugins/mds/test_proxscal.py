import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scaling import distances, mds, points, proportional

import halfseen as hs

MODELS = ["identity", "weighted", "generalized", "reduced"]
TRANSFORMATIONS = [
    {"transformation": "ratio"},
    {"transformation": "interval"},
    {"transformation": "ordinal"},
    {"transformation": "ordinal", "ties": "secondary"},
    {"transformation": "spline", "knots": 2},
]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("options", TRANSFORMATIONS)
@given(
    seed=st.integers(0, 999),
    start=st.sampled_from(["torgerson", "simplex", "random"]),
    conditional=st.booleans(),
    m=st.integers(1, 3),
    p=st.integers(3, 9),
)
def test_stress_never_rises_and_is_that_of_the_result(
    model, options, seed, start, conditional, m, p
):
    rng = np.random.default_rng(seed)
    sources = distances(rng.standard_normal((m, p, 4))).round()
    weights = rng.integers(0, 3, (m, p, p)) + np.eye(p, k=1)
    weights = weights + weights.mT
    method = mds(model=model, start=start, conditional=conditional, iterations=12, **options)
    found = method.fit(sources, weights, seed=seed)
    history = found.diagnostics["history"]
    assert (np.diff(history) < 1e-10).all()
    fitted, pairs = np.nan_to_num(found.disparities), p * (p - 1)
    actual = (weights * (fitted - distances(found.spaces)) ** 2).sum() / (m * pairs)
    assert found.stress == pytest.approx(actual, abs=1e-8)
    assert found.stress == pytest.approx(history[-1], abs=1e-8)
    squares = (weights * fitted**2).sum(axis=(1, 2))
    assert (squares if conditional else squares.mean()) == pytest.approx(pairs)
    for source, fit, weight in zip(sources, fitted, weights, strict=True):
        seen = np.triu(weight, 1) > 0
        lower = source[seen][:, None] < source[seen]
        assert fit.min() >= -1e-12
        assert (fit[seen][:, None] <= fit[seen] + 1e-9)[lower].all()


@pytest.mark.parametrize("name", ["proxscal", "classical"])
def test_euclidean_distances_are_recovered_in_any_units(name):
    true = distances(points(12, 2))
    for unit in (1, 1e-9, 1e9):
        found = mds(name=name).fit(true * unit)
        assert proportional(distances(found.coordinates), true, 1e-9)
        assert found.stress < 1e-12


def test_only_a_conditional_fit_forgives_a_source_its_units():
    true = distances(points(8, 2))
    assert mds(conditional=True).fit([true, 5 * true]).stress < 1e-12
    assert mds().fit([true, 5 * true]).stress > 0.1


@given(st.integers(0, 999))
def test_imp_equals_imd_under_the_identity_model(seed):
    sources = distances(points(9, 3, seed=seed) + 0.3 * points(4, 9, 3, seed=seed + 1))
    joint, mean = (mds(average=a, tolerance=0, iterations=30).fit(sources) for a in (False, True))
    assert proportional(distances(joint.coordinates), distances(mean.coordinates), 1e-9)


def test_iterations_equal_those_of_scikit_learn():
    manifold = pytest.importorskip("sklearn.manifold")
    true, start = distances(points(15, 4)), points(15, 2, seed=1)
    theirs = manifold.smacof(true, init=start, n_init=1, max_iter=10, eps=0)[0]
    ours = mds(iterations=10, tolerance=0).fit(true, start=start).coordinates
    assert proportional(distances(ours), distances(theirs), 1e-9)


def test_restarts_escape_a_local_minimum():
    true = distances(points(10, 3))
    first, best = (mds(dimensions=1, start="random", restarts=r).fit(true) for r in (0, 20))
    assert best.stress < first.stress - 0.01


@pytest.mark.parametrize("options", [{"ties": "secondary"}, {"model": "reduced", "rank": 3}])
def test_options_that_cannot_apply_are_refused(options):
    with pytest.raises(hs.HalfseenError, match=r"ties|rank"):
        mds(**options)
