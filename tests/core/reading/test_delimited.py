import pytest
from support.files import assert_same, people, saved

import halfseen as hs


@pytest.mark.parametrize("row", [4, 250, 301])
@pytest.mark.parametrize("cells", ["1.5,Oslo,low", "1.5,Oslo,low,3,4,5"])
def test_a_ragged_row_is_named_and_can_be_skipped(tmp_path, row, cells):
    lines = people(300).to_csv(index=False).splitlines()
    lines[row - 1] = cells
    path = saved(tmp_path, "\n".join(lines))
    with pytest.raises(hs.HalfseenError, match=rf"Row {row} has .*--skip {row}"):
        hs.read(path)
    assert_same(hs.read(path, skip=[row]), hs.read(people(300).drop(row - 2)))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = saved(tmp_path, people().to_csv(index=False), encoding=encoding)
    with pytest.raises(hs.HalfseenError, match="--encoding"):
        hs.read(path)
    assert_same(hs.read(path, encoding=encoding), hs.read(people()))
