"""Reading, typing and screening a clean CSV beside `pandas.read_csv`, which only parses it."""

import atexit
import shutil
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Case

import halfseen as hs


@cache
def file(n, p, mixed):
    """Normal values; if `mixed`, half the columns have five levels and a tenth of cells lack."""
    rng = np.random.default_rng(0)
    values = rng.standard_normal((n, p))
    if mixed:
        values[:, ::2] = rng.integers(1, 6, values[:, ::2].shape)
        values[rng.random((n, p)) < 0.1] = np.nan
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    path = Path(folder, "table.csv")
    pd.DataFrame(values).add_prefix("x").to_csv(path, index=False, float_format="%.8g")
    return path


def case(n, p, mixed=False):
    def reading(read):
        return lambda: partial(read, file(n, p, mixed))

    name = f"read a CSV, {n:,} x {p:,}{', mixed with gaps' if mixed else ''}"
    return Case(name, reading(hs.read), {"pandas": reading(pd.read_csv)})


CASES = [case(100_000, 100), case(100_000, 100, mixed=True)]
