"""The command that runs a pipeline file, or repeats a run."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from halfseen._base.progress import say
from halfseen._cli.jobs import Folder


def run(
    pipeline: Annotated[Path, Argument(help="A pipeline file, or a result's run.json.")],
    out: Folder = None,
    data: Annotated[Path | None, Option(help="A table in place of the pipeline's own.")] = None,
    jobs: Annotated[int | None, Option(help="Threads.  [default: all cores]")] = None,
    scheduler: Annotated[str | None, Option(help="A Dask scheduler for the resamples.")] = None,
) -> None:
    """Run a pipeline file, or repeat a run from its run.json."""
    from halfseen._storage.pipeline_file import read_pipeline, run_pipeline
    from halfseen._storage.views import main_csv

    checked = read_pipeline(pipeline)
    result, folder = run_pipeline(checked, data, out, jobs, scheduler), out or checked.output
    if folder is None and checked.choices.job != "analyze":
        print(main_csv(result), end="")
        return
    print(result)
    say("Nothing was saved: add -o DIR for that." if folder is None else f"Saved in {folder}.")
