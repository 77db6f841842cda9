import pytest
from support.order import exact, model
from support.scores import Plain, bound


@pytest.mark.parametrize("n", [200, 10**6])
@pytest.mark.parametrize("penalty", [None, 0.5])
def test_on_complete_normal_rows_it_is_the_textbook_bic(n, penalty):
    estimate = exact(model(0, 5, 0.7)[1], n)
    ours, plain = (bound(score, estimate, penalty) for score in ("bic", Plain()))
    for family in [(0, ()), (1, (3,)), (4, (0, 1, 2))]:
        assert ours(*family) == pytest.approx(plain(*family), abs=1e-6)
