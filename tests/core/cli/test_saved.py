from support.studies import TESTS
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app


def test_explain_prints_what_the_saved_graph_says():
    folder = TESTS / "core/stored_result_1/analyzed"
    printed = CliRunner().invoke(app, ["explain", str(folder), "age", "weight"]).stdout
    assert printed == hs.load(folder).graph.explain("age", "weight") + "\n"
