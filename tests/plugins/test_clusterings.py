from itertools import product

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.linalg import block_diag
from scipy.spatial.distance import squareform

import halfseen as hs
from halfseen.plugin import ClusterInput, Context, Embedding

METHODS = ["components", "forgy", "hierarchical"]


def population(sizes, loading=0.7, between=0.3, noise=0):
    labels = np.repeat(np.arange(len(sizes)) + 1, sizes)
    matrix = loading**2 * np.where(labels[:, None] == labels, 1, between)
    np.fill_diagonal(matrix, 1)
    return block_diag(matrix, np.eye(noise)), np.r_[labels, np.zeros(noise, dtype=int)]


def sample(matrix, n=400, seed=0):
    rng = np.random.default_rng(seed)
    rows = rng.standard_normal((n, len(matrix))) @ np.linalg.cholesky(matrix).T
    return hs.Estimate.from_matrix(np.corrcoef((rows * rng.choice([-1, 1], len(matrix))).T), n)


@pytest.mark.parametrize(
    ("design", "n"),
    [
        ({"sizes": [3] * 4, "loading": 0.6}, 400),
        ({"sizes": [3] * 40, "loading": 0.65}, 500),
        ({"sizes": [21, 4], "loading": 0.97, "between": 0.9}, 400),
        ({"sizes": [5] * 8, "loading": 0.97, "between": 0.9, "noise": 6}, 400),
        ({"sizes": [6, 2, 2], "between": 0}, 400),
        ({"sizes": [5, 5], "noise": 200}, 200),
        ({"sizes": [80]}, 80),
        ({"sizes": [2]}, 100),
    ],
)
def test_components_finds_k_and_every_label(design, n):
    matrix, labels = population(**design)
    for seed in range(3):
        assert hs.cluster(sample(matrix, n, seed)).assignment.tolist() == labels.tolist()


def test_short_scales_are_found_beside_strongly_correlated_clusters():
    strong, weak = population([5] * 3, 0.97, 0.9)[0], population([3] * 3, 0.6)[0]
    found = hs.cluster(sample(block_diag(strong, weak), 600))
    assert found.assignment.tolist() == np.repeat(range(1, 7), [5, 5, 5, 3, 3, 3]).tolist()


@pytest.mark.parametrize("clustering", METHODS)
def test_every_clustering_chooses_k_and_keeps_its_evidence(clustering):
    matrix, labels = population([5, 4, 3], 0.8, noise=1)
    found = hs.cluster(sample(matrix), clustering=clustering)
    assert found.assignment.tolist() == labels.tolist()
    assert found.evidence.query("chosen")[["k", "unassigned"]].to_numpy().tolist() == [[3, 1]]
    assert [(note.code, note.variables) for note in found.notes] == [("unclustered", ("x13",))]


@pytest.mark.parametrize("clustering", METHODS)
@pytest.mark.parametrize(("n", "p"), [(15, 30), (400, 20), (100, 2)])
def test_independent_columns_give_no_clusters(clustering, n, p):
    for seed in range(3):
        found = hs.cluster(sample(np.eye(p), n, seed), clustering=clustering)
        assert found.k == 0
        assert [note.code for note in found.notes] == ["no-structure"]


def test_a_trifling_correlation_makes_no_cluster_however_many_rows():
    estimate = hs.Estimate.from_matrix(population([4], 0.25)[0], 10**6)
    assert hs.cluster(estimate).k == 0
    assert hs.cluster(estimate, clustering={"min_correlation": 0}).k == 1


def test_a_pair_with_few_rows_makes_no_cluster():
    sizes = np.full((4, 4), 1000)
    sizes[2, 3] = sizes[3, 2] = 6
    estimate = hs.Estimate.from_matrix(population([2, 2], 0.9, 0)[0], sizes)
    assert hs.cluster(estimate).assignment.tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("clustering", METHODS)
