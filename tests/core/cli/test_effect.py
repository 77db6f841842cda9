import pytest
from support.patients import patients
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app


@pytest.fixture
def file(tmp_path):
    patients(n=300).to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


def run(*words):
    return CliRunner().invoke(app, [*map(str, words)])


def test_a_table_gives_the_effect_in_its_own_units(file):
    expected = hs.effect(file, "drug", "mmHg", adjust=["risk"], reference=1)
    words = "effect", file, "drug", "mmHg", "--adjust", "risk", "--reference", "1"
    assert run(*words).stdout == f"{expected}\n"
    assert run(*words, "--csv").stdout.startswith("contrast,estimate,lower,upper,scale\n")


def test_a_folder_gives_that_of_its_graph_and_takes_no_other_flags(file):
    out = file.with_name("out")
    run("analyze", file, "--effect", "drug,mmHg", "--adjust", "", "-o", out)
    assert hs.load(out).effect.adjustment == ()
    assert "In standard deviations" in run("effect", out, "risk", "mmHg").stdout
    assert "holds no rows" in str(run("effect", out, "risk", "mmHg", "--seed", 1).exception)


def test_a_pipeline_file_asks_the_same(file):
    text = (
        'job = "effect"\n[data]\npath = "table.csv"\n[effect]\ncause = "drug"\noutcome = "mmHg"\n'
    )
    file.with_name("p.toml").write_text(text)
    assert str(hs.run(file.with_name("p.toml")).effect) == str(hs.effect(file, "drug", "mmHg"))
    for wrong, message in (
        (text.split("[effect]")[0], "needs an"),
        (text.replace('"effect"', '"cluster"'), "ignored"),
    ):
        file.with_name("p.toml").write_text(wrong)
        with pytest.raises(hs.HalfseenError, match=message):
            hs.run(file.with_name("p.toml"))
