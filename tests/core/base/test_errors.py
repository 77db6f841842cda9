from halfseen.plugin import listing, unknown


def test_an_unknown_name_gets_the_nearest_in_any_case_and_the_rest():
    said = str(unknown("column", "AGEE", ["age", "sex"]))
    assert said == "Unknown column 'AGEE'. Did you mean 'age'? Available: 'age', 'sex'."


def test_a_long_listing_is_cut_short():
    assert listing("abcde", 2) == "'a', 'b' and 3 more"