@pytest.mark.parametrize("matrix", [population([4, 3])[0], np.eye(7)])
def test_a_given_k_is_kept(clustering, matrix):
    for k in range(1, 8):
        assert hs.cluster(sample(matrix), k=k, clustering=clustering).k == k


def test_noise_does_not_use_up_a_given_k():
    matrix, labels = population([4, 4], 0.97, 0.9, noise=2)
    assert hs.cluster(sample(matrix), k=2).assignment.tolist() == labels.tolist()


def test_components_reaches_the_best_of_all_partitions():
    def total(matrix, labels):
        blocks = (matrix[labels == c][:, labels == c] for c in set(labels))
        return sum(np.linalg.eigvalsh(block)[-1] for block in blocks)

    for seed in range(5):
        estimate = sample(population([8], 0.8)[0], 40, seed)
        splits = (np.array([0, *rest]) for rest in product([0, 1], repeat=7))
        best = max(total(estimate.correlations, split) for split in splits)
        found = hs.cluster(estimate, k=2).assignment
        assert total(estimate.correlations, found) == pytest.approx(best, abs=0.02)


@pytest.mark.parametrize("linkage", ["ward", "average", "complete", "single"])
def test_the_tree_equals_that_of_scipy(linkage):
    estimate = sample(population([9, 8, 7])[0], 60)
    estimate = estimate.select(np.random.default_rng(0).permutation(estimate.names).tolist())
    found = hs.cluster(estimate, k=4, clustering={"name": "hierarchical", "linkage": linkage})
    power = 2 if linkage == "ward" else 1
    pairs = squareform(1 - estimate.correlations**2, checks=False) ** (1 / power)
    theirs = hierarchy.linkage(pairs, linkage)
    assert np.allclose(hierarchy.cophenet(found.linkage), hierarchy.cophenet(theirs) ** power)
    assert hs.metrics.ochiai(found, hierarchy.fcluster(theirs, 4, "maxclust")) == 1


@pytest.mark.parametrize("clustering", METHODS)
def test_exact_ties_and_exact_zeros_are_no_trouble(clustering):
    matrix, labels = population([4, 4, 4], between=0)
    estimate = hs.Estimate.from_matrix(matrix, 500)
    assert hs.cluster(estimate, clustering=clustering).assignment.tolist() == labels.tolist()
    assert hs.cluster(hs.Estimate.from_matrix(np.eye(5), 500), k=2, clustering=clustering).k == 2


def test_forgy_refills_an_empty_cluster():
    labels, within = hs.method("clustering", "forgy").run([[0], [1], [10], [11]], [[0], [99]])
    assert (labels.tolist(), within) == ([0, 0, 1, 1], 1)


def test_forgy_refuses_more_clusters_than_distinct_points():
    twins = Embedding(np.array([[0.0, 0], [0, 0], [1, 1], [1, 1]]), 0)
    given = ClusterInput(sample(np.eye(4)), 3, embedding=twins)
    with pytest.raises(hs.HalfseenError, match="only 2 distinct points"):
        hs.method("clustering", "forgy").cluster(given, Context())


@pytest.mark.parametrize(
    ("name", "value"), [("one-minus-r2", 0.75), ("one-minus-abs-r", 0.5), ("one-minus-r", 1.5)]
)
def test_dissimilarities(name, value):
    found = hs.method("dissimilarity", name).measure(np.array([[1, -0.5], [-0.5, 1]]))
    assert found.tolist() == [[0, value], [value, 0]]


@pytest.mark.parametrize("preset", ["listwise", "em", "imd", "imp"])
def test_the_presets_of_the_talk_find_its_two_groups(preset):
    simulated = hs.simulate("groups", sizes=(7, 3), n=400, rate=0.1, seed=1)
    found = hs.cluster(simulated.data, preset=preset, jobs=1)
    assert hs.metrics.ochiai(found, simulated.clusters) == 1
    assert len(found.embedding.spaces) == (5 if preset == "imp" else 1)
