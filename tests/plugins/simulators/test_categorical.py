import json

import pytest

import halfseen as hs

RAIN = {"name": "rain", "levels": ["no", "yes"], "parents": [], "table": [0.7, 0.3]}
ROAD = {
    "name": "road",
    "levels": ["dry", "wet", "icy"],
    "parents": ["rain"],
    "table": [[0.9, 0.1, 0], [0.1, 0.6, 0.3]],
}


def simulated(folder, nodes, **options):
    (path := folder / "network.json").write_text(json.dumps(nodes))
    return hs.simulate("categorical", network=path, **options)


def test_levels_follow_the_tables(tmp_path):
    made = simulated(tmp_path, [RAIN, ROAD], n=20_000)
    shares = made.complete.groupby("rain").road.value_counts(normalize=True)
    assert shares["yes"][ROAD["levels"]].tolist() == pytest.approx([0.1, 0.6, 0.3], abs=0.02)
    assert "icy" not in shares["no"]
    assert made.dag.tolist() == [[False, True], [False, False]]


def test_a_seed_keeps_its_table(tmp_path):
    made = simulated(tmp_path, [RAIN, ROAD], seed=1)
    assert made.data.road.value_counts().to_dict() == {"dry": 1306, "wet": 486, "icy": 178}


def test_the_random_network_is_connected_and_read_as_categories():
    made = hs.simulate("categorical")
    assert (made.dag.any(axis=0) | made.dag.any(axis=1)).all()
    assert [c.kind in ("binary", "nominal") for c in hs.read(made.data).columns] == [True] * 8


@pytest.mark.parametrize(
    ("nodes", "complaint"),
    [
        (RAIN, "must be a JSON list"),
        ([RAIN], "at least 2 nodes"),
        ([RAIN, {"name": "road"}], "node 2: levels: Field required"),
        ([RAIN, RAIN], "'rain' is listed twice"),
        ([ROAD, RAIN], "parent 'rain', which must be listed before it"),
        ([RAIN | {"levels": ["no", "no"]}, ROAD], "repeats a level"),
        ([RAIN, ROAD | {"table": [0.2, 0.3, 0.5]}], r"shape \(2, 3\)"),
        ([RAIN, ROAD | {"table": [[1, 0, 0], ["a"]]}], r"shape \(2, 3\)"),
        ([RAIN | {"table": [0.7, 0.7]}, ROAD], "sum to 1"),
        ([RAIN | {"table": [1.5, -0.5]}, ROAD], "probabilities"),
    ],
)
def test_a_bad_network_is_refused(tmp_path, nodes, complaint):
    with pytest.raises(hs.HalfseenError, match=complaint):
        simulated(tmp_path, nodes)


def test_a_file_that_is_not_json_is_refused(tmp_path):
    (path := tmp_path / "network.csv").write_text("a,b\n1,2\n")
    with pytest.raises(hs.HalfseenError, match="Invalid JSON"):
        hs.simulate("categorical", network=path)
