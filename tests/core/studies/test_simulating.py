import numpy as np
import pytest
from support.missingness import NUMBERS

import halfseen as hs


def test_arrays_and_files_are_tables_too(tmp_path):
    NUMBERS.to_csv(tmp_path / "t.csv", index=False)
    from_array = hs.ampute(NUMBERS.to_numpy())
    assert (np.isnan(from_array) == hs.ampute(tmp_path / "t.csv").isna().to_numpy()).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"simulator": "survy"}, "Did you mean 'survey'"), ({"seed": -1}, "seed"), ({"m": 5}, "'m'")],
)
def test_bad_choices_are_named(arguments, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.simulate(**arguments)
