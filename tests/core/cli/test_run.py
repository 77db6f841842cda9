from support.written_csv import from_csv
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app


def command(*words):
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


def test_the_commands(project):
    out = project / "out"
    assert command("run", project / "pipeline.toml") == f"{hs.load(out)}\n"
    graph = hs.load(out).graph
    assert command("run", out / "run.json") == (out / "edges.csv").read_text()
    assert command("explain", out, "a", "c") == graph.explain("a", "c") + "\n"
    assert "is identified" in command("effect", out, "a", "c")
    printed = from_csv(command("effect", out, "a", "c", "--csv"))
    assert printed["effect"].equals(graph.effect("a", "c").table["effect"])
    assert command("export", out) == graph.to_dot()
    assert command("export", out, "--to", "pcalg").startswith("variable,a,b,c\na,0,0,0\nb,1,0,0")
