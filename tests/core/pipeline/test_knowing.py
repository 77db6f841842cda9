import json

import pytest
from support.order import edges

import halfseen as hs
from halfseen._data.design import Design
from halfseen._data.knowledge import Knowledge
from halfseen._pipeline.knowing import completed

INTO_AGE = hs.Estimate.from_matrix(
    [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]], 900, ["a", "b", "age"]
)
PAIR = hs.Estimate.from_matrix([[1, 0.5], [0.5, 1]], 900, ["a", "age"])


def notes(graph):
    return {note.code: note for note in graph.notes}


PLAIN = "Age|AGE|age_years|Age (years)|agecat|Sex|gender|Race1|race/ethnicity|ethnicity|patient_age"


@pytest.mark.parametrize("name", [*PLAIN.split("|"), "birth_year", "BirthYear", "year of birth"])
def test_plain_names_are_exogenous(name):
    assert completed(Knowledge(), [name, "x"], Design())[0].exogenous == (name,)


def test_other_names_and_the_items_of_a_scale_are_not():
    names = "DiabetesAge|age at death|SexAge|sex_partners|stage|wage|race time|year|sex1|sex2|sex3"
    assert completed(Knowledge(), names.split("|"), Design()) == (Knowledge(exogenous=()), ())


@pytest.mark.parametrize("search", ["order", "pc"])
def test_the_guess_is_obeyed_and_listed(search):
    graph = hs.discover(PAIR, search=search)
    assert edges(graph) == {("age", "a", "directed")}
    assert (notes(graph)["exogenous"].variables, notes(graph)["exogenous"].level) == (
        ("age",),
        "guess",
    )
    assert "age is taken as exogenous" in graph.explain("a", "age")


@pytest.mark.parametrize(
    "known",
    [
        {"exogenous": []},
        {"exogenous": "a"},
        {"outcomes": ["age"]},
        {"required": [("a", "age")]},
        {"forbidden": [("age", "a")]},
        {"tiers": [["a"], ["age"]]},
        {"tiers": [["a"]]},
        {"preset": "rank-pc"},
    ],
)
def test_the_users_knowledge_or_a_preset_overrules_the_guess(known):
    graph = hs.discover(PAIR, **known)
    assert graph.pdag[0, 1]
    assert "exogenous" not in notes(graph)


def test_other_knowledge_leaves_the_guess():
    assert hs.discover(INTO_AGE, required=[("a", "b")]).knowledge.exogenous == ("age",)


def test_a_lone_tier_comes_before_the_rest():
    graph = hs.discover(INTO_AGE, tiers=[["age"]], exogenous=[])
    assert graph.knowledge.tiers == (("age",), ("a", "b"))
    assert not graph.pdag[:, 2].any()


@pytest.mark.parametrize("known", [{}, {"exogenous": [], "outcomes": ["a"]}])
def test_arrows_that_the_data_speak_against_are_obeyed_with_a_warning(known):
    with pytest.warns(hs.HalfseenWarning, match="speak strongly against.*'a' -> 'age'"):
        graph = hs.discover(INTO_AGE, **known)
    assert ("age", "a", "directed") in edges(graph)
    assert ("taken as exogenous" in notes(graph)["knowledge-disputed"].message) == (not known)
    assert "would speak strongly for a -> age" in graph.explain("a", "age")


@pytest.mark.parametrize("search", ["order", "pc"])
def test_so_is_a_strong_edge_that_is_ruled_out(search):
    graph = hs.discover(PAIR, nonadjacent=[("age", "a")], search=search)
    assert "'a' -- 'age'" in notes(graph)["knowledge-disputed"].message


@pytest.mark.parametrize(
    "known", [{"outcomes": ["age"]}, {"exogenous": [], "nonadjacent": [("a", "b")]}]
)
def test_knowledge_that_fits_gets_no_warning(known):
    assert not hs.discover(INTO_AGE, **known).notes


@pytest.mark.parametrize("options", [{}, {"preset": "rank-pc"}, {"outcomes": ["health"]}])
def test_a_saved_run_repeats_with_the_same_knowledge(tmp_path, options):
    hs.simulate("survey", n=300).data[["age", "systolic", "health"]].to_csv(
        tmp_path / "t.csv", index=False
    )
    first = hs.analyze(tmp_path / "t.csv", **options)
    record = json.loads((first.save(tmp_path / "out") / "run.json").read_text())
    assert record["pipeline"]["knowledge"]["outcomes"] == options.get("outcomes", [])
    for again in (
        hs.load(tmp_path / "out"),
        hs.run(tmp_path / "out/run.json", output=tmp_path / "again"),
    ):
        assert again.graph.knowledge == first.graph.knowledge
        assert again.graph.pairs.equals(first.graph.pairs)
        assert str(again.graph.effect("age", "health")) == str(first.graph.effect("age", "health"))
