"""From a file, a DataFrame or an array to a Table."""

from typing import Any

import numpy as np
import pandas as pd

from halfseen._results.estimate import default_names
from halfseen._results.table import Column, Table


def read(data: Any, **options: Any) -> Table:
    if isinstance(data, Table):
        return data
    if isinstance(data, np.ndarray):
        data = pd.DataFrame(data, columns=list(default_names(data.shape[1])))
    frame = data if isinstance(data, pd.DataFrame) else pd.read_csv(data)
    columns = tuple(Column(str(name), "continuous") for name in frame.columns)
    return Table(np.asfortranarray(frame.to_numpy(float)), columns, frame)
