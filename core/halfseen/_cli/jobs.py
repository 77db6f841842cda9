"""The commands that run a pipeline on a file."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from halfseen._base.errors import HalfseenError
from halfseen._base.progress import say
from halfseen._cli import flags
from halfseen._cli.flags import with_flags
from halfseen._cli.reading import reading

File = Annotated[Path, Argument(help="The table: CSV, TSV, xlsx, Parquet, Stata or SPSS.")]
Folder = Annotated[Path | None, Option("-o", "--out", help="Save the result in this folder.")]
_ESTIMATE = (reading, flags.estimating, flags.imputing)
_COMPLETE = (flags.completing, flags.shifting)


@with_flags(*_ESTIMATE, flags.searching, flags.clustering, flags.asking, *_COMPLETE, flags.running)
def analyze(
    settings: dict[str, Any],
    file: File,
    out: Folder = None,
    effect: Annotated[str | None, flags.flag("Also estimate this effect.", "CAUSE,OUTCOME")] = None,
) -> None:
    """The main job: causal graph, clusters of variables and report.html."""
    if effect is not None:
        if len(pair := flags.names(effect)) != 2:
            raise HalfseenError(f"--effect {effect!r} must be two names: --effect CAUSE,OUTCOME.")
        settings["effect"] = settings.get("effect", {}) | {"cause": pair[0], "outcome": pair[1]}
    do("analyze", file, out, settings)


@with_flags(*_ESTIMATE, flags.running)
def correlate(settings: dict[str, Any], file: File, out: Folder = None) -> None:
    """Estimate the latent correlations. Without -o, print them as CSV."""
    do("correlate", file, out, settings)


@with_flags(*_ESTIMATE, flags.searching, flags.running)
def discover(settings: dict[str, Any], file: File, out: Folder = None) -> None:
    """Find the causal graph. Without -o, print its edges as CSV."""
    do("discover", file, out, settings)


@with_flags(*_ESTIMATE, flags.clustering, flags.running)
def cluster(
    settings: dict[str, Any],
    file: File,
    out: Folder = None,
    scores: Annotated[bool, Option("--scores", help="Print each row's scores as CSV.")] = False,
) -> None:
    """Group the variables. Without -o, print the clusters as CSV."""
    do("cluster", file, out, settings, "scores.csv" if scores else None)


@with_flags(*_COMPLETE, reading, flags.imputing, flags.running)
def impute(
    settings: dict[str, Any],
    file: File,
    out: Folder = None,
    pooled: Annotated[
        bool, Option("--pooled", help="Print the model's coefficients as CSV.")
    ] = False,
) -> None:
    """Fill the gaps. Without -o, print the completed tables as one CSV."""
    do("impute", file, out, settings, "pooled.csv" if pooled else None)


def do(
    job: str, file: Path, out: Path | None, settings: dict[str, Any], csv: str | None = None
) -> None:
    """Run one job, then save or print its result. `csv` names a table that is to be printed."""
    from halfseen._pipeline.execute import execute
    from halfseen._pipeline.plan import Choices
    from halfseen._storage.folder import check_folder
    from halfseen._storage.views import main_csv

    read, jobs = settings.pop("data", {}), settings.pop("jobs", None)
    scheduler = settings.pop("scheduler", None)
    choices = Choices(job=job, **settings)
    if out is not None:
        check_folder(out, file, job)
    result = execute(file, choices, read, jobs, scheduler).result()
    saved = None if out is None else result.save(out)  # first, since stdout may be closed
    if csv or (out is None and job not in ("analyze", "effect")):
        print(main_csv(result, csv), end="")
    else:
        print(result.effect if job == "effect" else result)
    if saved:
        say(f"Saved in {saved}.")
