"""What the order search asks of a score: that of a family, and bounds on what a parent may add.

A variable that is no category has the Gaussian score. A category has that of its table with its
parents that are categories, plus the Gaussian gain from the others given those. Both are
differences of one function of sets, so all DAGs of an equivalence class score the same.

Any other score is a Python function, which the kernels call by its address.

To see what another sample might have given, the Gaussian score's correlations are replaced. Tables
and Python functions cannot be drawn again, so they move by as much as the Gaussian score does.
"""

import copy
import ctypes
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy import uint64 as u64

from halfseen.linalg import square
from halfseen.plugin import Estimate, LocalScore, kernel, plain
from halfseen_builtins.engines.scores import gaussian, tables
from halfseen_builtins.engines.scores.gaussian import NEVER, UNBOUNDED, Gaussian
from halfseen_builtins.engines.scores.tables import Tables

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_REMEMBERED = 2**18  # families
_helper = kernel(helper=True, forceinline=True, _nrt=False)


class Model(NamedTuple):
    """`allowed[v, u]` says whether u may be a parent of v. `steady` is the Gaussian stack as it
    was estimated. If `gaussian` has `moved` from it, a parent costs `extra` more, and a dear score
    is asked only about the `close` pairs and those whose correlation suggests an edge.

    `keys` and `values` remember the dear scores of recent families. The rest is scratch.
    """

    gaussian: Gaussian
    tables: Tables
    callback: int
    allowed: np.ndarray
    steady: np.ndarray
    moved: bool
    extra: np.ndarray
    close: np.ndarray
    keys: np.ndarray
    values: np.ndarray
    bounds: np.ndarray
    some: np.ndarray


