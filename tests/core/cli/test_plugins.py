import sys

import pytest
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app
from halfseen._registry import registry

GOOD = '''
from pathlib import Path
from typing import Literal
from pydantic import Field
from halfseen.plugin import Dissimilarity, hookimpl

class Root(Dissimilarity):
    """The root of [one] minus r.

    More words."""
    name = "root"
    power: float = Field(0.5, gt=0, le=2, description="The power")
    sign: Literal["keep", "drop"] = Field("keep", description="Of r")

    def measure(self, correlations):
        return (1 - correlations) ** self.power

class Backwards(Root):
    """It clashes with a built-in, and is wrong."""
    name = "one-minus-r"

    def measure(self, correlations):
        return abs(correlations)

@hookimpl
def halfseen_methods():
    return [Root, Backwards]

@hookimpl
def halfseen_presets():
    return [Path(__file__).parent / "torn.toml"]
'''


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    for name, source in {"acme": GOOD, "rusty": "import no_such_library"}.items():
        info = tmp_path / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[halfseen]\n{name} = {name}_plugin\n")
        (tmp_path / f"{name}_plugin.py").write_text(source)
    (tmp_path / "torn.toml").write_text("[search")
    monkeypatch.syspath_prepend(tmp_path)
    registry.cache_clear()
    yield
    registry.cache_clear()
    sys.modules.pop("acme_plugin", None)


def plugins(*arguments):
    return CliRunner().invoke(app, ["plugins", *arguments], catch_exceptions=False)


def test_lists_every_method_and_preset_and_what_is_broken():
    result = plugins()
    assert result.exit_code == 0
    for entry in (entry for kind in registry().methods.values() for entry in kind.values()):
        assert f"\n  {entry.name} (from {entry.origin}" in result.stdout
    assert "copula (from halfseen, the default)" in result.stdout
    assert "rank-pc: estimator kendall" in result.stdout
    assert "torn: broken." in result.stdout
    assert "broken plugin rusty (rusty_plugin)\n  ModuleNotFoundError" in result.stdout


def test_shows_options_of_what_is_named():
    assert plugins("root").stdout.splitlines()[:5] == [
        "dissimilarity",
        "  root (from acme)",
        "    The root of [one] minus r.",
        "      power = 0.5 [> 0, <= 2]  The power",
        '      sign = "keep" [keep | drop]  Of r',
    ]
    assert "acme:one-minus-r (from acme)" in plugins("dissimilarity").stdout
    lines = plugins("mds", "acme", "pc").stdout.splitlines()
    assert {line for line in lines if line.isalpha()} == {"mds", "dissimilarity", "search"}


def test_an_unknown_name_gets_a_suggestion_and_the_broken_plugins():
    with pytest.raises(hs.HalfseenError, match=r"Did you mean 'root'.*rusty.*no_such_library"):
        plugins("rot")


def test_check_exits_1_on_a_fault():
    assert plugins("--check", "root").exit_code == 0
    result = plugins("--check", "acme")
    assert result.exit_code == 1
    said = " ".join(result.stdout.split())
    assert "failed returns_what_its_kind_must: The dissimilarity 'one-minus-r' returned" in said
    assert "with a zero diagonal" in said
