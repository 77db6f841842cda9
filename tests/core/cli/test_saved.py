from support.studies import TESTS
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app


def test_explain_prints_what_the_saved_graph_says():
    folder = TESTS / "core/stored_result_1/analyzed"
    printed = CliRunner().invoke(app, ["explain", str(folder), "age", "weight"]).stdout
    assert printed == hs.load(folder).graph.explain("age", "weight") + "\n"


def test_the_stated_and_the_best_graph_are_told_apart():
    folder = str(TESTS / "core/stored_result_2/weighed")
    graph = hs.load(folder).graph
    for flags, found in (([], graph), (["--best"], graph.best), (["--dag"], graph.to_dag())):
        done = CliRunner().invoke(app, ["export", folder, "--to", "dagitty", *flags])
        assert done.stdout == found.to_dagitty()
        assert ("stated graph" in done.stderr) == (not flags)
    for flags, found in (([], graph), (["--best"], graph.best)):
        done = CliRunner().invoke(app, ["effect", folder, "dose", "harm", *flags])
        assert done.stdout == f"{found.effect('dose', 'harm')}\n"
