"""Checks for dissimilarities, MDS and clusterings."""

from typing import Any

import numpy as np

from halfseen._results.partition import Embedding, Partition
from halfseen.metrics import adjusted_rand
from halfseen.testing import _samples as samples
from halfseen.testing._trials import cluster_input, may_refuse, require, run


def gives_valid_dissimilarities(method: Any) -> None:
    correlations = np.array([[1, -0.9, 0], [-0.9, 1, 0.3], [0, 0.3, 1]])
    found = run(method, correlations)
    require(np.shape(found) == (3, 3), "Return a matrix of the shape of the correlations.")
    require((np.isfinite(found) & (found >= 0)).all(), "An entry is negative or not finite.")
    require(np.allclose(found, found.T), "The matrix is not symmetric.")
    require(np.allclose(found.diagonal(), 0), "The diagonal is not zero.")


def puts_correlated_variables_closer(method: Any) -> None:
    found = run(method, np.array([[1, 0.8, 0.1], [0.8, 1, 0.1], [0.1, 0.1, 1]]))
    require(found[0, 1] < found[0, 2], "A correlation of 0.8 is no closer than one of 0.1.")


def gives_a_valid_embedding(method: Any) -> None:
    found = run(method)
    require(isinstance(found, Embedding), "Return `Embedding(coordinates, stress)`.")
    points = found.coordinates
    require(
        points.ndim == 2 and len(points) == len(samples.plane()) and np.isfinite(points).all(),
        "Give a row of finite coordinates for each variable.",
    )
    require(0 <= found.stress <= 1, "Normalised raw stress lies between 0 and 1.")


def recovers_points_in_a_plane(method: Any) -> None:
    _require_plane(run(method))


def takes_several_sources_and_gaps(method: Any) -> None:
    sources = np.array([samples.plane(0.01, seed) for seed in range(3)])
    sources[0, 0, 1] = sources[0, 1, 0] = np.nan
    with may_refuse():
        _require_plane(run(method, sources))


def _require_plane(found: Embedding) -> None:
    pairs = np.triu_indices(len(samples.plane()), 1)
    r = np.corrcoef(samples.distances(found.coordinates)[pairs], samples.plane()[pairs])[0, 1]
    require(r > 0.9, f"Its distances correlate only {r:.2f} with those of points in a plane.")


def gives_a_valid_partition(method: Any) -> None:
    _require_partition(run(method), samples.mixed().names)


def finds_planted_groups(method: Any) -> None:
    found = run(method, cluster_input(method, samples.groups_estimate(), 3))
    require(adjusted_rand(found, samples.GROUPS) == 1, "Given k, it misses three clear groups.")


def obeys_k(method: Any) -> None:
    for k in (1, 2, 4):
        found = run(method, cluster_input(method, samples.groups_estimate(), k))
        require(found.k == k, f"Asked for {k} clusters, it made {found.k}.")


def chooses_k_or_refuses(method: Any) -> None:
    estimate = samples.groups_estimate()
    with may_refuse():
        _require_partition(run(method, cluster_input(method, estimate, None)), estimate.names)


def _require_partition(found: Any, names: tuple[str, ...]) -> None:
    require(isinstance(found, Partition), "Return `Partition(names, assignment)`.")
    require(found.names == names, "The variables must be the estimate's, in its order.")
    labels = found.assignment
    require(
        labels.shape == (len(names),) and labels.dtype.kind in "iu" and labels.min() >= 0,
        "Give each variable a whole number: its cluster, from 1, or 0 for none.",
    )


CHECKS = {
    "dissimilarity": (gives_valid_dissimilarities, puts_correlated_variables_closer),
    "mds": (gives_a_valid_embedding, recovers_points_in_a_plane, takes_several_sources_and_gaps),
    "clustering": (gives_a_valid_partition, finds_planted_groups, obeys_k, chooses_k_or_refuses),
}
