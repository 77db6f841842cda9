from halfseen._cli.flags import names, searching


def test_names_split_at_commas_outside_quotes():
    assert names('age, "pain, at rest",sex ') == ["age", "pain, at rest", "sex"]


def test_exogenous_may_be_a_list_or_empty_or_left_to_the_guess():
    given = searching(exogenous=["a,b", "c"], outcomes=["d"])["knowledge"]
    assert given == {"exogenous": ["a", "b", "c"], "outcomes": ["d"]}
    assert searching(exogenous=[""])["knowledge"] == {"exogenous": []}
    assert searching()["knowledge"] == {}
