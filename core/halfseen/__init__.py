"""Causal graphs and clusters of variables from mixed tables with missing values.

Names load on first use, so that importing the package, and `halfseen --help`, stay quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from halfseen._base.errors import HalfseenError, HalfseenWarning

if TYPE_CHECKING:
    from halfseen import metrics as metrics
    from halfseen._api.effects import effect as effect
    from halfseen._api.jobs import analyze as analyze
    from halfseen._api.jobs import cluster as cluster
    from halfseen._api.jobs import correlate as correlate
    from halfseen._api.jobs import discover as discover
    from halfseen._api.jobs import impute as impute
    from halfseen._api.reading import read as read
    from halfseen._api.saved import load as load
    from halfseen._api.saved import run as run
    from halfseen._data.estimate import Estimate as Estimate
    from halfseen._data.table import Table as Table
    from halfseen._inference.rubin import pool as pool
    from halfseen._registry import method as method
    from halfseen._results.adjusted_effect import AdjustedEffect as AdjustedEffect
    from halfseen._results.effect import Effect as Effect
    from halfseen._results.graph import Graph as Graph
    from halfseen._results.imputation import Imputation as Imputation
    from halfseen._results.partition import Partition as Partition
    from halfseen._results.result import Result as Result
    from halfseen._studies.running import study as study
    from halfseen._studies.simulating import ampute as ampute
    from halfseen._studies.simulating import simulate as simulate

_MODULES = {
    "_api.effects": "effect",
    "_api.jobs": "analyze cluster correlate discover impute",
    "_api.reading": "read",
    "_api.saved": "load run",
    "_data.estimate": "Estimate",
    "_data.table": "Table",
    "_inference.rubin": "pool",
    "_registry": "method",
    "_results.adjusted_effect": "AdjustedEffect",
    "_results.effect": "Effect",
    "_results.graph": "Graph",
    "_results.imputation": "Imputation",
    "_results.partition": "Partition",
    "_results.result": "Result",
    "_studies.running": "study",
    "_studies.simulating": "ampute simulate",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = ["HalfseenError", "HalfseenWarning"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("halfseen")
    if name == "metrics":
        return import_module("halfseen.metrics")
    if name not in _HOMES:
        raise AttributeError(f"module 'halfseen' has no attribute {name!r}")
    return getattr(import_module(f"halfseen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "metrics"]
