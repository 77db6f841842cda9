import numpy as np
import pandas as pd

N = 240


def beside(values, name="x"):
    """A table with one column of interest, which comes first."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.normal(size=N), "b": rng.normal(size=N)})
    frame.insert(0, name, values)
    return frame


def cycle(*values):
    return [values[i % len(values)] for i in range(N)]


def draw(method, *arguments):
    return getattr(np.random.default_rng(1), method)(*arguments, size=N)


DAYS = pd.Timestamp("2020-01-01") + pd.to_timedelta(draw("integers", 0, 900), unit="D")


def mixed():
    rng = np.random.default_rng(2)
    frame = pd.DataFrame(
        {
            "town": rng.choice(["Oslo", "Rome", "Bonn"], N),
            "count": pd.array(rng.integers(0, 40, N), dtype="Int16"),
            7: rng.normal(size=N).astype(np.float32),
            "flag": pd.array(rng.random(N) < 0.5, dtype="boolean"),
            "band": pd.cut(rng.random(N), [0, 0.2, 0.7, 1]),
            "code": pd.Categorical(rng.choice([10, 20, 30], N)),
            "when": DAYS.tz_localize("Asia/Tokyo"),
            "id": [f"P{i}" for i in range(N)],
        },
    ).set_axis(np.arange(N) // 2)
    gaps = rng.random(frame.shape) < 0.1
    gaps[:, -1] = False
    return frame, frame.mask(gaps)
