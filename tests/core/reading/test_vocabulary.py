import numpy as np
import pandas as pd
from support.columns import N, beside, cycle

import halfseen as hs


def test_a_name_tells_a_year_from_a_row_number_and_a_site_from_a_score():
    frame = beside(np.arange(1780, 1780 + N), "year").assign(site_id=cycle(3, 1, 2))
    table = hs.read(frame.set_axis(pd.MultiIndex.from_product([range(N // 2), [0, 1]])))
    assert (table.names[0], table.columns[-1].kind) == ("year", "nominal")
