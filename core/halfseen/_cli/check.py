"""`halfseen check`: show how a table is read, before any long work."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from halfseen._base.errors import HalfseenError
from halfseen._base.progress import say
from halfseen._cli.flags import with_flags
from halfseen._cli.jobs import File
from halfseen._cli.reading import reading

_WRITE = "Write a pipeline file to edit: this .toml file, or pipeline.toml in this folder."


@with_flags(reading)
def check(
    settings: dict[str, Any],
    file: File,
    out: Annotated[Path | None, Option("-o", "--out", help=_WRITE, show_default=False)] = None,
) -> None:
    """Show each column's type, the gaps, every guess and every problem."""
    from halfseen._reading import examine
    from halfseen._report.table_check import describe
    from halfseen._storage.pipeline_file import write_pipeline

    table, problems = examine(file, **settings.get("data", {}))
    print(describe(table))
    if out is not None:
        path = write_pipeline(table, problems, out)
        say(f"Wrote {path}. Edit it, then run it with `halfseen run`.")
    if problems:
        raise HalfseenError("\nerror: ".join(problems.values()))
