"""Results as HTML for Jupyter."""

from halfseen._report.page import template
from halfseen._report.pictures import available
from halfseen._report.text import summary
from halfseen._results.result import Result


def fragment(shown: object) -> str:
    """The summary, the main pictures and the warnings."""
    parts = [shown]
    if isinstance(shown, Result):
        findings = shown.effect, shown.graph, shown.partition
        parts = [part for part in findings if part is not None] or parts
    mains = [next(iter(available(part).values()), None) for part in parts]
    return template("notebook.html").render(
        summary=summary(shown),
        pictures=[make() for make in mains if make is not None],
        notes=[note for note in getattr(shown, "notes", ()) if note.level != "info"],
    )
