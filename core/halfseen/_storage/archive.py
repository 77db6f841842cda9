"""result.zip: result.json, and a .npy member for each array. Nothing is pickled.

In result.json, strings, whole and finite numbers, booleans, null and lists stand for themselves.
Any other value is an object with one key, which says what it is: {"tuple": [1, 2]}.

Stored folders must open in every later release. So the names here never change, and a field that
is added needs a default in its class, or a step in `migrations`.
"""

import datetime
import json
import math
import zipfile
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._base.notes import Note
from halfseen._data.blocks import Blocks
from halfseen._data.column import Column
from halfseen._data.design import Design
from halfseen._data.estimate import Estimate
from halfseen._data.formula import Formula
from halfseen._data.knowledge import Knowledge
from halfseen._data.profile import Profile
from halfseen._data.rows import Rows
from halfseen._data.scales import Scale
from halfseen._data.table import Table
from halfseen._inference.reasons import EdgeColumn, Reasons, Separations
from halfseen._inference.uncertainty import Uncertainty
from halfseen._kinds.method import Method
from halfseen._registry import method, spec
from halfseen._results.adjusted_effect import AdjustedEffect
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation, PooledModel
from halfseen._results.partition import Embedding, Partition
from halfseen._results.result import Result
from halfseen._storage import frames
from halfseen._storage.migrations import upgraded_fields

FIELDS: dict[type, str] = {
    Result: "record profile estimate graph partition imputation effect constructs",
    AdjustedEffect: "cause outcome table hidden contrasts reason measure model n imputations "
    "e_values robustness errors notes shift tipping",
    Profile: "n columns left_out notes missing overlap patterns pattern_count complete_rows design",
    Column: "name kind levels guessed gate acts",
    Note: "code message variables level",
    Estimate: "names correlations sizes n blocks information labels untestable draws draws_kind "
    "diagnostics notes subgroup_only left_out made_by curvature shrinkage recorded turning "
    "design between scales",
    Scale: "name items loadings omega",
    Design: "group time weight strata censored endings repeats groups constant lagged icc rows",
    Rows: "groups times waves weights strata events covariates cycles",
    Blocks: "starts",
    Graph: "names marks kind separations untestable attributes diagnostics notes knowledge "
    "reasons forced estimate uncertainty best_marks scores",
    Uncertainty: "probability direction graphs count hidden disputed",
    Reasons: "edge no_edge basis columns pairs",
    EdgeColumn: "name heading says otherwise doubt",
    Separations: "index sets p_values",
    Knowledge: "exogenous outcomes tiers required forbidden nonadjacent",
    Partition: "names assignment evidence linkage diagnostics notes variables scores embedding "
    "broad",
    Embedding: "coordinates stress diagnostics transforms disparities",
    Imputation: "table completed rows diagnostics notes shift model",
    PooledModel: "formula family errors n coefficients tests term tipping",
    Table: "values columns frame left_out notes source digest header copies formulas design",
    Formula: "parts weights constant product",
}
"""What is kept of each class. An Estimate leaves its table behind, and is itself kept once;
a graph keeps its own only if that is another."""

_AS_TEXT: dict[str, tuple[type, Callable[[str], Any]]] = {
    "float": (float, float),
    "decimal": (Decimal, Decimal),
    "timestamp": (datetime.datetime, pd.Timestamp),
    "date": (datetime.date, datetime.date.fromisoformat),
    "time": (datetime.time, datetime.time.fromisoformat),
    "duration": (datetime.timedelta, pd.Timedelta),
    "na": (type(pd.NA), lambda _: pd.NA),
}
_CLASSES = {cls.__name__: cls for cls in FIELDS}


def write(result: Result, file: IO[bytes]) -> None:
    arrays: list[np.ndarray] = []
    if result.graph is not None and result.graph.estimate is result.estimate:
        result = replace(result, graph=replace(result.graph, estimate=None))
    tree = json.dumps(_pack(result, arrays), allow_nan=False)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("result.json"), tree, zipfile.ZIP_DEFLATED)
        for number, array in enumerate(arrays):
            entry = zipfile.ZipInfo(f"{number}.npy")  # undated, so equal results are equal files
            if array.dtype.kind != "f":  # floats hardly shrink
                entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read(path: Path) -> Result:
    with zipfile.ZipFile(path) as archive:
        tree = archive.read("result.json")
        return json.loads(tree, object_hook=lambda node: _unpack(node, archive))


def _pack(value: Any, arrays: list[np.ndarray]) -> Any:
    if isinstance(value, np.number | np.bool_ | np.str_):
        value = value.item()
    if isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, list):
        return [_pack(item, arrays) for item in value]
    if isinstance(value, np.ndarray) and value.dtype != object:
        arrays.append(value)
        return {"array": f"{len(arrays) - 1}.npy"}
    tag, content = _describe(value)
    return {tag: _pack(content, arrays)}


def _describe(value: Any) -> tuple[str, Any]:
    """A tag for `value`, and its content in simpler values."""
    if type(value) in FIELDS:
        fields = FIELDS[type(value)].split()
        return type(value).__name__, [[name, getattr(value, name)] for name in fields]
    if isinstance(value, tuple):
        return "tuple", list(value)
    if isinstance(value, dict):
        return "dict", [list(item) for item in value.items()]
    if isinstance(value, np.ndarray):
        return "objects", value.tolist()
    if isinstance(value, pd.DataFrame):
        return "frame", frames.take_apart(value)
    if isinstance(value, pd.Index):
        return "index", frames.from_index(value)
    if isinstance(value, pd.Interval):
        return "interval", [value.left, value.right, value.closed]
    if isinstance(value, Method):
        return "method", [value.kind, spec(value)]
    tags = (tag for tag, (cls, _) in _AS_TEXT.items() if isinstance(value, cls))
    return next(tags, "text"), str(value)


def _unpack(node: dict[str, Any], archive: zipfile.ZipFile) -> Any:
    [(tag, content)] = node.items()
    if tag in _CLASSES:
        return _CLASSES[tag](**upgraded_fields(tag, dict(content)))
    if tag in _AS_TEXT:
        return _AS_TEXT[tag][1](content)
    if tag == "array":
        with archive.open(content) as member:
            return np.lib.format.read_array(member, allow_pickle=False)
    return _BUILDERS[tag](content)


def _method(content: list[Any]) -> Any:
    """The method, or its name and options where its plugin is not installed."""
    try:
        return method(*content)
    except HalfseenError:
        return content[1]


_BUILDERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "dict": dict,
    "text": str,
    "objects": lambda content: np.array(content, dtype=object),
    "frame": frames.put_together,
    "index": frames.to_index,
    "interval": lambda content: pd.Interval(*content),
    "method": _method,
}
