import pytest
from support.storage import contents, do

import halfseen as hs


def test_a_loaded_result_saves_the_same_files(saved_folder, tmp_path):
    assert contents(hs.load(saved_folder).save(tmp_path)) == contents(saved_folder)


def test_stale_files_go_and_a_users_files_stay(small_result, folder):
    (folder / "notes.txt").write_text("mine")
    (folder / "imputed-1.csv").write_text("mine")
    small_result.save(folder)
    ours = {"correlation.csv", "report.html", "run.json", "result.zip"}
    assert set(contents(folder)) == ours | {"notes.txt", "imputed-1.csv"}
    assert hs.load(folder).graph is None


@pytest.mark.parametrize("name", ["correlation.csv", "report.html", "run.json"])
def test_a_users_file_of_the_same_name_is_not_replaced(small_result, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(hs.HalfseenError, match=name):
        small_result.save(tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


def test_the_input_is_not_replaced(folder):
    before, again = contents(folder), do("correlate", folder / "scores.csv", estimator="pearson")
    with pytest.raises(hs.HalfseenError, match="would replace the input"):
        again.save(folder)
    assert contents(folder) == before


def test_a_file_is_no_folder(small_result, saved_folder):
    with pytest.raises(hs.HalfseenError, match="not a folder"):
        small_result.save(saved_folder / "edges.csv" / "below")
