"""Causal graphs and clusters of variables from mixed tables with missing values.

Names load on first use, so that importing the package, and `halfseen --help`, stay quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from halfseen._errors import HalfseenError, HalfseenWarning

if TYPE_CHECKING:
    from halfseen import metrics as metrics
    from halfseen._api import analyze as analyze
    from halfseen._api import cluster as cluster
    from halfseen._api import correlate as correlate
    from halfseen._api import discover as discover
    from halfseen._api import impute as impute
    from halfseen._pipeline.files import run as run
    from halfseen._pipeline.rubin import pool as pool
    from halfseen._reading import read as read
    from halfseen._registry import method as method
    from halfseen._results.estimate import Estimate as Estimate
    from halfseen._results.graph import Graph as Graph
    from halfseen._results.imputation import Imputation as Imputation
    from halfseen._results.partition import Partition as Partition
    from halfseen._results.result import Result as Result
    from halfseen._results.table import Table as Table
    from halfseen._storage import load as load
    from halfseen._studies.running import study as study
    from halfseen._studies.tables import ampute as ampute
    from halfseen._studies.tables import simulate as simulate

_HOMES = {
    "Estimate": "_results.estimate",
    "Graph": "_results.graph",
    "Imputation": "_results.imputation",
    "Partition": "_results.partition",
    "Result": "_results.result",
    "Table": "_results.table",
    "ampute": "_studies.tables",
    "analyze": "_api",
    "cluster": "_api",
    "correlate": "_api",
    "discover": "_api",
    "impute": "_api",
    "load": "_storage",
    "method": "_registry",
    "pool": "_pipeline.rubin",
    "read": "_reading",
    "run": "_pipeline.files",
    "simulate": "_studies.tables",
    "study": "_studies.running",
}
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
