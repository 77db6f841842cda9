"""The Python of release 0.1.0's manual, page by page. These files are never edited."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from halfseen.testing import check_method

PAGES = Path(__file__).with_name("manual_0_1_0")


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(page):
        script = ModuleType("manual")
        script.__file__ = str(page)
        monkeypatch.setitem(sys.modules, "manual", script)
        exec(compile(page.read_text(encoding="utf-8"), page.name, "exec"), vars(script))
        return script

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize("page", sorted(PAGES.glob("*.txt")), ids=lambda page: page.stem)
def test_page_runs(page, run):
    run(page)


def test_its_plugins_conform_and_serve_the_pipeline(run):
    manual = run(PAGES / "plugins.txt")
    [testwise] = run(PAGES / "testwise.txt").halfseen_methods()
    for method in (manual.Winsorized, testwise):
        assert [o for o in check_method(method) if o.verdict == "failed"] == []
    hs, data = manual.hs, manual.data
    for choice in (
        {"search": manual.ChowLiu(), "imputer": manual.HotDeck(), "estimator": "pearson"},
        {"search": "pc", "test": manual.Student(), "ess": manual.Weakest()},
        {"search": "pc", "test": testwise()},
    ):
        graph = hs.discover(data, **choice)
        a, b = graph.edges.loc[0, ["source", "target"]]
        assert a in graph.explain(a, b)
    steps = {"clustering": manual.Ward(), "mds": manual.Profiles(), "dissimilarity": manual.Angle()}
    assert hs.cluster(data, k=2, **steps).k == 2
    study = hs.study(
        simulators=manual.Walk(),
        missingness=manual.Dropout(),
        metrics=manual.Edges(),
        replicates=2,
        jobs=1,
    )
    assert study.table["value"].tolist() == [4, 4]
