"""How results show themselves. The drawing code loads only when something is shown."""

from typing import Any


class Shown:
    """A short summary in a terminal, a rich one in Jupyter, and pictures."""

    def __repr__(self) -> str:
        from halfseen._report.text import summary

        return summary(self)

    def _repr_html_(self) -> str:
        from halfseen._report.notebook import fragment

        return fragment(self)

    def plot(self, picture: str | None = None, **options: Any) -> Any:
        """Draw the main picture, or the named one, as a matplotlib or Graphviz object."""
        from halfseen._report.pictures import draw

        return draw(self, picture, **options)
