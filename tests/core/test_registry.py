from importlib.metadata import EntryPoint
from types import SimpleNamespace

import numpy as np
import pytest

import halfseen as hs
from halfseen import _registry
from halfseen._registry import spec
from halfseen.plugin import Estimate, Estimator, hookimpl


class Identity(Estimator):
    """Claims that nothing is correlated."""

    name = "identity"

    def estimate(self, table, context):
        return Estimate.of(table, np.eye(len(table.names)), table.overlap)


class Impostor(Identity):
    name = "copula"


def plugin(*classes):
    return SimpleNamespace(halfseen_methods=hookimpl(lambda: classes))


@pytest.fixture
def fresh():
    registry = _registry.Registry()
    registry.add_installed()
    return registry


def test_the_defaults_and_nothing_broken(fresh):
    kinds = ["estimator", "ess", "test", "search", "imputer", "dissimilarity", "mds", "clustering"]
    expected = "copula local fisher-z order copula one-minus-r2 proxscal components"
    assert [fresh.find(kind).name for kind in kinds] == expected.split()
    assert fresh.broken == {}


def test_on_a_clash_the_built_in_keeps_the_bare_name(fresh):
    built_in = fresh.find("estimator", "copula")
    fresh.add(plugin(Impostor, Identity), "theirs")
    assert fresh.find("estimator", "copula") is built_in
    assert fresh.find("estimator", "theirs:copula") is Impostor
    assert fresh.find("estimator", "identity") is Identity


def test_a_broken_plugin_is_listed_and_harms_nothing_else(monkeypatch):
    installed = list(_registry.entry_points(group="halfseen"))
    broken = EntryPoint("a-broken", "no_such_module", "halfseen")
    monkeypatch.setattr(_registry, "entry_points", lambda group: [broken, *installed])
    registry = _registry.Registry()
    registry.add_installed()
    assert registry.find("search").name == "order"
    with pytest.raises(hs.HalfseenError, match=r"a-broken.*No module named 'no_such_module'"):
        registry.find("search", "theirs")


def test_a_faulty_plugin_adds_none_of_its_methods(fresh):
    class Unfinished(Estimator):
        name = "unfinished"

    with pytest.raises(hs.HalfseenError, match="Unfinished lacks estimate"):
        fresh.add(plugin(Identity, Unfinished), "theirs")
    assert "identity" not in fresh.methods["estimator"]


def test_an_unpackaged_class_works_and_never_passes_for_a_built_in():
    rows = np.random.default_rng(0).standard_normal((50, 3))
    assert (hs.correlate(rows, estimator=Impostor()).correlations == np.eye(3)).all()
    assert spec(Impostor())["name"].endswith(":copula")


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("oder", "Did you mean 'order'"),
        ({"name": "pc", "alpa": 0.1}, "search 'pc'.*Did you mean 'alpha'"),
        ({"name": "pc", "alpha": 2}, "'alpha' of search 'pc' cannot be 2"),
        (Identity(), "cannot serve as the search"),
        (3, "give a name, a dict or a method"),
    ],
)
def test_a_bad_choice_names_the_culprit(choice, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.method("search", choice)
