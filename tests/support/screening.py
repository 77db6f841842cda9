import numpy as np
import pandas as pd

import halfseen as hs


def chain(n=500, seed=0):
    """a -> b -> c and d -> e."""
    a, b, c, d, e = np.random.default_rng(seed).normal(size=(5, n))
    b, e = b + a, e + d
    return pd.DataFrame({"a": a, "b": b, "c": c + b, "d": d, "e": e})


def holed(frame, share, seed=1):
    return frame.mask(np.random.default_rng(seed).random(frame.shape) < share)


def said(table, code):
    return {name for note in table.notes if note.code == code for name in note.variables}


def left_out(frame, **options):
    """The columns left out, which must not depend on the column order."""
    one, other = (set(hs.read(f, **options).left_out) for f in (frame, frame.iloc[:, ::-1]))
    assert one == other
    return one


def bodies(n=500, seed=0, decimals=1):
    """Heights in cm and weights in kg, with a pulse that depends on both."""
    height, build, pulse = np.random.default_rng(seed).normal(size=(3, n))
    height = 170 + 9 * height
    weight = 27 * np.exp(build / 5) * (height / 100) ** 2
    frame = pd.DataFrame({"Height": height, "Weight": weight, "Pulse": 70 + 4 * build + 9 * pulse})
    return frame.round(decimals)


def bmi(frame):
    return (frame.Weight / (frame.Height / 100) ** 2).round(1)
