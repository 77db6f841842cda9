"""The command that runs a study file."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from halfseen._base.progress import say

_OUT = "Save in this folder, or resume there.  [default: ./NAME-results]"


def study(
    file: Annotated[Path, Argument(help="The study, as TOML.")],
    out: Annotated[Path | None, Option("-o", "--out", help=_OUT)] = None,
    replicates: Annotated[int | None, Option(help="In place of the file's number.")] = None,
    seed: Annotated[int | None, Option(help="In place of the file's seed.")] = None,
    jobs: Annotated[int | None, Option(help="Processes.  [default: all cores]")] = None,
    scheduler: Annotated[str | None, Option(help="Run on Dask.", metavar="ADDRESS")] = None,
    retry: Annotated[bool, Option("--retry", help="Run failed replicates again.")] = False,
) -> None:
    """Compare methods on simulated tables. A stopped study resumes."""
    from halfseen._studies.running import study as run

    folder = out or Path(f"{file.stem}-results")
    keys: dict[str, Any] = {"replicates": replicates, "seed": seed}
    given = {key: value for key, value in keys.items() if value is not None}
    result = run(file, out=folder, jobs=jobs, scheduler=scheduler, retry=retry, **given)
    print(result)
    say(f"Saved in {folder}.")
    if result.table["error"].notna().all():
        raise Exit(1)
