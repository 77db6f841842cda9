import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs

MODELS = ["identity", "weighted", "generalized", "reduced"]
TRANSFORMATIONS = [
    {"transformation": "ratio"},
    {"transformation": "interval"},
    {"transformation": "ordinal"},
    {"transformation": "ordinal", "ties": "secondary"},
    {"transformation": "spline", "knots": 2},
]


def mds(**options):
    return hs.method("mds", options)


def distances(points):
    return np.linalg.norm(points[..., None, :, :] - points[..., None, :], axis=-1)


def points(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def proportional(a, b, tolerance=1e-4):
    return np.allclose(a / np.linalg.norm(a), b / np.linalg.norm(b), atol=tolerance, rtol=0)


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


def test_classical_scaling_keeps_the_units_and_pads_spare_dimensions():
    true = distances(points(3, 2))
    found = mds(name="classical", dimensions=4).fit(true).coordinates
    assert np.allclose(distances(found), true)
    assert (found[:, 2:] == 0).all()


@pytest.mark.parametrize("name", ["proxscal", "classical"])
@pytest.mark.parametrize("p", [2, 3, 20, 50])
def test_equidistant_objects_get_a_map(name, p):
    assert 0 <= mds(name=name).fit(1 - np.eye(p)).stress < 0.99


@pytest.mark.parametrize(
    ("options", "bend"),
    [
        ({"transformation": "interval"}, lambda d: d + 3),
        ({"transformation": "spline", "knots": 0}, lambda d: np.sqrt(d + 1)),
        ({"transformation": "ordinal"}, np.exp),
    ],
)
def test_each_transformation_undoes_its_kind_of_distortion(options, bend):
    bent = bend(distances(points(12, 2))) * (1 - np.eye(12))
    assert mds(tolerance=1e-12, **options).fit(bent).stress < 1e-7
    assert mds().fit(bent).stress > 0.01


@pytest.mark.parametrize(
    ("model", "transforms"),
    [
        ("weighted", [[[2, 0], [0, 1]], [[1, 0], [0, 2]], [[1, 0], [0, 1]]]),
        ("generalized", [[[2, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 2]]]),
        ("reduced", [[[1, 0], [0, 0]], [[0, 0], [0, 1]], [[1, 0], [1, 0]]]),
    ],
)
def test_each_model_recovers_sources_of_its_kind(model, transforms):
    sources = distances(points(10, 2) @ np.array(transforms))
    found = mds(model=model, tolerance=1e-13, restarts=3).fit(sources)
    assert proportional(distances(found.spaces), sources)
    assert np.allclose((found.transforms @ found.transforms.mT).mean(axis=0), np.eye(2))
    assert mds().fit(sources).stress > 0.01
    if model == "weighted":
        assert np.allclose(found.transforms * (1 - np.eye(2)), 0)
    if model == "reduced":
        assert (np.linalg.matrix_rank(found.transforms, tol=1e-8) == 1).all()


def test_only_a_conditional_fit_forgives_a_source_its_units():
    true = distances(points(8, 2))
    assert mds(conditional=True).fit([true, 5 * true]).stress < 1e-12
    assert mds().fit([true, 5 * true]).stress > 0.1


@given(st.integers(0, 999))
def test_imp_equals_imd_under_the_identity_model(seed):
    sources = distances(points(9, 3, seed=seed) + 0.3 * points(4, 9, 3, seed=seed + 1))
    joint, mean = (mds(average=a, tolerance=0, iterations=30).fit(sources) for a in (False, True))
    assert proportional(distances(joint.coordinates), distances(mean.coordinates), 1e-9)


def test_a_missing_entry_has_no_weight_and_a_zero_has():
    true = distances(points(9, 2))
    gap, zero = true.copy(), true.copy()
    gap[0, 3] = gap[3, 0] = np.nan
    zero[0, 3] = zero[3, 0] = 0
    method = mds(tolerance=1e-14)
    assert proportional(distances(method.fit(gap).coordinates), true)
    assert method.fit(zero, weights=zero > 0).stress < 1e-10
    assert method.fit(zero).stress > 1e-3


def test_frames_are_matched_by_name_and_one_triangle_is_enough():
    true = distances(points(5, 2))
    frame = pd.DataFrame(true, list("abcde"), list("abcde"))
    assert mds().fit([frame, frame.loc[list("cabed"), list("edcba")]]).stress < 1e-12
    assert mds().fit(np.where(np.tri(5), true, np.nan)).stress < 1e-12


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


TRUE = distances(points(4, 2))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TRUE[:3],), "square"),
        ((-TRUE,), "0 or more"),
        ((np.triu(TRUE),), "not symmetric"),
        ((TRUE + np.eye(4),), "diagonal"),
        ((0 * TRUE,), "nothing to scale"),
        (("words",), "numbers"),
        ((TRUE, np.ones((3, 3))), "weights must be one"),
        ((TRUE, np.kron(np.eye(2), np.ones((2, 2)))), "fall into groups"),
        ((TRUE, None, np.ones((4, 2))), "not all in one place"),
        ((TRUE, None, points(4, 3)), "4 points in 2 dimensions"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(hs.HalfseenError, match=message):
        mds().fit(*arguments)


@pytest.mark.parametrize("options", [{"ties": "secondary"}, {"model": "reduced", "rank": 3}])
def test_options_that_cannot_apply_are_refused(options):
    with pytest.raises(hs.HalfseenError, match=r"ties|rank"):
        mds(**options)
