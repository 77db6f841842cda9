import halfseen as hs


def test_the_survey_reads_with_no_options():
    made = hs.simulate("survey")
    columns = {column.name: column for column in hs.read(made.data).columns}
    assert tuple(columns) == made.names
    kinds = [columns[name].kind for name in ("bmi", "sex", "health", "area")]
    assert kinds == ["continuous", "binary", "ordinal", "nominal"]
    assert columns["health"].levels == ("poor", "fair", "good", "very good", "excellent")
    assert not any(column.gate for column in columns.values())
