from halfseen._reading.remedies import for_column, for_values


def test_a_remedy_can_be_pasted_into_python_and_into_a_shell():
    assert for_column("keep", "my age") == "keep=['my age'] (--keep 'my age')"
    assert for_values("na", "age", [98, 99]) == "na={'age': [98, 99]} (--na age=98,99)"
