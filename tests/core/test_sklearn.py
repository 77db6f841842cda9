import pickle

import numpy as np
import pandas as pd
import pytest

pytest.importorskip("sklearn")

from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks as checks

import halfseen as hs
from halfseen.sklearn import Imputer, VariableClusters


@checks.parametrize_with_checks([Imputer(), VariableClusters()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X .* feature names")
@pytest.mark.parametrize("transformer", [Imputer, VariableClusters])
@pytest.mark.parametrize(
    "check",
    [
        checks.check_dataframe_column_names_consistency,
        checks.check_get_feature_names_out_error,
        checks.check_set_output_transform_pandas,
        checks.check_transformer_get_feature_names_out,
        checks.check_transformer_get_feature_names_out_pandas,
    ],
)
def test_scikit_learns_checks_of_feature_names(transformer, check):
    check(transformer.__name__, transformer())


@pytest.fixture
def scales():
    """Two scales of four items and a loner, with gaps, and the sum of the two factors."""
    rng = np.random.default_rng(0)
    factors = rng.standard_normal((500, 2))
    items = np.repeat(factors, 4, axis=1) + 0.6 * rng.standard_normal((500, 8))
    values = np.c_[items, rng.standard_normal(500)]
    values[rng.random(values.shape) < 0.15] = np.nan
    names = [f"{scale}{item}" for scale in "ba" for item in range(4)] + ["alone"]
    return pd.DataFrame(values, columns=names), factors.sum(axis=1)


@pytest.mark.parametrize("transformer", [Imputer(), Imputer("pls"), VariableClusters()])
def test_a_pipeline_predicts_held_out_rows_with_gaps(scales, transformer):
    pipeline = make_pipeline(transformer, LinearRegression())
    assert cross_val_score(pipeline, *scales, cv=2).min() > 0.85


def test_scores_are_the_partitions_and_a_loner_stays(scales):
    frame, _ = scales
    fitted = VariableClusters().set_output(transform="pandas").fit(frame)
    scores, expected = fitted.transform(frame), hs.cluster(frame, jobs=1).scores
    assert scores.columns.tolist() == ["cluster_1", "cluster_2", "alone"]
    assert fitted.labels_.tolist() == [2, 2, 2, 2, 1, 1, 1, 1, 0]
    np.testing.assert_allclose(scores[expected.columns], expected.fillna(0), atol=1e-9)
    assert scores["alone"].corr(frame["alone"]) > 0.98


@pytest.fixture
def people():
    rng = np.random.default_rng(1)
    site = rng.choice(["north", "south", "west"], 300)
    depth = 5.0 * (site == "south") + rng.standard_normal(300)
    frame = pd.DataFrame({"site": site, "depth": depth, "twice": 2 * depth, "wave": 3.0})
    grades = ["low", "medium", "high"]
    return frame.assign(grade=pd.cut(depth + rng.standard_normal(300), 3, labels=grades))


def test_new_rows_keep_their_labels_and_dtypes(people):
    fitted = pickle.loads(pickle.dumps(Imputer().fit(people)))
    new = people[people["site"] == "south"].head(3).copy()
    expected = new.copy()
    new.iloc[0, 0] = new.iloc[1, 2] = new.iloc[1, 3] = new.iloc[2, 4] = np.nan
    new.iloc[2, 0] = expected.iloc[2, 0] = "east"
    filled = fitted.transform(new)
    assert filled.notna().all(axis=None)
    assert filled.dtypes.equals(people.dtypes)
    pd.testing.assert_frame_equal(filled.iloc[:, :4], expected.iloc[:, :4], atol=0.5)


def test_a_lone_row_may_lack_a_text_column(people):
    new = people[people["site"] == "south"].head(1).assign(site=np.nan)
    assert Imputer().fit(people).transform(new)["site"].tolist() == ["south"]


def test_declared_missing_codes_apply_to_new_rows(scales):
    frame, _ = scales
    coded = Imputer("em", reading={"na": [-999]}).fit(frame.fillna(-999))
    np.testing.assert_allclose(coded.transform(frame.fillna(-999)), coded.transform(frame))


def test_bad_input_is_both_kinds_of_error(scales):
    frame, _ = scales
    with pytest.raises(ValueError, match="'listwise' cannot fill new rows"):
        Imputer("listwise").fit(frame)
    with pytest.raises(hs.HalfseenError, match="'a1' holds 'many'"):
        Imputer("mean").fit(frame).transform(frame.assign(a1="many"))
