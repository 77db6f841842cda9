import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app
from halfseen._studies.design import StudyOptions, resolve
from halfseen._studies.running import _given
from halfseen.plugin import Estimate, Estimator, Metric, Simulation, Simulator

HERE = Path(__file__).parent
PC = {"estimator": "pearson", "search": "pc"}
SMALL = {
    "simulators": {"name": "asia", "n": 150},
    "missingness": {"name": "mcar", "vary": {"rate": [0.1, 0.3]}},
    "methods": {"pc": PC | {"vary": {"search": {"alpha": [0.01, 0.2]}}}},
    "metrics": ["tpr", "shd"],
    "replicates": 3,
    "jobs": 1,
}
CALLS = []


class Counted(Estimator):
    name = "counted"
    fails_above: float = 99

    def estimate(self, table, context):
        CALLS.append(np.nansum(table.values))
        if context.rng().random() > self.fails_above:
            raise ZeroDivisionError("no luck")
        return Estimate.of(table, pd.DataFrame(table.values).corr().to_numpy(), table.overlap)


def counted(**options):
    CALLS.clear()
    steps = {"estimator": Counted(**options), "search": "pc"}
    return {"methods": {"a": steps, "b": steps | {"ess": "full"}}}


def study(**changes):
    return hs.study(**SMALL | changes)


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr("halfseen._studies.running._png", lambda summary, metric: b"")
    return tmp_path / "out"


def test_the_table_is_tidy_and_a_row_can_be_made_by_hand():
    table = study().table
    assert list(table) == [
        *("simulator", "missingness", "rate", "method", "replicate", "seed", "metric"),
        *("value", "error"),
    ]
    assert len(table) == 2 * 2 * 3 * 2
    row = table.iloc[-1]
    assert (row.rate, row.method, row.replicate, row.metric) == (
        0.3,
        "pc search.alpha=0.2",
        3,
        "shd",
    )
    truth = hs.simulate("asia", row.seed, n=150)
    holed = hs.ampute(truth.complete, "mcar", row.seed, rate=0.3)
    graph = hs.discover(holed, estimator="pearson", search={"name": "pc", "alpha": 0.2})
    assert row.value == hs.metrics.shd(graph, truth.graph)


def test_an_estimate_that_methods_share_is_computed_once():
    study(**counted())
    assert len(CALLS) == len(set(CALLS)) == 2 * 3


def test_other_entries_do_not_change_a_simulators_tables():
    both = study(simulators={"name": "asia", "vary": {"n": [80, 150]}}).table
    assert both["seed"].nunique() == 2 * 3
    assert both[both["n"] == 150].drop(columns="n").reset_index(drop=True).equals(study().table)


def test_intervals_are_students_or_wilsons():
    class Coin(Simulator):
        name = "coin"

        def simulate(self, context):
            return Simulation(pd.DataFrame(context.rng().random((20, 2)), columns=["a", "b"]))

    class First(Metric):
        name, scores = "first", "estimate"

        def score(self, found, truth):
            return truth.data.iloc[0, 0]

    class Always(First):
        name = "always"

        def score(self, found, truth):
            return True

    methods = {"m": {"estimator": "pearson"}}
    done = hs.study(
        simulators=Coin, methods=methods, metrics=[First, Always], replicates=10, jobs=1
    )
    values = done.table.query("metric == 'first'")["value"]
    first, always = done.summary[["low", "high"]].to_numpy()
    assert first == pytest.approx(values.mean() + np.array([-1, 1]) * 2.262157 * values.sem())
    assert always == pytest.approx([0.722467, 1])


def test_pooling_joins_conditions():
    done = study(pool="rate")
    assert done.summary["count"].tolist() == [6] * 4
    assert done.summarize()["count"].tolist() == [3] * 8


def test_a_failure_is_recorded_and_the_rest_go_on(out):
    options = counted(fails_above=0.5)
    options["methods"]["sound"] = PC
    with pytest.warns(hs.HalfseenWarning, match="'a' failed on .* ZeroDivisionError: no luck"):
        done = study(**options, replicates=6, out=out)
    failed = done.table[done.table["error"].notna()]
    assert set(failed["method"]) == {"a", "b"}
    assert failed["value"].isna().all()
    assert 0 < len(failed) == done.summary["failed"].sum() < 2 * 6 * 2 * 2
    assert (done.summary["count"] + done.summary["failed"] == 6).all()
    CALLS.clear()
    study(**options, replicates=6, out=out, retry=True)
    assert len(CALLS) == len(failed) / 4


def test_a_study_resumes_after_a_line_was_cut_short(out):
    whole = study(**counted(), out=out)
    lines = out / "replicates.jsonl"
    lines.write_bytes(b"\n".join(lines.read_bytes().splitlines()[:4])[:-9])
    assert "2 of 6 tables" in repr(hs.load(out))
    assert study(**counted(), out=out).table.equals(whole.table)
    assert len(CALLS) == 4
    assert hs.load(out).table.equals(whole.table)


