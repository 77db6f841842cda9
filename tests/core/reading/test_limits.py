import pandas as pd
import pytest
from support.files import saved

import halfseen as hs
from halfseen._reading import limits


def test_a_file_past_the_limits_is_refused_unparsed(tmp_path, monkeypatch):
    monkeypatch.delattr(pd, "read_csv")
    with pytest.raises(hs.HalfseenError, match="2,000,001 rows"):
        hs.read(saved(tmp_path, "a,b\n" + "1,2\n" * (limits.MAX_ROWS + 1)))
