import pytest
from support.studies import PC, study

import halfseen as hs
from halfseen.plugin import Metric


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"simulators": {"name": "asia", "n": 99}}, "simulators.1.n was 150 and is now 99"),
        ({"metrics": ["tpr"]}, "metrics.shd was removed"),
    ],
)
def test_a_changed_study_is_noticed(out, change, message):
    study(out=out, replicates=1)
    before = {path: path.read_bytes() for path in out.glob("*.*")}
    with pytest.raises(hs.HalfseenError, match=message):
        study(out=out, **change)
    assert before == {path: path.read_bytes() for path in out.glob("*.*")}


def test_changed_code_is_noticed(out):
    def metric(body):
        scope = {"Metric": Metric, "__name__": "notebook"}
        exec(f"class M(Metric):\n name = 'm'\n def score(self, found, truth): return {body}", scope)
        return scope["M"]

    study(out=out, replicates=1, metrics=metric(1))
    study(out=out, replicates=1, metrics=metric(1))
    with pytest.raises(hs.HalfseenError, match=r"metrics\.m\.#code"):
        study(out=out, replicates=1, metrics=metric(2))


def test_a_changed_file_beside_the_study_file_is_noticed(out, tmp_path):
    file, network = tmp_path / "study.toml", tmp_path / "network.csv"
    file.write_text('simulators = [{ name = "causal", network = "network.csv" }]')
    keys = {"methods": {"pc": PC}, "metrics": "shd", "replicates": 1, "jobs": 1, "out": out}
    network.write_text(",a,b\na,1,0.5\nb,0,1\n")
    assert hs.study(file, **keys).table["value"].tolist() == [0]
    network.write_text(",a,b\na,1,0.9\nb,0,1\n")
    with pytest.raises(hs.HalfseenError, match="network was"):
        hs.study(file, **keys)
