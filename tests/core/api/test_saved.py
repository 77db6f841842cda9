import numpy as np
import pandas as pd
from support.storage import NAMES

import halfseen as hs


def test_a_result_comes_back_whole(result_to_save, saved_folder):
    loaded = hs.load(saved_folder)
    assert (loaded.record, loaded.notes) == (result_to_save.record, result_to_save.notes)
    assert loaded.profile.columns == result_to_save.profile.columns
    assert loaded.graph.names == (*NAMES, "site")
    assert loaded.estimate.made_by == result_to_save.estimate.made_by
    np.testing.assert_array_equal(loaded.estimate.draws, result_to_save.estimate.draws)
    pd.testing.assert_frame_equal(loaded.graph.edges, result_to_save.graph.edges)
    for part in ("variables", "scores", "evidence", "map"):
        pd.testing.assert_frame_equal(
            getattr(loaded.partition, part), getattr(result_to_save.partition, part)
        )
    for other in NAMES[1:]:
        assert loaded.graph.explain("=1+2", other) == result_to_save.graph.explain("=1+2", other)
        assert repr(loaded.graph.effect("=1+2", other)) == repr(
            result_to_save.graph.effect("=1+2", other)
        )
