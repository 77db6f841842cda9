"""Checks for dissimilarities, MDS and clusterings."""

from typing import Any

import numpy as np

from halfseen._results.partition import Embedding
from halfseen.metrics import adjusted_rand
from halfseen.testing import _samples as samples
from halfseen.testing._trials import cluster_input, may_refuse, require, run


def puts_correlated_variables_closer(method: Any) -> None:
    found = run(method, np.array([[1, 0.8, 0.1], [0.8, 1, 0.1], [0.1, 0.1, 1]]))
    require(found[0, 1] < found[0, 2], "A correlation of 0.8 is no closer than one of 0.1.")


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


def finds_planted_groups(method: Any) -> None:
    found = run(method, cluster_input(method, samples.groups_estimate(), 3))
    require(adjusted_rand(found, samples.GROUPS) == 1, "Given k, it misses three clear groups.")


def obeys_k(method: Any) -> None:
    for k in (1, 2, 4):
        found = run(method, cluster_input(method, samples.groups_estimate(), k))
        require(found.k == k, f"Asked for {k} clusters, it made {found.k}.")


def chooses_k_or_refuses(method: Any) -> None:
    with may_refuse():
        run(method, cluster_input(method, samples.groups_estimate(), None))


CHECKS = {
    "dissimilarity": (puts_correlated_variables_closer,),
    "mds": (recovers_points_in_a_plane, takes_several_sources_and_gaps),
    "clustering": (finds_planted_groups, obeys_k, chooses_k_or_refuses),
}
