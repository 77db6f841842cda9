"""R's methods in a pipeline."""

import pandas as pd
import pytest

import halfseen as hs
from halfseen.testing import parametrize_with_checks
from halfseen_oracle.plugin import Pcalg, Sbgcop


@parametrize_with_checks(Pcalg, Sbgcop(sweeps=60))
def test_r_method_conforms(method, check):
    check(method)


def test_loading_the_plugin_starts_no_r(python):
    done = python(
        "import sys, halfseen as hs; hs.method('search', 'r-pcalg'); "
        "print([m for m in sys.modules if m.startswith(('rpy2', 'halfseen_oracle.checks'))])"
    )
    assert done.stdout == "[]\n"


@pytest.mark.parametrize("colliders", ["standard", "conservative", "majority"])
def test_r_pcalg_equals_pc_with_the_same_test(need, colliders):
    need("pcalg")
    estimate = hs.correlate(hs.simulate("causal", p=10, n=300, degree=3).data, estimator="kendall")
    options = {"alpha": 0.1, "colliders": colliders}
    theirs = hs.discover(estimate, search={"name": "r-pcalg", **options})
    ours = hs.discover(estimate, search={"name": "pc", "conflicts": "mark", **options})
    assert ours.marks.any()
    assert (ours.marks == theirs.marks).all()


def test_an_error_in_the_test_comes_back_through_r(need, frame):
    need("pcalg")

    class Failing(type(hs.method("test"))):
        def bind(self, estimate, table, ess):
            return lambda queries: 1 / 0

    with pytest.raises(ZeroDivisionError):
        hs.discover(frame, estimator="pearson", search="r-pcalg", test=Failing())


def test_both_methods_resample_alike_for_any_jobs_and_names_stay_text(need, frame):
    need("pcalg")
    need("sbgcop")
    methods = {"estimator": Sbgcop(sweeps=40, freeze_above=10), "search": "r-pcalg"}
    one, two = (hs.discover(frame, **methods, stability=4, jobs=jobs) for jobs in (1, 2))
    assert {*one.edges["source"], *one.edges["target"]} == set(frame.columns[:4])
    pd.testing.assert_frame_equal(one.edges, two.edges)
