"""PROXSCAL: minimise (1/m) sum_k sum_{i<j} w_ijk (dhat_ijk - d_ij(Z A_k))^2 by majorisation.

Commandeur and Heiser (1993). An iteration is a Guttman transform, a model step for Z and the A_k,
and a transformation of the dissimilarities into the disparities dhat. None raises the loss.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from halfseen.plugin import Context, Embedding, HalfseenError
from halfseen_builtins.engines.scaling import pairs
from halfseen_builtins.engines.scaling.models import Laplacians, Model, laplacian
from halfseen_builtins.engines.scaling.sources import Scaling, Sources
from halfseen_builtins.engines.scaling.torgerson import principal, torgerson
from halfseen_builtins.engines.scaling.transformations import Disparities, ordinal, spline

_NEEDS = {
    "rank": ("model", "reduced"),
    "ties": ("transformation", "ordinal"),
    "degree": ("transformation", "spline"),
    "knots": ("transformation", "spline"),
}


class Proxscal(Scaling):
    """Least-squares scaling of one or several dissimilarity matrices, by majorisation."""

    name = "proxscal"
    citation = (
        "Commandeur, J. J. F. and Heiser, W. J. (1993). Mathematical derivations in the proximity "
        "scaling (PROXSCAL) of symmetric data matrices. Report RR-93-04, Leiden University."
    )

    model: Literal["identity", "weighted", "generalized", "reduced"] = Field(
        "identity", description="Each source's A_k: the identity, diagonal, full, or of low rank"
    )
    rank: int = Field(1, ge=1, description="Rank of each A_k in the reduced model")
    transformation: Literal["ratio", "interval", "ordinal", "spline"] = Field(
        "ratio", description="How dissimilarities may change into disparities"
    )
    ties: Literal["primary", "secondary"] = Field(
        "primary", description="Ordinal: whether ties may part (primary) or stay (secondary)"
    )
    degree: int = Field(2, ge=1, le=5, description="Degree of the spline")
    knots: int = Field(1, ge=0, le=50, description="Interior knots of the spline")
    conditional: bool = Field(False, description="Transform each source alone, not all as one")
    average: bool = Field(False, description="Scale the mean of the sources (IMd)")
    start: Literal["torgerson", "simplex", "random"] = Field(
        "torgerson", description="The first configuration"
    )
    restarts: int = Field(0, ge=0, description="Further random starts; the lowest stress wins")
    iterations: int = Field(1000, ge=1, description="Most iterations from each start")
    tolerance: float = Field(
        1e-7, ge=0, description="Stop when the normalised raw stress falls by less; 0 never stops"
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for option, (other, value) in _NEEDS.items():
            changed = getattr(self, option) != type(self).model_fields[option].default
            if changed and getattr(self, other) != value:
                raise ValueError(f"{option} would be ignored unless {other} is {value!r}")
        if self.rank > self.dimensions:
            raise ValueError("rank cannot be above dimensions")
        return self

    def scale(self, sources: Sources, start: Any, context: Context) -> Embedding:
        if self.average:
            sources.average()
        laplacians = Laplacians(sources)
        disparities = Disparities(sources.values, sources.weights, self.conditional, self._cone())

        def attempt(number: int) -> Embedding:
            rng = context.child(number).rng()
            if start is not None and not number:
                points = _given(start, (sources.p, self.dimensions))
            elif number or self.start == "random":
                points = rng.standard_normal((sources.p, self.dimensions))
            else:
                points = self._rational(sources, laplacians, disparities.first)
            model = Model(self.model, self.rank, laplacians, np.ascontiguousarray(points.T))
            return self._descend(model, sources, disparities, advance)

        with context.progress("Scaling") as advance:
            return min(context.map(attempt, range(self.restarts + 1)), key=lambda e: e.stress)

    def _cone(self) -> Any:
        return {
            "ratio": None,
            "interval": partial(spline, degree=1, knots=0),
            "ordinal": partial(ordinal, ties=self.ties),
            "spline": partial(spline, degree=self.degree, knots=self.knots),
        }[self.transformation]

    def _rational(self, sources: Sources, laplacians: Laplacians, values: np.ndarray) -> np.ndarray:
        """Torgerson's start, or the principal axes of one Guttman transform of a simplex."""
        if self.start == "torgerson":
            return torgerson(sources.square(sources.mean(values)), self.dimensions)
        moved = laplacians.solve(laplacian(sources.square((values * sources.weights).sum(axis=0))))
        return principal(moved.T @ moved, self.dimensions)

    def _descend(
        self, model: Model, sources: Sources, disparities: Disparities, advance: Callable[[], None]
    ) -> Embedding:
        fitted, distances = disparities.first, np.empty(sources.values.shape)
        targets, ratios, total = fitted * sources.weights, np.empty(sources.p), distances.size
        pairs.measure(model.spaces, distances)
        model.move(model.common * (np.vdot(targets, distances) / model.spread))
        history: list[float] = []
        converged = False
        for iteration in range(self.iterations + 1):
            pairs.measure(model.spaces, distances)
            if iteration and not disparities.fixed:
                fitted = disparities.nearest(distances)
                targets = fitted * sources.weights
            pulls = np.zeros(model.spaces.shape)
            pairs.pull(model.spaces, distances, targets, ratios, pulls)
            if iteration:  # the start need not obey the model
                history.append(1 + float(model.spread - 2 * np.vdot(model.spaces, pulls)) / total)
                converged = iteration > 1 and abs(history[-2] - history[-1]) < self.tolerance
            if converged or iteration == self.iterations:
                break
            model.step(pulls)
            advance()
        shares = np.vecdot(sources.weights, (fitted - distances) ** 2) / distances.shape[1]
        diagnostics = {
            "iterations": len(history),
            "converged": converged,
            "history": history,
            "stress_by_source": shares.tolist(),
        }
        points, transforms = model.identified()
        shown = sources.square(np.where(sources.weights > 0, fitted, np.nan))
        return Embedding(points, float(shares.mean()), diagnostics, transforms, shown)


def _given(start: Any, shape: tuple[int, int]) -> np.ndarray:
    points = np.asarray(start)
    numbers = points.shape == shape and points.dtype.kind in "iuf" and np.isfinite(points).all()
    if not numbers or not np.ptp(points, axis=0).any():
        raise HalfseenError(
            f"The start must be {shape[0]} points in {shape[1]} dimensions: finite numbers, and "
            "not all in one place."
        )
    return points / np.ptp(points, axis=0).max()
