"""The command line. Nothing here imports a numerical library before a command runs."""

import atexit
import gc
import io
import os
import sys
import threading
import warnings
from typing import Any, cast

import typer

from halfseen._base.errors import HalfseenError, HalfseenWarning
from halfseen._base.progress import say
from halfseen._cli import jobs, run, saved
from halfseen._cli.check import check
from halfseen._cli.demo import demo
from halfseen._cli.effect import effect
from halfseen._cli.flags import Command
from halfseen._cli.plugins import plugins
from halfseen._cli.study import study

app = typer.Typer(
    help="Causal graphs and clusters of variables from mixed tables with missing values.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
_JOBS = (jobs.analyze, check, jobs.correlate, jobs.discover, jobs.cluster, jobs.impute)
for command in (*_JOBS, run.run, saved.explain, effect, saved.export, study, plugins, demo):
    app.command()(cast(Command, command))


def main() -> None:
    """Run the command line: notices go to stderr, and bad input exits 2 with no traceback."""
    # Imports make many objects that live to the end. Looking through them for garbage, then and
    # on exit, would take a fifth of a small job's time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as the saved files are
    warnings.simplefilter("always", HalfseenWarning)
    warnings.showwarning = _show_warning
    try:
        app(prog_name="halfseen")
    except HalfseenError as error:
        say(f"error: {error}")
        sys.exit(2)
    except SystemExit as ending:
        if ending.code != 130:
            raise
        say("Stopped.")
        if sum(not thread.daemon for thread in threading.enumerate()) > 1:
            os._exit(130)  # without waiting for a thread that is compiling
        raise


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    say(str(message) if issubclass(category, HalfseenWarning) else f"warning: {message}")
