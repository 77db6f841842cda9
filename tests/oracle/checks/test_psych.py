from halfseen._inference.scales import factor


def test_loadings_that_are_those_of_a_component(disagreements, monkeypatch):
    monkeypatch.setattr(factor, "_STEPS", 0)
    assert "5 items: omega" in disagreements("reliability")
