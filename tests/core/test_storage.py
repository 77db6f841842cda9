import csv
import dataclasses
import datetime
import io
import json
import os
import shutil
import zipfile
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs
from halfseen._pipeline.execute import execute
from halfseen._pipeline.plan import Choices
from halfseen._storage import archive, atomic
from halfseen._storage.csv import from_csv, to_csv
from halfseen._storage.views import main_csv

NAMES = ["=1+2", "NA", "001", '<b>"$x$"</b>', "年齢", "a,b"]
LEVELS = ["@home", "001", "'-x"]


def do(job, data, reading=None, **choices):
    return execute(data, Choices(job=job, **choices), reading or {}, jobs=1).result()


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(200, 6))
    values[:, :3] += 1.5 * rng.normal(size=(200, 1))
    values[:, 3:] += 1.5 * rng.normal(size=(200, 1))
    frame = pd.DataFrame(values, columns=NAMES).mask(rng.random((200, 6)) < 0.1)
    return frame.assign(site=rng.choice(LEVELS, 200))


@pytest.fixture(scope="module")
def result(frame):
    return hs.analyze(frame, tiers=[["NA"], ["001"]], stability=2, jobs=1)


@pytest.fixture(scope="module")
def small(frame):
    return do("correlate", frame[NAMES], estimator="pearson")


@pytest.fixture(scope="module")
def saved(result, tmp_path_factory):
    return result.save(tmp_path_factory.mktemp("saved"))


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "out")


def test_a_result_comes_back_whole(result, saved):
    loaded = hs.load(saved)
    assert (loaded.record, loaded.notes) == (result.record, result.notes)
    assert loaded.profile.columns == result.profile.columns
    assert loaded.graph.names == (*NAMES, "site")
    assert loaded.estimate.made_by == result.estimate.made_by
    np.testing.assert_array_equal(loaded.estimate.draws, result.estimate.draws)
    pd.testing.assert_frame_equal(loaded.graph.edges, result.graph.edges)
    for part in ("variables", "scores", "evidence", "map"):
        pd.testing.assert_frame_equal(
            getattr(loaded.partition, part), getattr(result.partition, part)
        )
    for other in NAMES[1:]:
        assert loaded.graph.explain("=1+2", other) == result.graph.explain("=1+2", other)
        assert repr(loaded.graph.effect("=1+2", other)) == repr(result.graph.effect("=1+2", other))


def test_a_loaded_result_saves_the_same_files(saved, tmp_path):
    assert contents(hs.load(saved).save(tmp_path)) == contents(saved)


def test_every_field_is_stored():
    unstored = {
        hs.Estimate: {"table"},
        hs.Graph: {"estimate"},
        hs.Partition: {"estimate"},
        hs.Imputation: {"predict"},
    }
    for cls, stored in archive.FIELDS.items():
        fields = getattr(cls, "__dataclass_fields__", None) or cls.model_fields
        assert set(fields) - set(stored.split()) == unstored.get(cls, set())


def test_imputations_come_back_in_their_dtypes(frame, tmp_path):
    rich = frame.assign(
        grade=pd.cut(frame["NA"] + frame["001"].abs(), 3),
        count=pd.array(np.arange(200) % 7, "Int64"),
        when=pd.date_range("2020-01-01", periods=200, tz="Europe/Paris"),
        odd=[datetime.date(2020, 1, 2), Decimal("1.10"), None, ("t", 1), np.inf] * 40,
    ).set_index(pd.Index([f"row {k}" for k in range(200)], name="id"))
    rich.loc["row 3", ["site", "count"]] = None
    result = do("impute", rich, {"drop": ["odd"]}, imputer={"name": "copula", "m": 2})
    loaded = hs.load(result.save(tmp_path))
    for back, table in zip(loaded.imputation.tables, result.imputation.tables, strict=True):
        pd.testing.assert_frame_equal(back, table, check_exact=True)
    written = from_csv((tmp_path / "imputed-2.csv").read_text(encoding="utf-8"))
    assert list(written.columns) == ["id", *rich.columns]
    assert written["site"].tolist() == table["site"].tolist()
    assert from_csv(main_csv(result))["imputation"].tolist() == [1] * 200 + [2] * 200


def test_names_stay_text_in_the_tables(result, saved):
    for path in saved.glob("*.csv"):
        cells = [
            c for row in csv.reader(io.StringIO(path.read_text(encoding="utf-8"))) for c in row
        ]
        assert not any(cell.startswith(("=", "@")) for cell in cells)
    text = (saved / "clusters.csv").read_text(encoding="utf-8")
    assert set(from_csv(text)["variable"]) == set(result.graph.names)
    assert '"NA"' in text
    assert '"001"' in text
    edges = from_csv((saved / "edges.csv").read_text(encoding="utf-8"))
    pd.testing.assert_frame_equal(edges, result.graph.edges, check_dtype=False)


