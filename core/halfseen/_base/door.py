"""The one door from a lower layer to a higher: a result asks to be shown, drawn or saved.

What does the work loads only then. Nothing else in the core imports upward.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pygraphviz import AGraph


class Displayable:
    """A short summary in a terminal, a rich one in Jupyter, and pictures."""

    def __repr__(self) -> str:
        from halfseen._report.text import summary

        return summary(self)

    def _repr_html_(self) -> str:
        from halfseen._report.notebook import fragment

        return fragment(self)

    def plot(self, picture: str | None = None, **options: object) -> "Figure | AGraph":
        """Draw the main picture, or the named one, as a matplotlib or Graphviz object."""
        from halfseen._report.pictures import draw

        return draw(self, picture, **options)


def save_result(result: Any, folder: Path) -> Path:
    from halfseen._storage.folder import save

    return save(result, folder)


def map_variables(estimate: Any) -> Any:
    from halfseen._pipeline.clustering import default_map

    return default_map(estimate)


def plot_study(summary: Any, metric: str) -> "Figure":
    from halfseen._studies.plots import draw

    return draw(summary, metric)
