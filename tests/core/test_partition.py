from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen.plugin import Clustering, Column, Partition

NAMES = ["a1", "a2", "a3", "a4", "b1", "b2", "b3", "noise"]
LOADINGS = np.array(
    [[0.7, 0.9, -0.7, 0.7, 0, 0, 0, 0], [0, 0, 0, 0.3, -0.8, 0.7, 0.7, 0]],
)


def rows(n=1500, seed=0):
    rng = np.random.default_rng(seed)
    noise = np.sqrt(1 - (LOADINGS**2).sum(axis=0)) * rng.standard_normal((n, 8))
    return pd.DataFrame(rng.standard_normal((n, 2)) @ LOADINGS + noise, columns=NAMES)


def cluster(data, **options):
    return hs.cluster(data, estimator="pearson", **options)


def test_loadings_reversed_items_runners_up_and_representatives():
    frame = rows()
    found = cluster(frame).variables.set_index("variable")
    assert found.cluster.tolist() == [1, 1, 1, 1, 2, 2, 2, 0]
    assert found.index[found.reversed].tolist() == ["a3", "b1"]
    assert found.index[found.representative].tolist() == ["a2", "b1"]
    assert found.runner_up.iloc[:7].tolist() == [2, 2, 2, 2, 1, 1, 1]
    assert found.runner_up_loading["a4"] == pytest.approx(0.27, abs=0.06)
    values, vectors = np.linalg.eigh(frame.iloc[:, :4].corr())
    assert np.allclose(found.loading.iloc[:4].abs(), np.abs(vectors[:, -1]) * values[-1] ** 0.5)
    assert np.isnan(found.loading["noise"])
    assert found.stability.isna().all()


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


def test_scores_of_complete_rows_are_the_components():
    frame = rows().set_axis(range(5000, 6500))
    found = cluster(frame)
    component = frame.iloc[:, :4] @ found.variables.loading.iloc[:4].to_numpy()
    assert found.scores.columns.tolist() == ["cluster_1", "cluster_2"]
    assert found.scores.index.equals(frame.index)
    assert found.scores.cluster_1.corr(component) > 0.998
    assert np.allclose(found.scores.std(), 1, atol=0.01)


def test_new_rows_are_scored_from_the_members_that_they_have():
    frame = rows()
    found = cluster(frame)
    new = frame.iloc[:200, ::-1].copy()
    assert np.allclose(found.score(hs.read(new)), found.scores.iloc[:200])
    new.loc[:99, ["a1", "a2", "a4"]] = new.loc[:0, ["b1", "b2", "b3"]] = np.nan
    scores = found.score(hs.read(new))
    assert np.allclose(scores.cluster_1[:100], found.variables.loading[2] * new.a3[:100], atol=0.3)
    assert scores.isna().sum().tolist() == [0, 1]
    with pytest.raises(hs.HalfseenError, match="need 'b2'"):
        found.score(hs.read(frame.drop(columns="b2")))


def test_a_pair_of_opposites_is_scored_alike_whichever_comes_first():
    frame = rows()[["b2", "b1"]]
    found = cluster(frame)
    assert found.variables.reversed.tolist() == [True, False]
    assert np.allclose(found.score(hs.read(frame)), found.scores)


def test_scores_are_not_biased_by_members_seen_only_in_high_rows():
    frame = rows(4000)
    whole = cluster(frame)
    holed = frame.copy()
    holed.loc[frame.a2 < 0, ["a1", "a4"]] = np.nan
    found = hs.cluster(replace(whole.estimate, table=hs.read(holed)))
    errors = (found.scores - whole.scores).cluster_1.groupby(frame.a2 < 0).mean()
    assert errors.abs().max() < 0.06


def with_nominal(order):
    """Level 1 is high on the first factor, so no numbering of the levels is linear in it."""
    frame = rows()
    codes = np.array(order)[pd.qcut(frame.a1, 3, labels=False)]
    columns = [Column(name, "continuous") for name in NAMES]
    columns[0] = Column("a1", "nominal", ("x", "y", "z"))
    table = hs.Table(frame.assign(a1=codes).to_numpy(float), tuple(columns))
    design = np.c_[codes == 1, codes == 2, table.values[:, 1:]]
    return hs.Estimate.of(table, np.corrcoef(design.T), table.overlap)


@pytest.mark.parametrize("clustering", ["components", "forgy", "hierarchical"])
def test_a_nominal_variable_is_one_node_whatever_its_first_level(clustering):
    first, second = (
        hs.cluster(with_nominal(order), clustering=clustering) for order in ([0, 2, 1], [2, 0, 1])
    )
    assert first.assignment.tolist() == second.assignment.tolist() == [1, 1, 1, 1, 2, 2, 2, 0]
    assert np.allclose(first.variables.loading, second.variables.loading, equal_nan=True)
    assert np.allclose(first.scores, second.scores)
    score = first.scores.cluster_1
    between = score.groupby(first.estimate.table.values[:, 0]).transform("mean")
    assert first.variables.loading[0] == pytest.approx(between.std() / score.std(), abs=0.01)


def test_a_signed_dissimilarity_refuses_a_nominal_variable():
    with pytest.raises(hs.HalfseenError, match=r"'a1'.*'one-minus-r2'"):
        hs.cluster(with_nominal([0, 1, 2]), clustering="forgy", dissimilarity="one-minus-r")


def test_the_map_puts_members_of_a_cluster_together():
    points = cluster(rows()).map.to_numpy()
    apart = np.linalg.norm(points[1] - points, axis=1)
    assert apart[:4].max() < apart[4:].min()


def test_no_structure_still_has_every_table():
    found = cluster(pd.DataFrame(np.random.default_rng(0).standard_normal((50, 3))))
    assert found.variables.cluster.tolist() == found.variables.runner_up.tolist() == [0, 0, 0]
    assert (found.k, found.scores.shape, found.map.shape) == (0, (50, 0), (3, 2))


def test_clusters_of_any_method_are_numbered_by_size_and_checked():
    class Fixed(Clustering):
        name = "fixed"
        labels: tuple[int, ...]

        def cluster(self, given, context):
            return Partition(given.estimate.names, np.array(self.labels))

    found = cluster(rows(50), clustering=Fixed(labels=(9, 9, 0, 4, 4, 7, 7, 7)))
    assert found.assignment.tolist() == [2, 2, 0, 3, 3, 1, 1, 1]
    with pytest.raises(hs.HalfseenError, match="must return"):
        cluster(rows(50), clustering=Fixed(labels=(1, 2)))


def test_k_above_the_number_of_variables_is_refused():
    with pytest.raises(hs.HalfseenError, match="only 8 variables"):
        cluster(rows(50), k=9)