@given(st.lists(st.text("'\"=+-@ \t\r\n,.1eNAaé_"), min_size=1), st.floats(), st.integers(-9, 9))
def test_csv_is_safe_and_reversible(texts, number, whole):
    texts = [*texts, "nan", "True", "1e3", ""]
    frame = pd.DataFrame({texts[0]: texts, "x": number, "y": whole, "z": True})
    text = to_csv(frame)
    pd.testing.assert_frame_equal(from_csv(text), frame, check_exact=True)
    for cell, *_ in csv.reader(io.StringIO(text, newline="")):
        assert not cell.lstrip().startswith(("=", "+", "-", "@")) or not cell[1:].strip("1.")


def test_stale_files_go_and_a_users_files_stay(small, folder):
    (folder / "notes.txt").write_text("mine")
    (folder / "imputed-1.csv").write_text("mine")
    small.save(folder)
    ours = {"correlation.csv", "report.html", "run.json", "result.zip"}
    assert set(contents(folder)) == ours | {"notes.txt", "imputed-1.csv"}
    assert hs.load(folder).graph is None


@pytest.mark.parametrize("name", ["correlation.csv", "report.html", "run.json"])
def test_a_users_file_of_the_same_name_is_not_replaced(small, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(hs.HalfseenError, match=name):
        small.save(tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


def test_the_input_is_not_replaced(folder):
    before, again = contents(folder), do("correlate", folder / "scores.csv", estimator="pearson")
    with pytest.raises(hs.HalfseenError, match="would replace the input"):
        again.save(folder)
    assert contents(folder) == before


def test_a_file_is_no_folder(small, saved):
    with pytest.raises(hs.HalfseenError, match="not a folder"):
        small.save(saved / "edges.csv" / "below")


def failing_replace(monkeypatch, step, error):
    steps, replace = iter(range(1000)), os.replace

    def flaky(source, target):
        if next(steps) == step:
            raise error
        replace(source, target)

    monkeypatch.setattr(atomic.os, "replace", flaky)


@pytest.fixture
def plain_report(monkeypatch):
    monkeypatch.setattr("halfseen._report.page.render", lambda result: "a report")


@pytest.mark.usefixtures("plain_report")
@pytest.mark.parametrize("error", [OSError("disk full"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_the_earlier_result(small, folder, monkeypatch, error):
    before = contents(folder)
    for step in range(len(before) + 6):
        with monkeypatch.context() as patch:
            failing_replace(patch, step, error)
            with pytest.raises((hs.HalfseenError, KeyboardInterrupt)):
                small.save(folder)
        assert contents(folder) == before


@pytest.mark.usefixtures("plain_report")
@pytest.mark.parametrize("step", [0, 1, 5, 8, 10, 12])
def test_a_killed_save_leaves_the_earlier_result(small, folder, monkeypatch, step):
    before = contents(folder)
    with monkeypatch.context() as patch:
        failing_replace(patch, step, SystemExit())
        patch.setattr(atomic, "_settle", lambda work: None)
        with pytest.raises(SystemExit):
            small.save(folder)
    assert hs.load(folder).graph is not None
    atomic.recover(folder)
    assert contents(folder) == before


def test_a_newer_format_is_named(small, folder):
    record = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(record | {"format": 2}))
    for action in (hs.load, hs.run, small.save):
        with pytest.raises(hs.HalfseenError, match="newer halfseen"):
            action(folder)


@pytest.mark.parametrize("name", ["run.json", "result.zip"])
@pytest.mark.parametrize("damage", ["cut", "flipped", "deleted"])
def test_damage_is_named(folder, name, damage):
    path, data = folder / name, bytearray((folder / name).read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data if damage == "flipped" else data[:100])
    if damage == "deleted":
        path.unlink()
    with pytest.raises(hs.HalfseenError, match=name):
        hs.load(folder)


def test_a_pickle_is_not_opened(folder):
    with zipfile.ZipFile(folder / "result.zip", "w") as archive:
        archive.writestr("result.json", '{"array": "0.npy"}')
        with archive.open("0.npy", "w") as member:
            np.save(member, np.array([dataclasses.MISSING]), allow_pickle=True)
    with pytest.raises(hs.HalfseenError, match="damaged"):
        hs.load(folder)
