"""Running what a file describes, and opening what was saved."""

import os
from pathlib import Path

from halfseen._reading import Data
from halfseen._results.result import Result
from halfseen._storage.folder import load_result
from halfseen._storage.pipeline_file import Location, read_pipeline, run_pipeline
from halfseen._studies.checkpoints import load_study
from halfseen._studies.result import Study


def run(
    path: Location,
    *,
    data: Data | None = None,
    output: Location | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Run a pipeline file, or repeat the run that a result's run.json or folder records.

    `data` and `output` take the place of the file's own. The result is saved if there is an
    output folder; a run.json names none. A recorded input that has changed is refused, unless it
    is given as `data`.
    """
    return run_pipeline(read_pipeline(path), data, output, jobs, scheduler)


def load(folder: Location) -> Result | Study:
    """Open a saved Result, or a study. Only `impute` keeps the data: an estimate has no `table`."""
    path = Path(folder).expanduser()
    is_study = os.path.isfile(path / "study.json") and not os.path.isfile(path / "run.json")
    return load_study(path) if is_study else load_result(path)
