"""The options of the normal model, and when its ridge prior steps in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from pydantic import Field

from halfseen.plugin import Context, HalfseenError, Method, Note, Table
from halfseen_builtins.engines.normal.fit import Fit, SingularError, fit
from halfseen_builtins.engines.normal.patterns import Patterns
from halfseen_builtins.engines.normal.scale import Scale

T = TypeVar("T")
_FLAT_TOLERANCE = 1e-5

EM_CITATION = (
    "Dempster, A. P., Laird, N. M. and Rubin, D. B. (1977). Maximum likelihood from incomplete "
    "data via the EM algorithm. Journal of the Royal Statistical Society B, 39, 1-38."
)


@dataclass(frozen=True)
class Predictor:
    """Fills rows with their conditional means."""

    scale: Scale
    precision: np.ndarray

    def __call__(self, values: np.ndarray, context: Context | None = None) -> np.ndarray:
        patterns = Patterns(self.scale.rows(values), context or Context(), compact=False)
        return self.scale.fill(values, patterns.complete(self.precision, draw=False))


@dataclass(frozen=True)
class Fitted:
    """The model of one table."""

    scale: Scale
    patterns: Patterns
    fit: Fit
    diagnostics: dict[str, Any]
    notes: tuple[Note, ...]

    @property
    def predictor(self) -> Predictor:
        return Predictor(self.scale, self.fit.precision)


class NormalModel(Method):
    """What the methods that start with EM have in common."""

    takes_nominal = True

    ridge: float | None = Field(
        None,
        ge=0,
        description="A prior of independent columns, worth this many rows; by default, none "
        "unless the covariance is singular or not identified",
    )
    iterations: int = Field(1000, ge=1, description="The most iterations of EM")
    tolerance: float = Field(1e-8, gt=0, description="EM stops below this relative change")

    def with_fit(self, table: Table, context: Context, use: Callable[[Fitted], T]) -> T:
        """Fit the model and `use` it. If either meets a singular covariance, redo both."""
        scale = Scale.of(table)
        patterns = Patterns(scale.rows(table.values), context.child("steps"), compact=True)
        automatic = float(max(1, patterns.width + 2 - table.n))
        ridges = [0.0, automatic] if self.ridge is None else [self.ridge]
        if self.ridge is None and _unidentified(table):
            ridges = [automatic]
        for ridge in ridges:
            try:
                found = fit(patterns, ridge, self.iterations, self._tolerance(ridge), context)
                if ridge == ridges[-1] or found.converged or found.worst_fraction < 0.99:
                    diagnostics = _diagnostics(found, table, scale)
                    return use(Fitted(scale, patterns, found, diagnostics, self._notes(found)))
            except SingularError:
                continue
        raise HalfseenError(
            f"The {self.label()} met a singular covariance: some columns determine each other, or "
            f"have too few rows. Set its option `ridge` to {max(automatic, 10 * ridges[-1]):g} or "
            "more, or drop such columns."
        )

    def _tolerance(self, ridge: float) -> float:
        """Where only the prior holds a parameter, EM crawls, and further digits mean nothing."""
        automatic = ridge and self.ridge is None
        return max(self.tolerance, _FLAT_TOLERANCE) if automatic else self.tolerance

    def _notes(self, found: Fit) -> tuple[Note, ...]:
        notes = []
        if found.ridge and self.ridge is None:
            message = (
                "The data leave the covariance singular or partly undetermined, so a ridge prior "
                f"worth {found.ridge:g} row(s) pulls the correlations toward 0. The option `ridge` "
                "sets its weight."
            )
            notes.append(Note("ridge", message, level="guess"))
        if not found.converged:
            message = (
                f"EM had not converged after {self.iterations} iterations (worst fraction of "
                f"missing information {found.worst_fraction:.3f}). Raise `iterations` or `ridge`."
            )
            notes.append(Note("not-converged", message))
        return tuple(notes)


def _diagnostics(found: Fit, table: Table, scale: Scale) -> dict[str, Any]:
    seen = table.overlap.diagonal()[table.blocks.owners]
    units = seen @ np.log(np.sqrt(2 * np.pi) * scale.spread)
    return {
        "iterations": len(found.objectives),
        "converged": found.converged,
        "log_likelihood": (np.array(found.objectives) - units).tolist(),
        "worst_fraction": found.worst_fraction,
        "ridge": found.ridge,
    }


def _unidentified(table: Table) -> bool:
    """Whether a pair is never seen together, or a column has fewer rows than predictors."""
    return bool(table.untestable.any() or table.overlap.diagonal().min() <= table.blocks.size + 1)