class Scorer:
    """A score for the kernels, in units of `scale`. Called, it is an ordinary LocalScore.

    `redrawn` stands in for `normal` where the correlations are drawn again.
    """

    def __init__(
        self,
        normal: Gaussian,
        scale: float = 1.0,
        counts: Tables | None = None,
        redrawn: Gaussian | None = None,
    ) -> None:
        p = len(normal.costs)
        self.scale, self._normal, self._tables = scale, normal, counts or tables.none(p)
        self._redrawn, self._moved = redrawn or normal, False
        self._extra, self._close = np.empty((0, 0)), np.empty((0, 0), bool)
        self.correlations = square(normal.correlations, normal.starts[:-1])
        self.categories = self._tables.places >= 0
        self.budget = max(10**6 // (p + normal.stack.shape[2] + len(self._tables.weights) // 8), 64)
        """Moves and families in about 50 ms."""
        self._callback: Any = None
        self._errors: list[BaseException] = []

    @classmethod
    def calling(cls, function: LocalScore, estimate: Estimate) -> "Scorer":
        """Serve any score. The estimate suggests the first order, and the sampling noise."""
        p, known, n = len(estimate.names), cache(function), float(estimate.information)
        scorer = cls(gaussian.of_matrix(estimate.unshrunk, estimate.blocks, n, np.zeros((p, p))))
        errors = scorer._errors

        def call(v: int, address: int, count: int) -> float:
            try:
                parents = (ctypes.c_int32 * count).from_address(address)
                return NEVER if errors else min(known(v, tuple(parents)), NEVER)
            except BaseException as error:  # it cannot pass through the kernel
                errors.append(error)
                return NEVER

        scorer._callback, scorer.budget = _CALLBACK(call), 256
        return scorer

    def movable(self, extra: np.ndarray, close: np.ndarray) -> "Scorer":
        """The same score, for models whose correlations `Gaussian.load` will replace."""
        other = copy.copy(self)
        other._normal, other._moved = self._redrawn, True
        other._extra, other._close = plain(extra / self.scale), plain(close, bool)
        return other

    def raise_any(self) -> None:
        """Raise what the Python function raised while a kernel called it."""
        if self._errors:
            raise self._errors[0]

    def model(self, allowed: np.ndarray) -> Model:
        """With scratch arrays of its own, for one thread."""
        address, p = ctypes.cast(self._callback, ctypes.c_void_p).value or 0, len(allowed)
        normal, size = self._normal, _REMEMBERED if address or self.categories.any() else 1
        own = normal.fresh()
        if self._moved:
            own = own._replace(correlations=own.correlations.copy(), stack=own.stack.copy())
        return Model(
            *(own, self._tables.fresh(), address, allowed, normal.stack, self._moved),
            *(self._extra, self._close, np.zeros(size, u64), np.empty((size, 2))),
            *(np.empty(p), np.empty(p, np.int32)),
        )

    def __call__(self, variable: int, parents: tuple[int, ...]) -> float:
        model = self.model(np.ones(self._normal.costs.shape, bool))
        return self.scale * float(_entry(model, int(variable), np.array(parents, np.int32)))


@intrinsic
def _call(typing: Any, address: Any, a: Any, b: Any, c: Any) -> Any:
    """Call the function at an address with three whole numbers."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        shape = ir.FunctionType(ir.DoubleType(), [ir.IntType(64)] * 3)
        return builder.call(builder.inttoptr(given[0], shape.as_pointer()), given[1:])

    return types.float64(*[types.int64] * 4), generate


@_helper
def family_score(model: Model, v: int, parents: np.ndarray) -> float:
    if model.callback or model.tables.places[v] >= 0:
        score = _dear_score(model, v, parents)
    else:
        score = gaussian.score(model.gaussian, model.gaussian.stack, v, parents)
    for k in range(len(parents) if model.moved else 0):
        score += model.extra[v, parents[k]]
    return score


@kernel(helper=True, _nrt=False)
def _dear_score(model: Model, v: int, parents: np.ndarray) -> float:
    """That of a table or a Python function, with the Gaussian score's share."""
    normal, count, key = model.gaussian, 0, u64(v + 1)
    for u in parents:
        if model.callback or model.tables.places[u] >= 0:
            model.some[count], key = u, _mixed(key) + u64(u)
            count += 1
    some, key = model.some[:count], _mixed(key)
    slot = key & u64(model.keys.size - 1)
    kept = model.values[slot]  # its own score, and the Gaussian one of the same parents
    if model.keys[slot] != key:
        model.keys[slot], kept[1] = key, np.nan
        if model.callback:
            kept[0] = _call(model.callback, v, some.ctypes.data, count)
        else:
            kept[0] = tables.score(model.tables, v, some)
    score = kept[0]
    if score == NEVER or (count == len(parents) and not model.moved):
        return score
    whole = gaussian.score(normal, normal.stack, v, parents)
    if whole == NEVER:
        return score if count == len(parents) else NEVER
    if np.isnan(kept[1]):
        kept[1] = gaussian.score(normal, model.steady, v, some)
    return score + whole - kept[1]


@kernel(helper=True, _nrt=False)
def _mixed(key: Any) -> Any:
    """Scatter the bits: two rounds of multiplying by an odd number and folding."""
    key *= u64(0x9E3779B97F4A7C15)
    key = (key ^ (key >> u64(32))) * u64(0x9E3779B97F4A7C15)
    return key ^ (key >> u64(32))


@_helper
def bound_gains(model: Model, v: int, parents: np.ndarray) -> None:
    """Fill `model.bounds` with the most that each further parent could gain."""
    gaussian.bound_gains(model.gaussian, v, parents, model.bounds)
    places = model.tables.places
    for u in range(len(places)):
        if model.callback or (places[v] >= 0 and places[u] >= 0):
            tried = not model.moved or model.close[v, u] or gaussian.suggests(model.gaussian, v, u)
            model.bounds[u] = UNBOUNDED if tried else 0.0
        elif model.moved:
            model.bounds[u] -= model.extra[v, u]


@kernel(_nrt=False)
def _entry(model: Model, v: int, parents: np.ndarray) -> float:
    return family_score(model, v, parents)
