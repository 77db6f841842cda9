import numpy as np
import pytest

import halfseen as hs

pytest.importorskip("sklearn")

from halfseen.sklearn import Imputer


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
