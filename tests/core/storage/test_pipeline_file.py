import pandas as pd
import pytest
from support.pipeline_files import PIPELINE

import halfseen as hs


def test_a_file_runs_as_the_keywords_do(project):
    result = hs.run(project / "pipeline.toml", jobs=1)
    options = {"search": {"name": "pc", "alpha": 0.05}, "tiers": [["a"], ["b", "c"]], "seed": 3}
    wanted = hs.discover(project / "table.csv", na=[-9], **options).edges
    pd.testing.assert_frame_equal(result.graph.edges, wanted)
    pd.testing.assert_frame_equal(hs.load(project / "out").graph.edges, wanted)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("output", "ouput", "Did you mean 'output'"),
        ("alpha", "alhpa", "Did you mean 'alpha'"),
        ("path", "pth", "Did you mean 'path'"),
        ("na =", "nominals =", "Did you mean 'nominal'"),
        ("tiers", "teirs", "Did you mean 'tiers'"),
        ("tiers", "seed = 1\ntiers", "above the first"),
        ('"pc"', '"pcc"', "Did you mean 'pc'"),
        ("seed = 3", "seed = -3", "seed"),
        ("format = 1", "format = 3", "newer halfseen"),
        ("format = 1", "format = '1'", "Write format = 2"),
        ('"out"', "3", "path in quotes"),
        ("[data]", "[data", "TOML"),
        ('"out"', '"pipeline.toml"', "not a folder"),
    ],
)
def test_a_mistake_is_found_before_the_data_are_read(project, old, new, message):
    (project / "table.csv").unlink()
    (project / "pipeline.toml").write_text(PIPELINE.replace(old, new))
    with pytest.raises(hs.HalfseenError, match=message):
        hs.run(project / "pipeline.toml")
