from support.careless import ROWS

import halfseen as hs


def test_a_copy_and_a_total_both_go_in_any_column_order():
    frame = ROWS.assign(twin=2 * ROWS["a"], total=ROWS["b"] + ROWS["c"] + ROWS["d"])
    left_out = set(hs.read(frame).left_out)
    assert len(left_out) == 2
    assert "total" in left_out
    assert set(hs.read(frame.iloc[:, ::-1]).left_out) == left_out
