import pytest
from support.curves import bent, product

import halfseen as hs


def test_each_column_with_gaps_has_a_row_with_its_name_as_text():
    data = bent(product, "xg", n=500)[0].rename(columns={"x": "$x^$ <b>"})
    filled = hs.impute(data, imputer={"m": 3})
    svg = filled.plot()._repr_svg_()
    assert "$x^$ &lt;b&gt;" in svg
    assert f"{data['g'].isna().sum()} imputed" in svg
    assert "&lt;b" not in filled.plot(columns=["g"])._repr_svg_().partition("Gaps correlate")[0]
    with pytest.raises(hs.HalfseenError, match="with imputed values: 'y'"):
        filled.plot(columns=["y"])
