from halfseen._reading.findings import first_few


def test_only_the_first_few_of_many_are_listed():
    assert first_few(["a", "b"]) == "a, b"
    shown, rest = first_few(["a"] * 100).split(" and ")
    assert rest == f"{100 - shown.count('a')} more"
