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
    """Run a pipeline file, or repeat a saved run.

    Parameters
    ----------
    path : path
        A pipeline file, a result's run.json, or its folder.
    data : path, DataFrame, array or Table, optional
        Takes the place of the file's own input. A recorded input that has changed is refused,
        unless it is given here.
    output : path, optional
        Takes the place of the file's own output folder. The result is saved if there is one; a
        run.json names none.
    jobs : int, optional
        The number of threads. By default, one for each core.
    scheduler : str, optional
        The address of a Dask scheduler that runs the repeats of `stability`.

    Returns
    -------
    Result
        The parts that the file's job makes.

    Examples
    --------
    >>> import tempfile
    >>> import halfseen as hs
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> folder = tempfile.TemporaryDirectory()
    >>> result = hs.analyze(data)
    >>> path = result.save(folder.name)
    >>> hs.run(path, data=data).graph.edges.equals(result.graph.edges)
    True
    >>> folder.cleanup()
    """
    return run_pipeline(read_pipeline(path), data, output, jobs, scheduler)


def load(folder: Location) -> Result | Study:
    """Open a saved result or study.

    Parameters
    ----------
    folder : path
        A folder that `Result.save`, `study` or a command wrote.

    Returns
    -------
    Result or Study
        Only `impute` saves the data, so a loaded estimate has no `table`.

    Examples
    --------
    >>> import tempfile
    >>> import halfseen as hs
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> folder = tempfile.TemporaryDirectory()
    >>> result = hs.analyze(data)
    >>> path = result.save(folder.name)
    >>> hs.load(path).graph.edges.equals(result.graph.edges)
    True
    >>> folder.cleanup()
    """
    path = Path(folder).expanduser()
    is_study = os.path.isfile(path / "study.json") and not os.path.isfile(path / "run.json")
    return load_study(path) if is_study else load_result(path)
