import pytest


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr("halfseen._studies.running._png", lambda summary, metric: b"")
    return tmp_path / "out"
