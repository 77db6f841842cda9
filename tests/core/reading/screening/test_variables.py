from support.careless import ROWS

import halfseen as hs


def test_the_screens_see_the_variables_by_name_and_so_keep_the_same_twin():
    frame = ROWS.assign(x10=ROWS["a"] ** 3, x2=ROWS["a"]).drop(columns="a")
    assert list(hs.read(frame).left_out) == list(hs.read(frame.iloc[:, ::-1]).left_out) == ["x10"]
