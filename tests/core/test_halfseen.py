import halfseen as hs


def test_every_public_name_loads_and_no_other():
    assert [getattr(hs, name).__name__ for name in hs.__all__] == hs.__all__
    assert not hasattr(hs, "discovr")
