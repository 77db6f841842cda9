"""Which pictures a result has. Graphviz and matplotlib load only for one that needs them."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import signature
from typing import Any

from halfseen._base.errors import HalfseenError, refuse_unknown
from halfseen._data.estimate import Estimate
from halfseen._data.profile import Profile, profile
from halfseen._data.table import Table
from halfseen._results.adjusted_effect import AdjustedEffect
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen._results.result import Result


def draw(shown: object, picture: str | None = None, **options: Any) -> Any:
    """The named picture of `shown`, or its main one."""
    offered = available(shown)
    if not offered:
        raise HalfseenError(f"This {type(shown).__name__} holds nothing that can be drawn.")
    picture = next(iter(offered)) if picture is None else picture
    refuse_unknown(f"picture of this {type(shown).__name__}:", [picture], offered)
    return offered[picture](**options)


def available(shown: object) -> dict[str, Callable[..., Any]]:
    """For each picture's name, the function that draws it. The main picture is first."""
    found: dict[str, Callable[..., Any]] = {}
    parts: tuple[object, ...] = ()

    def offer(name: str, function: str, *subjects: object) -> None:
        found[name] = partial(_call, function, *subjects)

    match shown:
        case Result():
            parts = (
                shown.graph,
                shown.effect,
                shown.partition,
                shown.estimate,
                shown.imputation,
                shown.profile,
            )
            if shown.constructs is not None:
                offer("constructs", "network.network", shown.constructs)
        case Graph():
            offer("graph", "network.network", shown)
        case AdjustedEffect():
            offer("forest", "forest.forest", shown)
        case Partition():
            if shown.estimate is not None:
                offer("heatmap", "matrices.heat_map", shown.estimate, shown)
            if shown.estimate is not None or shown.embedding is not None:
                offer("map", "charts.variable_map", shown)
            if shown.evidence is not None and len(shown.evidence) > 1:
                offer("evidence", "charts.evidence", shown)
            if shown.linkage is not None:
                offer("dendrogram", "charts.dendrogram", shown)
        case Estimate():
            offer("heatmap", "matrices.heat_map", shown)
            offer("effective-n", "matrices.effective_n", shown)
            if shown.diagnostics.get("trace"):
                offer("convergence", "charts.convergence", shown)
        case Imputation():
            if shown.rows is None and len(shown.gaps):
                offer("imputed", "imputed.imputed", shown)
            if shown.diagnostics.get("trace"):
                offer("convergence", "charts.convergence", shown)
            parts = (shown.table,)
        case Table():
            parts = (profile(shown),)
        case Profile():
            offer("missingness", "matrices.missingness", shown)
            offer("overlap", "matrices.overlap", shown)
    for part in parts:
        found |= {name: make for name, make in available(part).items() if name not in found}
    return dict(sorted(found.items(), key=lambda item: item[0] == "constructs"))


def _call(function: str, /, *subjects: object, **options: Any) -> Any:
    module, name = function.split(".")
    make = getattr(import_module(f"halfseen._report.{module}"), name)
    known = [p.name for p in signature(make).parameters.values() if p.kind is p.KEYWORD_ONLY]
    refuse_unknown("option of this picture:", options, known)
    return make(*subjects, **options)
