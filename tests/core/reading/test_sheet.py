import pytest
from support.files import people, saved

import halfseen as hs


def test_duplicate_names_are_refused(tmp_path):
    path = saved(tmp_path, people().rename(columns={"pulse": "weight"}).to_csv(index=False))
    with pytest.raises(hs.HalfseenError, match="Columns 1, 5 are all called 'weight'"):
        hs.read(path)
