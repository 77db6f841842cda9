"""The bridge and the two methods, with real R. Each test is skipped where R lacks its package."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen.testing import parametrize_with_checks
from halfseen_oracle import bridge, compare, replay
from halfseen_oracle.plugin import Pcalg, Sbgcop

NAMES = ['a"); stop("x', "b`; q()", "c ~ .", "=1+2", "naïve\\"]


def need(package):
    try:
        bridge.version(package)
    except bridge.NotInstalled as error:
        pytest.skip(str(error).splitlines()[0])


@pytest.fixture
def frame():
    values = np.random.default_rng(0).standard_normal((150, 5))
    values[:, 2] += values[:, 0] + values[:, 1]
    values[:, 3] += values[:, 2]
    values[::9, 1] = values[::7, 4] = np.nan
    return pd.DataFrame(values, columns=NAMES)


@parametrize_with_checks(Pcalg, Sbgcop(sweeps=60))
def test_r_method_conforms(method, check):
    check(method)


def test_a_table_of_ones_own_is_compared_recorded_and_replayed(frame, tmp_path):
    need("base")
    frame["site"] = np.resize(["north", "east", "west"], len(frame))
    live = compare(frame, only=["base"], record=tmp_path / "own.json", drop=[NAMES[0]])
    assert live, live
    assert "'site'" in live.notes[0]
    assert replay(tmp_path / "own.json", only=["base"]).findings == live.findings
    assert not compare(frame, swap={"estimator.kendall": "pearson"})


def test_a_check_that_the_table_cannot_serve_is_skipped(frame):
    need("norm")
    frame.iloc[:75, 0] = frame.iloc[75:, 3] = np.nan
    report = compare(frame, only=["em"])
    assert report.verdict == "nothing checked"
    assert "complete rows" in report.findings[0].remark


def test_threads_get_their_own_answers(frame):
    need("base")

    def error(start):
        rows = frame.iloc[start : start + 50]
        answer = bridge.call("base", "check_correlations", values=rows.to_numpy())
        return abs(answer["pearson"] - rows.corr().to_numpy()).max()

    with ThreadPoolExecutor(8) as pool:
        assert max(pool.map(error, range(64))) < 1e-12


def test_an_error_in_r_is_a_halfseen_error_and_r_goes_on():
    need("base")
    with pytest.raises(hs.HalfseenError, match=r"R stopped in `check_cmdscale`"):
        bridge.call("base", "check_cmdscale", dissimilarities=np.full((3, 3), np.nan), dimensions=2)
    answer = bridge.call("base", "check_cmdscale", dissimilarities=1 - np.eye(3), dimensions=2)
    assert answer["points"].shape == (3, 2)


@pytest.mark.parametrize("colliders", ["standard", "conservative", "majority"])
def test_r_pcalg_equals_pc_with_the_same_test(colliders):
    need("pcalg")
    estimate = hs.correlate(hs.simulate("causal", p=10, n=300, degree=3).data, estimator="kendall")
    options = {"alpha": 0.1, "colliders": colliders}
    theirs = hs.discover(estimate, search={"name": "r-pcalg", **options})
    ours = hs.discover(estimate, search={"name": "pc", "conflicts": "mark", **options})
    assert ours.marks.any()
    assert (ours.marks == theirs.marks).all()


def test_an_error_in_the_test_comes_back_through_r(frame):
    need("pcalg")

    class Failing(type(hs.method("test"))):
        def bind(self, estimate, table, ess):
            return lambda queries: 1 / 0

    with pytest.raises(ZeroDivisionError):
        hs.discover(frame, estimator="pearson", search="r-pcalg", test=Failing())


def test_both_methods_resample_alike_for_any_jobs_and_names_stay_text(frame):
    need("pcalg")
    need("sbgcop")
    methods = {"estimator": Sbgcop(sweeps=40, freeze_above=10), "search": "r-pcalg"}
    one, two = (hs.discover(frame, **methods, stability=4, jobs=jobs) for jobs in (1, 2))
    assert {*one.edges["source"], *one.edges["target"]} == set(NAMES[:4])
    pd.testing.assert_frame_equal(one.edges, two.edges)
