import pytest

pytest.importorskip("sklearn")

from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks as checks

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


@pytest.mark.parametrize("transformer", [Imputer(), Imputer("pls"), VariableClusters()])
def test_a_pipeline_predicts_held_out_rows_with_gaps(scales, transformer):
    pipeline = make_pipeline(transformer, LinearRegression())
    assert cross_val_score(pipeline, *scales, cv=2).min() > 0.85
