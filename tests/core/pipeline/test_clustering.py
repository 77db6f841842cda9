from dataclasses import replace

import numpy as np
import pytest
from support.partitions import NAMES, cluster, rows, with_nominal

import halfseen as hs
from halfseen.plugin import Clustering, Partition


@pytest.mark.parametrize("clustering", ["components", "forgy", "hierarchical"])
def test_the_column_order_changes_nothing(clustering):
    frame = rows(200)
    shuffled = frame.iloc[:, [5, 7, 2, 0, 6, 3, 1, 4]]
    first, second = (cluster(f, clustering=clustering) for f in (frame, shuffled))
    assert second.names == tuple(shuffled) == tuple(second.variables.variable)
    assert first.labels.equals(second.labels[NAMES])
    assert first.variables.equals(second.variables.sort_values("variable", ignore_index=True))
    assert first.map.equals(second.map.loc[NAMES])
    assert first.scores.equals(second.scores)


def test_stability_is_the_share_of_draws_in_which_a_variable_stays():
    frame = rows()
    estimate = hs.correlate(frame, estimator="pearson")
    defected = frame.assign(a1=frame.b2 + frame.a1 / 2).corr().to_numpy()
    draws = np.array([estimate.correlations] * 3 + [defected])
    found = hs.cluster(replace(estimate, draws=draws, draws_kind="posterior"))
    np.testing.assert_equal(found.variables.stability.to_numpy(), [0.75, *[1] * 6, np.nan])


def test_imputations_give_the_mean_dissimilarity_not_that_of_the_mean():
    draws = np.array([[[1, r], [r, 1]] for r in (0.8, -0.6)])
    pooled = hs.Estimate.from_matrix(draws.mean(axis=0), 100)
    estimate = replace(pooled, draws=draws, draws_kind="imputation")
    assert hs.cluster(estimate, k=1, clustering="hierarchical").linkage[0, 2] == pytest.approx(0.5)


def test_a_signed_dissimilarity_refuses_a_nominal_variable():
    with pytest.raises(hs.HalfseenError, match=r"'a1'.*'one-minus-r2'"):
        hs.cluster(with_nominal([0, 1, 2]), clustering="forgy", dissimilarity="one-minus-r")


def test_clusters_of_any_method_are_numbered_by_size_and_checked():
    class Fixed(Clustering):
        name = "fixed"
        labels: tuple[int, ...]

        def cluster(self, given, context):
            return Partition(given.estimate.names, np.array(self.labels))

    found = cluster(rows(50), clustering=Fixed(labels=(9, 9, 0, 4, 4, 7, 7, 7)))
    assert found.assignment.tolist() == [2, 2, 0, 3, 3, 1, 1, 1]
    with pytest.raises(
        hs.HalfseenError, match=r"'fixed' returned .* a whole number for each variable"
    ):
        cluster(rows(50), clustering=Fixed(labels=(1, 2)))


def test_k_above_the_number_of_variables_is_refused():
    with pytest.raises(hs.HalfseenError, match="only 8 variables"):
        cluster(rows(50), k=9)
