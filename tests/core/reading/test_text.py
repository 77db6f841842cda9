import numpy as np
import pytest
from support.columns import beside, cycle, draw
from support.files import people, saved

import halfseen as hs


@pytest.mark.parametrize(
    "spell",
    [
        "{:,.2f}".format,
        "${:,.2f}".format,
        "{:.2f} kg".format,
        lambda v: f"{v:.2f}".replace(".", ",").replace("-", "\u2212"),
        lambda v: f"({-v:.2f})" if v < 0 else f"{v:.2f}",
    ],
)
def test_numbers_written_as_text(spell):
    values = draw("normal", 500, 900).round(2)
    np.testing.assert_array_equal(hs.read(beside([spell(v) for v in values])).values[:, 0], values)


def test_a_missing_code_among_text_levels():
    frame = beside(cycle("yes", "no", "-99"))
    with pytest.raises(hs.HalfseenError, match="--na x=-99"):
        hs.read(frame)
    assert hs.read(frame, na=-99).columns[0].levels == ("no", "yes")


def test_a_stray_word_is_named_by_its_row_in_the_file(tmp_path):
    frame = people().astype({"weight": object})
    frame.loc[8, "weight"] = "broken"
    path = saved(tmp_path, frame.to_csv(index=False))
    with pytest.raises(hs.HalfseenError, match=r"'weight' holds 'broken' in row 10.*--na weight="):
        hs.read(path)
    assert np.isnan(hs.read(path, na="broken").values[8, 0])


def test_an_identifier_keeps_its_leading_zeros(tmp_path):
    frame = people().assign(id=[f"{i:04}" for i in range(40)])
    table = hs.read(saved(tmp_path, frame.to_csv(index=False)))
    assert table.left_out == {"id": "identifier"}
    assert table.frame["id"].tolist() == frame["id"].tolist()
