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
        """Draw a picture.

        Parameters
        ----------
        picture : str, optional
            Which one; by default the first that applies. A Graph has "graph", and an effect
            "forest". A Partition has "heatmap", "map", "evidence" and "dendrogram". An Estimate has
            "heatmap", "effective-n" and "convergence". A Table has "missingness" and "overlap", and
            an Imputation also "imputed" and "convergence". A Result has those of its parts.
        **options
            The picture's own options.

        Returns
        -------
        matplotlib.figure.Figure or pygraphviz.AGraph
            A graph is an AGraph: save it with `draw`. Save any other with `savefig`.
        """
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
