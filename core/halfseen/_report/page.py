"""report.html: one file that needs no network, and holds no row of the table."""

import re
from dataclasses import replace
from functools import cache
from pathlib import PurePath
from typing import Any

from markupsafe import Markup

from halfseen._data.design import Design
from halfseen._inference.uncertainty import SURE, chance
from halfseen._report import design_words, effect_words, imputation_words, methods_section, words
from halfseen._report.doubts import doubts
from halfseen._report.pictures import available
from halfseen._results.result import Result

_EDGE_ROWS = 2000


def render(result: Result) -> str:
    if result.estimate is None and (found := result.graph or result.partition):
        result = replace(result, estimate=found.estimate)  # the run began from it
    path = result.record["pipeline"]["data"].get("path")
    design = known.design if (known := result.profile or result.estimate) else Design()
    shown = (result.constructs, "constructs", "construct-edge"), (result.graph, "graph", "edge")
    graphs = [(graph, words.ranked_edges(graph), *names) for graph, *names in shown if graph]
    offered = available(result)
    return template("report.html").render(
        vars(result),
        result=result,
        file=PurePath(path).name if path else None,
        design=design,
        design_sentences=[*design_words.sentences(design)],
        doubts=doubts(result),
        graphs=graphs,
        edges=graphs[-1][1] if graphs else None,
        edge_rows=_EDGE_ROWS,
        offered=offered,
        methods_section=methods_section,
    )


def template(name: str) -> Any:
    return _environment().get_template(name)


@cache
def _environment() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("halfseen._report"),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
        optimized=False,  # a template runs once, so folding its constants only costs
    )
    environment.globals.update(
        words=words, effect_words=effect_words, SURE=SURE, count=words.count, svg=svg
    )
    environment.filters.update(percent=words.percent, decimal=words.decimal, whole=words.whole)
    environment.globals.update(imputation_words=imputation_words)
    environment.filters.update(chance=chance)
    return environment


def svg(picture: Any) -> Markup:
    """A matplotlib or Graphviz picture as an element of a page, where no id may come twice."""
    is_figure = hasattr(picture, "savefig")
    drawn = picture._repr_svg_() if is_figure else picture.draw(format="svg").decode()
    text = re.sub("<!--.*?-->|<title>.*?</title>", "", drawn[drawn.index("<svg") :])
    return Markup(text.replace('<g id="', '<g data-id="'))
