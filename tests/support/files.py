import numpy as np
import pandas as pd

LEVELS = ["low", "medium", "high"]


def people(n=40, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "weight": rng.normal(70, 12, n).round(2),
            "town": rng.permutation(np.resize(["Málaga", "Oslo", "St Ives, UK"], n)),
            "risk": rng.permutation(np.resize(LEVELS, n)),
            "income": rng.integers(500, 9000, n),
            "pulse": rng.normal(0, 9, n).round(1),
        }
    )
    frame.loc[[3, 11], "pulse"] = np.nan
    frame.loc[5, "risk"] = np.nan
    return frame


def assert_same(table, expected):
    assert table.columns == expected.columns
    np.testing.assert_allclose(table.values, expected.values, rtol=1e-14)


def saved(folder, text, name="table.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path