def test_more_replicates_extend_a_study_and_fewer_lose_none(out):
    study(**counted(), out=out, replicates=2)
    assert len(study(**counted(), out=out, replicates=1).table) == 8
    longer = study(**counted(), out=out)
    assert len(CALLS) == 2
    assert longer.table.equals(study(**counted()).table)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"simulators": {"name": "asia", "n": 99}}, "simulators.1.n was 150 and is now 99"),
        ({"metrics": ["tpr"]}, "metrics.shd was removed"),
    ],
)
def test_a_changed_study_is_noticed(out, change, message):
    study(out=out, replicates=1)
    before = {path: path.read_bytes() for path in out.glob("*.*")}
    with pytest.raises(hs.HalfseenError, match=message):
        study(out=out, **change)
    assert before == {path: path.read_bytes() for path in out.glob("*.*")}


def test_changed_code_is_noticed(out):
    def metric(body):
        scope = {"Metric": Metric, "__name__": "notebook"}
        exec(f"class M(Metric):\n name = 'm'\n def score(self, found, truth): return {body}", scope)
        return scope["M"]

    study(out=out, replicates=1, metrics=metric(1))
    study(out=out, replicates=1, metrics=metric(1))
    with pytest.raises(hs.HalfseenError, match=r"metrics\.m\.#code"):
        study(out=out, replicates=1, metrics=metric(2))


def test_a_changed_file_beside_the_study_file_is_noticed(out, tmp_path):
    file, network = tmp_path / "study.toml", tmp_path / "network.csv"
    file.write_text('simulators = [{ name = "causal", network = "network.csv" }]')
    keys = {"methods": {"pc": PC}, "metrics": "shd", "replicates": 1, "jobs": 1, "out": out}
    network.write_text(",a,b\na,1,0.5\nb,0,1\n")
    assert hs.study(file, **keys).table["value"].tolist() == [0]
    network.write_text(",a,b\na,1,0.9\nb,0,1\n")
    with pytest.raises(hs.HalfseenError, match="network was"):
        hs.study(file, **keys)


def test_other_files_are_not_overwritten(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(hs.HalfseenError, match="but no study"):
        study(out=tmp_path)


def test_a_study_stored_in_format_1_opens(tmp_path):
    stored = hs.load(HERE / "stored_study_1")
    assert stored.table["rate"].tolist() == [0.1] * 6 + [0.3] * 6
    assert stored.table["value"].tolist()[:3] == pytest.approx([6, 1, np.nan], nan_ok=True)
    assert stored.summary["failed"].sum() == 3
    folder = shutil.copytree(HERE / "stored_study_1", tmp_path / "later")
    (folder / "study.json").write_text(json.dumps(stored.record | {"format": 99}))
    with pytest.raises(hs.HalfseenError, match="Upgrade"):
        hs.load(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"replicate": 3}, "Did you mean 'replicates'"),
        ({"methods": {"m": {"serch": "pc"}}}, "method 'm'.*Did you mean 'search'"),
        ({"methods": [PC]}, r"under \[methods.LABEL\]"),
        ({"methods": {"m": {"k": 2}}}, "would be ignored"),
        ({"simulators": {"name": "causal", "rate": 0.1}}, "'rate' .* would be ignored"),
        ({"simulators": {"name": "asia", "vary": {"n": 5}}}, r"vary\.n cannot be 5"),
        ({"simulators": {"name": "asia", "n": 9, "vary": {"n": [5]}}}, "both set and varied"),
        ({"simulators": ["asia", "asia"]}, "listed twice"),
        ({"simulators": "groups"}, "needs the true dag"),
        ({"metrics": ["shd", "shd"]}, "Two metrics"),
        ({"pool": ["rat"]}, "Did you mean 'rate'"),
        ({"scheduler": "nonsense://"}, "jobs would be ignored"),
    ],
)
def test_a_mistake_is_named_before_any_work(out, change, message):
    with pytest.raises(hs.HalfseenError, match=message):
        study(out=out, **change)
    assert not out.exists()


def test_labels_stay_text():
    label = "<b>$x^$</b>"
    done = study(methods={label: PC}, replicates=2)
    assert "<b>" not in done._repr_html_()
    assert "&lt;b&gt;$x^$" in done.plot("shd")._repr_svg_()


def test_the_command_saves_tables_and_plots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiny.toml").write_text(
        'simulators = ["asia"]\nmetrics = ["shd"]\n[methods."=1+2"]\nestimator = "pearson"\n'
    )
    ran = CliRunner().invoke(app, ["study", "tiny.toml", "--replicates", "2", "--jobs", "1"])
    assert "2 of 2 tables" in ran.stdout
    assert pd.read_csv("tiny-results/summary.csv")["count"].tolist() == [2]
    assert not pd.read_csv("tiny-results/results.csv")["method"].str.startswith("=").any()
    assert Path("tiny-results/plots/1-shd.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "methods"), [("causal-graphs", 8), ("variable-clusters", 5)])
def test_the_papers_study_files_are_valid(name, methods):
    keys, base = _given(HERE.parents[1] / "examples" / "studies" / f"{name}.toml")
    assert len(resolve(StudyOptions(**keys), base).methods) == methods
