import tomllib

import numpy as np
import pytest
from support.levels import groups

import halfseen as hs


def test_every_problem_is_listed_with_a_flag_that_settles_it(check):
    code, out, err = check()
    assert code == 2
    assert "low < medium < high" in out
    flags = ["--na 'body mass=-999'", "--na rate=inf"]
    assert all(flag in err for flag in flags)
    code, out, _ = check(" ".join(flags))
    assert code == 0
    assert "body mass continuous 2%" in out
    assert "id left out identifier" in out
    assert "without 'risk'" in out


def test_the_pipeline_file_reads_the_same_table_and_is_not_overwritten(check, messy_file):
    target = messy_file.parent / "work" / "p.toml"
    assert check(f"--na=-999,inf -o {target}")[0] == 0
    data = tomllib.loads(target.read_text())["data"]
    assert data.pop("path") == "../t.csv"
    again, first = hs.read(messy_file, **data), hs.read(messy_file, na=[-999, np.inf])
    np.testing.assert_array_equal(again.values, first.values)
    assert again.notes == ()
    target.write_text("edited")
    assert check(f"--na=-999,inf -o {target}")[0] == 2
    assert target.read_text() == "edited"


@pytest.mark.parametrize(("flag", "acts"), [("--nominal", "level"), ("--latent", "latent")])
@pytest.mark.parametrize("levels", [[0, 1], ["no", "yes"]])
def test_the_pipeline_file_keeps_what_acts(check, messy_file, levels, flag, acts):
    frame, target = groups(n=100), messy_file.parent / "p.toml"
    frame.assign(g=np.array(levels)[frame["g"]]).to_csv(messy_file, index=False)
    assert check(f"{flag} g -o {target}")[0] == 0
    data = tomllib.loads(target.read_text())["data"]
    again = hs.read(messy_file.parent / data.pop("path"), **data)
    assert [column.acts for column in again.columns] == [acts, None, None, None]
