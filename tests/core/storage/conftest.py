import shutil

import pytest
from support.storage import NAMES, do


@pytest.fixture(scope="session")
def small_result(frame_to_save):
    return do("correlate", frame_to_save[NAMES], estimator="pearson")


@pytest.fixture
def folder(saved_folder, tmp_path):
    return shutil.copytree(saved_folder, tmp_path / "out")
