"""The command that gives an effect: from a table in its own units, or from a saved graph."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from halfseen._base.errors import HalfseenError
from halfseen._cli import flags
from halfseen._cli.jobs import Folder, do
from halfseen._cli.reading import reading
from halfseen._cli.saved import Best, Variable, saved_graph


@flags.with_flags(
    flags.asking,
    flags.shifting,
    reading,
    flags.estimating,
    flags.imputing,
    flags.searching,
    flags.running,
)
def effect(
    settings: dict[str, Any],
    source: Annotated[Path, Argument(help="A table, or the folder of a saved result.")],
    cause: Variable,
    outcome: Variable,
    out: Folder = None,
    csv: Annotated[bool, Option("--csv", help="Print a table in place of words.")] = False,
    best: Best = False,
) -> None:
    """The effect of CAUSE on OUTCOME: in a table's own units, or by a saved result's graph."""
    from halfseen._storage.csv import to_csv

    if not (source.expanduser().is_dir() or source.name in ("run.json", "result.zip")):
        if best:
            raise HalfseenError("--best is for a saved result. For one answer, give --adjust.")
        settings["effect"] = settings.get("effect", {}) | {"cause": cause, "outcome": outcome}
        do("effect", source, out, settings, "effect.csv" if csv else None)
        return
    if out is not None or any(value != {} for value in settings.values()):
        raise HalfseenError(
            f"{source} is a saved result, which holds no rows, so only --csv and --best apply. For "
            "an effect in the table's own units, give the table."
        )
    found = saved_graph(source, best, (cause, outcome)).effect(cause, outcome)
    print(to_csv(found.table) if csv else f"{found}\n", end="")
