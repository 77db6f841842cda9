import numpy as np
import pandas as pd
import pytest
from support.edges import model
from support.pipeline_files import PIPELINE
from support.storage import NAMES

import halfseen as hs


@pytest.fixture
def table_file(tmp_path):
    noise = np.random.default_rng(0).standard_normal((300, 3))
    frame = pd.DataFrame(noise.cumsum(axis=1), columns=["a, first", "b", "c"]).assign(same=1)
    frame.to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


@pytest.fixture(scope="session")
def pc_graph():
    return hs.discover(model(), search="pc")


@pytest.fixture
def gappy_survey():
    rng = np.random.default_rng(0)
    z = rng.standard_normal((400, 1)) + rng.standard_normal((400, 5))
    frame = pd.DataFrame(
        {
            "id": [f"person {i}" for i in range(400)],
            "weight": 70 + 8 * z[:, 0],
            "steps": pd.array((5000 + 900 * z[:, 1]).round(), "Int64"),
            "health": pd.cut(z[:, 2], [-9, -1, 1, 9], labels=["poor", "fair", "good"]),
            "smoker": pd.array(z[:, 3] > 0.5, "boolean"),
            "site": rng.choice(["north", "south", "west"], 400),
            "height": (170 + 6 * z[:, 4]).astype("float32"),
        },
    ).set_axis(range(1000, 1400))
    return frame.mask(rng.random(frame.shape) < 0.1)


@pytest.fixture
def project(tmp_path):
    values = np.random.default_rng(0).normal(size=(200, 3)).cumsum(axis=1)
    values[:10, 0] = -9
    (folder := tmp_path / "project").mkdir()
    pd.DataFrame(values, columns=list("abc")).to_csv(folder / "table.csv", index=False)
    (folder / "pipeline.toml").write_text(PIPELINE)
    return folder


@pytest.fixture
def chain_frame():
    noise = np.random.default_rng(0).standard_normal((400, 3))
    return pd.DataFrame(noise.cumsum(axis=1), columns=["age", "bmi", "pulse"])


LEVELS = ["@home", "001", "'-x"]


@pytest.fixture(scope="session")
def frame_to_save():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(200, 6))
    values[:, :3] += 1.5 * rng.normal(size=(200, 1))
    values[:, 3:] += 1.5 * rng.normal(size=(200, 1))
    frame_to_save = pd.DataFrame(values, columns=NAMES).mask(rng.random((200, 6)) < 0.1)
    return frame_to_save.assign(site=rng.choice(LEVELS, 200))


@pytest.fixture(scope="session")
def result_to_save(frame_to_save):
    return hs.analyze(frame_to_save, tiers=[["NA"], ["001"]], stability=2, jobs=1)


@pytest.fixture(scope="session")
def saved_folder(result_to_save, tmp_path_factory):
    return result_to_save.save(tmp_path_factory.mktemp("saved"))
