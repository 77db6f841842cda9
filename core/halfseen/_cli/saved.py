"""The commands that ask the graph of a saved result."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from halfseen._base.errors import HalfseenError
from halfseen._base.progress import say

if TYPE_CHECKING:
    from halfseen._results.graph import Graph

Saved = Annotated[Path, Argument(help="The folder that `analyze` or `discover` wrote.")]
Variable = Annotated[str, Argument(help="A variable.")]
Best = Annotated[bool, Option("--best", help="Take the best-scoring graph, with all its arrows.")]
_HOLDS = {
    "stated": "This is the stated graph, with only the arrows that are sure. --best gives all.",
    "best": "This is of the best-scoring graph, whose arrows are not all sure.",
}


class Language(StrEnum):
    DOT = "dot"
    GRAPHML = "graphml"
    DAGITTY = "dagitty"
    PCALG = "pcalg"


def explain(folder: Saved, a: Variable, b: Variable) -> None:
    """Why A and B have an edge in a saved result, or why not."""
    print(saved_graph(folder, about=(a, b)).explain(a, b))


def export(
    folder: Saved,
    to: Annotated[Language, Option(help="The language.")] = Language.DOT,
    best: Best = False,
    dag: Annotated[bool, Option("--dag", help="One DAG of the best graph's class.")] = False,
) -> None:
    """Print a saved result's graph for another program."""
    from halfseen._storage.csv import labelled, to_csv

    found = saved_graph(folder, best)
    graph = found.to_dag() if dag else found
    if found.uncertainty is not None:
        say(_HOLDS[graph.holds])
    exported = getattr(graph, f"to_{to}")()
    print(to_csv(labelled(exported)) if to == Language.PCALG else exported, end="")


def saved_graph(folder: Path, best: bool = False, about: tuple[str, ...] = ()) -> "Graph":
    """That of the constructs, if the question is `about` one of them."""
    from halfseen._storage.folder import load_result

    result = load_result(folder)
    of_scales = result.constructs and not result.constructs.scales.keys().isdisjoint(about)
    graph = result.constructs if of_scales else result.graph
    if graph is None:
        raise HalfseenError(f"The result in {folder} has no graph. Run `analyze` or `discover`.")
    return graph.best if best else graph
