"""The commands that ask the graph of a saved result."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from halfseen._base.errors import HalfseenError

if TYPE_CHECKING:
    from halfseen._results.graph import Graph

Saved = Annotated[Path, Argument(help="The folder that `analyze` or `discover` wrote.")]
Variable = Annotated[str, Argument(help="A variable.")]


class Language(StrEnum):
    DOT = "dot"
    GRAPHML = "graphml"
    DAGITTY = "dagitty"
    PCALG = "pcalg"


def effect(
    folder: Saved,
    cause: Variable,
    outcome: Variable,
    csv: Annotated[bool, Option("--csv", help="Print a table in place of words.")] = False,
) -> None:
    """The possible total effects of CAUSE on OUTCOME in a saved result."""
    from halfseen._storage.csv import to_csv

    found = _graph(folder).effect(cause, outcome)
    print(to_csv(found.table) if csv else f"{found}\n", end="")


def explain(folder: Saved, a: Variable, b: Variable) -> None:
    """Why A and B have an edge in a saved result, or why not."""
    print(_graph(folder).explain(a, b))


def export(
    folder: Saved,
    to: Annotated[Language, Option(help="The language.")] = Language.DOT,
    dag: Annotated[bool, Option("--dag", help="One DAG of the class.")] = False,
) -> None:
    """Print a saved result's graph for another program."""
    from halfseen._storage.csv import labelled, to_csv

    graph = _graph(folder).to_dag() if dag else _graph(folder)
    exported = getattr(graph, f"to_{to}")()
    print(to_csv(labelled(exported)) if to == Language.PCALG else exported, end="")


def _graph(folder: Path) -> "Graph":
    from halfseen._storage.folder import load_result

    graph = load_result(folder).graph
    if graph is None:
        raise HalfseenError(f"The result in {folder} has no graph. Run `analyze` or `discover`.")
    return graph
