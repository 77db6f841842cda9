import warnings

import pytest
from support.pictures import NAMES, PICTURES, texts

STARTS = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}


@pytest.mark.parametrize("name", PICTURES.split())
def test_a_picture_saves_in_silence_with_names_as_text(pictured_result, name, tmp_path, capfd):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        picture = pictured_result.plot(name)
        for ending, start in STARTS.items():
            path = tmp_path / f"picture.{ending}"
            (picture.draw if name == "graph" else picture.savefig)(str(path))
            assert path.read_bytes().startswith(start)
    assert capfd.readouterr().err == ""
    written = "\n".join(texts((tmp_path / "picture.svg").read_bytes()))
    expected = {"evidence": [], "convergence": pictured_result.estimate.diagnostics["trace_pair"]}
    assert all(label in written for label in expected.get(name, NAMES))
