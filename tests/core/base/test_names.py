from halfseen._base.names import canonical, places


def test_numbers_within_names_sort_by_value():
    assert canonical(["x10", "y", "x2", "x02"]) == ["x02", "x2", "x10", "y"]


def test_places_are_those_among_the_others():
    assert places("ca", "abc").tolist() == [2, 0]
