import numpy as np
from support.imputers import impute

from halfseen.plugin import Column, Table


def test_mean_gives_the_mean_the_nearest_level_or_the_commonest():
    nan = np.nan
    values = np.array([[1, 1, 0], [2, 1, 2], [6, 10, 2], [3, 100, 1], [nan, nan, nan]])
    columns = (Column("a", "continuous"), Column("b", "ordinal"), Column("c", "nominal", (*"xyz",)))
    assert impute(Table(values, columns), "mean").completed[0][-1].tolist() == [3, 10, 2]
