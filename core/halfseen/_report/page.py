"""report.html."""

from html import escape

from halfseen._report.text import summary
from halfseen._results.result import Result


def render(result: Result) -> str:
    return f'<!doctype html><meta charset="utf-8"><pre>{escape(summary(result))}</pre>'
