import shutil
import subprocess

import pandas as pd
import pytest
from support.curves import bent, product
from support.imputing import codes
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app

MODEL = "y ~ x * z + g"


@pytest.fixture
def file(tmp_path):
    bent(product, "xg", n=200)[0].round(3).to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


def command(*words):
    ran = CliRunner().invoke(app, [*map(str, words)])
    assert ran.exit_code == 0, ran.exception
    return ran.stdout


def test_the_long_format_starts_with_the_gaps(file):
    filled = hs.impute(file, imputer={"m": 2})
    parts = [part.iloc[:, 2:].reset_index(drop=True) for _, part in filled.long().groupby(".imp")]
    for part, table in zip(parts, [pd.read_csv(file), *filled.tables], strict=True):
        pd.testing.assert_frame_equal(part, table, check_dtype=False)
    assert filled.long()[".id"].tolist() == [*range(1, 201)] * 3


def test_mice_takes_the_long_file_and_pools_the_same(file):
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(mice)"], check=False).returncode
    ):
        pytest.skip("It needs R with mice.")
    file.with_name("long.csv").write_text(command("impute", file, "--long"))
    code = (
        'long <- read.csv("long.csv", na.strings = "", stringsAsFactors = TRUE);'
        f"cat(summary(mice::pool(with(mice::as.mids(long), lm({MODEL}))))$std.error)"
    )
    theirs = subprocess.check_output(["Rscript", "-e", code], cwd=file.parent).split()
    assert hs.impute(file).fit(MODEL)["se"].tolist() == pytest.approx([*map(float, theirs)], 1e-5)


def test_the_command_line_folder_report_and_repeat_hold_the_model(file):
    out, options = file.with_name("out"), {"model": MODEL, "shift": {"x": -0.2}, "tipping": "z"}
    flags = "--model", MODEL, "--shift", "x=-0.2", "--tipping", "z", "--set", "imputer.m=4"
    assert "x:z" in command("impute", file, "-o", out, *flags)
    expected = hs.impute(file, imputer={"m": 4}, **options)
    analysed = hs.analyze(file, imputer={"m": 4}, **options)
    for found in (hs.load(out).imputation, hs.run(out).imputation, analysed.imputation):
        pd.testing.assert_frame_equal(found.fit(), expected.model.coefficients)
        pd.testing.assert_frame_equal(found.model.tipping, expected.model.tipping)
        assert found.shift == {"x": -0.2}
    assert command("impute", file, "--pooled", *flags) == (out / "pooled.csv").read_text(
        "utf-8-sig"
    )
    page = (out / "report.html").read_text()
    assert all(
        text in page
        for text in ("The pooled model", "verdict on z", "x by -0.2", "beside observed")
    )
    command("impute", file, "-o", out, "--long")
    assert sorted(path.name for path in out.glob("*.csv")) == ["long.csv"]


@pytest.mark.parametrize("imputer", ["copula", "mean", "em", "da", "pls"])
def test_tables_keep_the_inputs_cells_labels_and_dtypes(gappy_survey, imputer):
    found = hs.impute(gappy_survey, imputer=imputer, jobs=1)
    for table in found.tables:
        pd.testing.assert_frame_equal(table.mask(gappy_survey.isna()), gappy_survey)
        pd.testing.assert_series_equal(table["id"], gappy_survey["id"])
        assert table.drop(columns="id").notna().all(axis=None)
        assert set(table["site"]) == {"north", "south", "west"}
    assert codes(found)["left-out-gaps"] == ("id",)
