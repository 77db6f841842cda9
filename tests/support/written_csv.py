"""Reading back what `to_csv` wrote."""

import re

import numpy as np
import pandas as pd

from halfseen._storage.csv import _BARE, _FORMULA

_FIELD = re.compile(r'(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n)')
_WORDS = {"": np.nan, "True": True, "False": False}


def from_csv(text):
    """The frame that `to_csv` wrote, with its text, numbers and booleans."""
    rows = [[]]
    for field in _FIELD.finditer(text):
        quoted, bare, end = field.groups()
        rows[-1].append(_value(bare) if quoted is None else _original(quoted))
        if end != ",":
            rows.append([])
    return pd.DataFrame(rows[1:-1], columns=rows[0])


def _original(quoted):
    text = quoted.replace('""', '"')
    return text[1:] if _FORMULA.match(text) else text


def _value(bare):
    if _BARE.fullmatch(bare):
        return bare
    if bare in _WORDS:
        return _WORDS[bare]
    return int(bare) if bare.lstrip("-").isdigit() else float(bare)
