"""halfseen against R's recorded answers. Nothing here needs R."""

import json
from dataclasses import replace

import numpy as np
import pytest

import halfseen as hs
from halfseen import graphs, metrics
from halfseen_oracle import recording, replay
from halfseen_oracle.check import gap
from halfseen_oracle.checks import CHECKS

BY_DESIGN = {
    "fisher-z": {"six rows"},
    "copula-mar": {"y missing where x < 0"},
    "proxscal": {"normal, interval"},
    "indices": {"singletons"},
    "adjusted-rand": {"singletons"},
    "pooling": {"equal estimates"},
}


@pytest.mark.parametrize("name", [check.name for check in CHECKS])
def test_agrees_with_r_or_says_why_not(name):
    report = replay(only=[name])
    assert report, report
    assert not report.counts["skipped"]
    differing = [finding for finding in report.findings if finding.verdict == "by design"]
    assert {finding.case for finding in differing} == BY_DESIGN.get(name, set())
    assert all(finding.remark for finding in differing)


def test_what_a_plugin_may_omit_is_compared_for_the_built_ins():
    quantities = {finding.quantity for finding in replay(only=["pc", "em"]).findings}
    assert {"separating sets", "means, in SDs", "deviations, in SDs"} <= quantities


def wrong(key, function, change):
    """The built-in, with its function's result changed."""
    base = type(hs.method(*key.split(".")))

    def call(self, *arguments, **options):
        return change(getattr(base, function)(self, *arguments, **options))

    return {key: type(base)("Wrong", (base,), {"__module__": __name__, function: call})}


def shrunk(share):
    def change(found):
        eye = np.eye(len(found.names))
        return replace(found, correlations=(1 - share) * found.correlations + share * eye)

    return change


def narrowed(found):
    return replace(found, draws=(found.draws + found.correlations) / 2)


def timid(found):
    """Imputations that vary too little, as when the parameters are not drawn."""
    mean = np.mean(found.completed, axis=0)
    return replace(found, completed=tuple(mean + 0.8 * (v - mean) for v in found.completed))


def stretched(found):
    return replace(found, coordinates=found.coordinates * 1.0001)


def tails_for_circles(graph):
    return replace(graph, marks=np.where(graph.marks == graphs.CIRCLE, graphs.TAIL, graph.marks))


def unoriented(graph):
    return replace(graph, marks=graphs.TAIL * (graph.marks != 0))


WRONG = [
    ("correlations", wrong("estimator.kendall", "estimate", shrunk(1e-6))),
    ("cmdscale", wrong("mds.classical", "embed", stretched)),
    ("forgy", wrong("clustering.forgy", "run", lambda found: (found[0][::-1], found[1]))),
    ("fisher-z", wrong("test.fisher-z", "bind", lambda test: lambda q: test(q) / 2)),
    ("fisher-z", wrong("test.fisher-z", "bind", lambda test: lambda q: np.fmin(test(q), 1))),
    ("pc", wrong("search.pc", "search", unoriented)),
    ("fci", wrong("search.fci", "search", tails_for_circles)),
    ("copula", wrong("estimator.copula", "estimate", shrunk(0.1))),
    ("copula", wrong("estimator.copula", "estimate", narrowed)),
    ("copula-mar", {"estimator.copula": "kendall"}),
    ("em", wrong("estimator.em", "estimate", shrunk(1e-4))),
    ("data-augmentation", wrong("imputer.da", "impute", timid)),
    ("proxscal", wrong("mds.proxscal", "fit", stretched)),
    ("proxscal-sources", wrong("mds.proxscal", "fit", stretched)),
]
WRONG_FUNCTIONS = [
    ("cpdag", graphs, "essential", lambda dag: dag),
    ("shd", metrics, "shd", lambda found, truth: (found != truth).sum()),
    ("ida", hs.Graph, "effect", lambda graph, x, y, right=hs.Graph.effect: right(graph, y, x)),
    ("indices", metrics, "ochiai", metrics.modified_rand),
    ("adjusted-rand", metrics, "adjusted_rand", metrics.modified_rand),
    ("pooling", hs, "pool", lambda values, variances, df, right=hs.pool: right(values, variances)),
]


def assert_disagrees(report):
    assert not report
    assert report.counts["DISAGREES"], report
    assert not report.counts["ERROR"], report


@pytest.mark.parametrize(("name", "swap"), WRONG)
def test_a_wrong_plugin_disagrees(name, swap):
    assert_disagrees(replay(only=name, swap=swap))


@pytest.mark.parametrize(("name", "home", "function", "faulty"), WRONG_FUNCTIONS)
def test_a_wrong_function_disagrees(monkeypatch, name, home, function, faulty):
    monkeypatch.setattr(home, function, faulty, raising=False)
    assert_disagrees(replay(only=name))


def test_each_check_is_shown_to_fail():
    assert {row[0] for row in WRONG + WRONG_FUNCTIONS} == {check.name for check in CHECKS}


def test_a_crash_is_a_finding_and_the_rest_goes_on():
    swap = wrong("mds.classical", "embed", lambda found: 1 / 0) | {"clustering.forgy": "forgy"}
    report = replay(swap=swap)
    assert report.verdict == "failed"
    assert {(f.check, f.verdict) for f in report.findings} == {
        ("cmdscale", "ERROR"),
        ("forgy", "agrees"),
    }
    assert "ZeroDivisionError" in repr(report)


def test_the_recorded_cases_tell_the_rules_apart():
    _, exchanges = recording.read(recording.SHIPPED)
    pcs, fcis = ([e.answer for e in exchanges if e.check == name] for name in ("pc", "fci"))
    assert any((pc["standard"] == 2).any() for pc in pcs)
    assert any((pc["standard"] != pc["majority"]).any() for pc in pcs)
    assert any((pc["conservative"] != pc["majority"]).any() for pc in pcs)
    assert any((fci["full"] != fci["rfci"]).any() for fci in fcis)
    assert set(np.unique(fcis[0]["full"])) == {0, graphs.CIRCLE, graphs.ARROW, graphs.TAIL}


def test_a_recording_is_small_and_survives_a_round_trip(tmp_path):
    versions, exchanges = recording.read(recording.SHIPPED)
    assert set(versions) == {"R"} | {check.package for check in CHECKS} - {"base"}
    recording.write(tmp_path / "again.json", versions, exchanges)
    assert (tmp_path / "again.json").read_text() == recording.SHIPPED.read_text()
    assert recording.SHIPPED.stat().st_size < 500_000


def test_the_saved_report_is_strict_json(tmp_path):
    replay(only="fisher-z").save(tmp_path / "report.json")
    saved = json.loads((tmp_path / "report.json").read_text(), parse_constant=pytest.fail)
    assert (saved["verdict"], saved["source"]) == ("passed", "recording")
    assert {"pcalg", "halfseen"} <= set(saved["versions"])
    assert saved["findings"][0]["difference"] <= saved["findings"][0]["tolerance"] == 1e-9


def test_nan_and_a_wrong_shape_are_never_close():
    assert gap([1, np.nan], [1, np.nan]) == 0
    assert gap([1, np.nan], [1, 2]) > 1e300
    assert gap([1, 1], [1]) == np.inf
