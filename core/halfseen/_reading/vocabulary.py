"""The word lists of `words.toml`, and what a column's name suggests."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Literal

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
Hint = Literal[
    "identifier",
    "row_label",
    "quantity",
    "derived",
    "quotient",
    "date",
    "remark",
    "exogenous",
    "control",
    "covariate",
    "person",
    "site",
    "sampling_unit",
    "strata",
    "sampling_weight",
    "any_weight",
    "wave",
    "clock",
    "follow_up",
    "duration",
    "event",
    "status",
    "no_event",
]


@lru_cache(2**15)
def suggests(name: str, hint: Hint) -> bool:
    """Both "patientID" and "patient_id" are read as "patient id"."""
    return re.fullmatch(WORDS["names"][hint], spoken(name)) is not None


@lru_cache(2**13)
def spoken(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()
