import hashlib
import re

import numpy as np
import pytest
from support.files import assert_same, people, saved

import halfseen as hs
from halfseen._reading import limits


def test_the_source_reads_the_file_again(tmp_path):
    path = saved(tmp_path, people().to_csv(index=False))
    table = hs.read(path, na={"income": 777}, nominal="risk")
    assert table.digest == hashlib.sha256(path.read_bytes()).hexdigest()
    options = dict(table.source)
    assert_same(hs.read(options.pop("path"), **options), table)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (people().head(5), "5 rows"),
        (people().head(0), "no rows"),
        (people()[["weight"]], "2 columns"),
        (people()[["weight"]].assign(k=1), re.escape("'k' (only one value)")),
        (np.arange(20.0), "not a table"),
        ("nowhere.csv", "does not exist"),
        (np.broadcast_to(0.0, (limits.MAX_ROWS + 1, 4000)), "2,000,001 rows"),
        (np.broadcast_to(0.0, (20, 5001)), "5,001 columns"),
    ],
)
def test_refusals_give_the_reason(data, reason):
    with pytest.raises(hs.HalfseenError, match=reason):
        hs.read(data)
