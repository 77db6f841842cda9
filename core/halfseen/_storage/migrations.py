"""From a result of format 1 to today's classes. Format 1 kept some fields in `diagnostics`."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from halfseen._base.errors import HalfseenError
from halfseen._data.blocks import Blocks
from halfseen._kinds.search import Search
from halfseen._registry import registry
from halfseen._results.result import Result


def upgraded_fields(tag: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The stored fields of the class named `tag`, as it takes them now."""
    if tag == "Estimate" and "starts" in fields:
        fields["blocks"], fields["information"] = Blocks(fields.pop("starts")), fields["n"]
        fields["curvature"] = fields["diagnostics"].get("curvature", {})
        fields["shrinkage"] = fields["diagnostics"].get("prior_share", 0.0)
    if tag == "Graph" and "forced" not in fields:
        fields["forced"] = tuple(map(tuple, fields["diagnostics"].get("forced", ())))
    return fields


def upgraded(result: Result) -> Result:
    """A graph of format 1 has no reasons, so it takes those of the search that made it. Its
    strengths stay as they were saved, with the pull of the prior in them."""
    graph = result.graph
    if result.record["format"] > 1 or graph is None:
        return result
    graph = replace(graph, estimate=graph.estimate and replace(graph.estimate, shrinkage=0.0))
    with suppress(HalfseenError):  # its plugin may be gone
        search = registry().find("search", result.record["pipeline"]["search"]["name"])
        graph = replace(graph, reasons=cast(type[Search], search).reasons)
    return replace(result, graph=graph)


def upgraded_pipeline(record: dict[str, Any]) -> dict[str, Any]:
    """The settings that repeat a run. In one of format 1, the rows were independent, no level
    acted, nothing was taken as exogenous, and a lone tier did nothing."""
    settings: dict[str, Any] = record["pipeline"]
    if record["format"] > 1:
        return settings
    settings = settings | {"data": settings["data"] | {"independent": True}}
    if "search" not in settings:
        return settings
    known = {"exogenous": []} | settings.get("knowledge", {})
    if sum(map(bool, known.get("tiers", ()))) == 1:
        known["tiers"] = []
    return {"levels": "latent"} | settings | {"knowledge": known}
