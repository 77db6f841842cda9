"""What the order search asks of a score: that of a family, and bounds on what a parent may add.

A variable that is no category has the Gaussian score. A category has that of its table with its
parents that are categories, plus the Gaussian gain from the others given those. Both are
differences of one function of sets, so all DAGs of an equivalence class score the same.

Any other score is a Python function, which the kernels call by its address.
"""

import ctypes
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from halfseen.linalg import square
from halfseen.plugin import Estimate, LocalScore, kernel
from halfseen_builtins.engines.scores import gaussian, tables
from halfseen_builtins.engines.scores.gaussian import NEVER, UNBOUNDED, Gaussian
from halfseen_builtins.engines.scores.tables import Tables

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_helper = kernel(helper=True, forceinline=True, _nrt=False)


class Model(NamedTuple):
    """`allowed[v, u]` says whether u may be a parent of v. `bounds` and `some` are scratch."""

    gaussian: Gaussian
    tables: Tables
    callback: int
    allowed: np.ndarray
    bounds: np.ndarray
    some: np.ndarray


class Scorer:
    """A score for the kernels, in units of `scale`. Called, it is an ordinary LocalScore."""

    def __init__(self, normal: Gaussian, scale: float = 1.0, counts: Tables | None = None) -> None:
        p = len(normal.costs)
        self.scale, self._normal, self._tables = scale, normal, counts or tables.none(p)
        self.correlations = square(normal.correlations, normal.starts[:-1])
        self.categories = self._tables.places >= 0
        self.budget = 64 if counts else max(10**6 // (p + normal.stack.shape[2]), 64)
        """Moves and families in about 50 ms."""
        self._callback: Any = None
        self._errors: list[BaseException] = []

    @classmethod
    def calling(cls, function: LocalScore, estimate: Estimate) -> "Scorer":
        """Serve any score. The estimate only suggests the first order."""
        p, known = len(estimate.names), cache(function)
        scorer = cls(
            gaussian.of_matrix(estimate.correlations, estimate.blocks, 1.0, np.zeros((p, p)))
        )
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

    def raise_any(self) -> None:
        """Raise what the Python function raised while a kernel called it."""
        if self._errors:
            raise self._errors[0]

    def model(self, allowed: np.ndarray) -> Model:
        """With scratch arrays of its own, for one thread."""
        address, p = ctypes.cast(self._callback, ctypes.c_void_p).value or 0, len(allowed)
        parts = self._normal.fresh(), self._tables.fresh()
        return Model(*parts, address, allowed, np.empty(p), np.empty(p, np.int32))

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
    if model.callback:
        return _call(model.callback, v, parents.ctypes.data, len(parents))
    if model.tables.places[v] < 0:
        return gaussian.score(model.gaussian, v, parents)
    count = 0
    for u in parents:
        model.some[count] = u
        count += model.tables.places[u] >= 0
    some = model.some[:count]
    score = tables.score(model.tables, v, some)
    if len(some) < len(parents):
        whole = gaussian.score(model.gaussian, v, parents)
        score += whole if whole == NEVER else whole - gaussian.score(model.gaussian, v, some)
    return score


@_helper
def bound_gains(model: Model, v: int, parents: np.ndarray) -> None:
    """Fill `model.bounds` with the most that each further parent could gain."""
    gaussian.bound_gains(model.gaussian, v, parents, model.bounds)
    places = model.tables.places
    for u in range(len(places)):
        if model.callback or (places[v] >= 0 and places[u] >= 0):
            model.bounds[u] = UNBOUNDED


@kernel(_nrt=False)
def _entry(model: Model, v: int, parents: np.ndarray) -> float:
    return family_score(model, v, parents)
