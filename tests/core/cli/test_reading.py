def test_flags_declare_types(check):
    _, out, _ = check("--na=-999,inf --nominal risk --ordinal 'town, now=Rome,Bonn,Oslo' --keep id")
    assert "Rome < Bonn < Oslo" in out
    assert "risk nominal (declared)" in out
    assert "id continuous" in out
