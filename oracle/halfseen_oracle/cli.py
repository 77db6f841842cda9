"""The command `halfseen-oracle`."""

import os
import sys
import tomllib
import warnings
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from halfseen import HalfseenError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
_STATUS = {"passed": 0, "failed": 1, "nothing checked": 3}


def _many(text: str, metavar: str) -> Any:
    return Option(help=f"{text}; repeat for more.", metavar=metavar, show_default=False)


@app.command()
def oracle(
    file: Annotated[
        Path | None,
        Argument(help="Your table, or a pipeline file that reads it; with --replay, a recording."),
    ] = None,
    only: Annotated[list[str] | None, _many("A check or an R package", "NAME")] = None,
    swap: Annotated[
        list[str] | None, _many("Test your method in a built-in's place", "KIND.BUILTIN=YOURS")
    ] = None,
    out: Annotated[Path | None, Option("-o", "--out", help="Save the report as JSON.")] = None,
    record: Annotated[Path | None, Option(help="Save R's answers and their inputs.")] = None,
    replay: Annotated[bool, Option("--replay", help="Use a recording; this needs no R.")] = False,
    seed: Annotated[int, Option(help="The seed of the cases.")] = 0,
) -> None:
    """Compare halfseen with R's reference packages, on built-in cases or on your table.

    Exit status: 0 agreement, 1 a disagreement or an error, 2 bad input or no R, 3 nothing checked.
    """
    from halfseen_oracle import running

    chosen: dict[str, Any] = {"only": only or (), "swap": dict(map(_swap, swap or ()))}
    if replay and (record or seed):
        raise HalfseenError("--record and --seed need live R. Remove them, or --replay.")
    data, reading = (file, {}) if replay else _source(file)
    _check_targets([path for path in (out, record) if path], {file, data})
    if replay:
        report = running.replay(file, **chosen)
    else:
        report = running.compare(data, record=record, seed=seed, **chosen, **reading)
    print(report)
    if out is not None:
        report.save(out)
    raise typer.Exit(_STATUS[report.verdict])


def _swap(text: str) -> tuple[str, str]:
    key, equals, name = text.partition("=")
    if not equals:
        raise HalfseenError(f"--swap {text!r} must look like --swap search.pc=my-search.")
    return key, name


def _source(file: Path | None) -> tuple[Path | None, dict[str, Any]]:
    """The table and the options to read it with, which a pipeline file has under [data]."""
    if file is None or file.suffix != ".toml":
        return file, {}
    try:
        reading = tomllib.loads(file.read_text(encoding="utf-8"))["data"]
        return file.parent / reading.pop("path"), reading
    except (ValueError, KeyError, TypeError, AttributeError):
        raise HalfseenError(
            f"{file} is no pipeline file with a `path` under [data]. See `halfseen check`."
        ) from None


def _check_targets(targets: list[Path], inputs: set[Path | None]) -> None:
    taken = {path.resolve() for path in inputs if path}
    for path in targets:
        if path.resolve() in taken:
            raise HalfseenError(f"{path} would be overwritten. Choose another name for the output.")
        if path.is_dir() or not path.parent.is_dir():
            raise HalfseenError(f"Cannot write {path}. Name a file in a folder that exists.")
        taken.add(path.resolve())


def main() -> None:
    """Run the command: notices go to stderr, and bad input exits 2 with no traceback."""
    warnings.formatwarning = lambda message, *_, **__: f"{message}\n"
    try:
        app(prog_name="halfseen-oracle")
    except (HalfseenError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit as ending:
        if ending.code == 130:
            os._exit(130)  # on Ctrl-C, without waiting for R's thread
        raise
