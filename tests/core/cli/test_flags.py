from halfseen._cli.flags import names


def test_names_split_at_commas_outside_quotes():
    assert names('age, "pain, at rest",sex ') == ["age", "pain, at rest", "sex"]
