"""Names of variables. Methods see them sorted, which makes results free of the column order."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

_DIGITS = re.compile(r"[0-9]+")


def canonical(names: Iterable[str]) -> list[str]:
    """The names sorted, with x2 before x10."""
    return sorted(names, key=_key)


@lru_cache(2**13)
def _key(name: str) -> tuple[str, str]:
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name), name


def default_names(p: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}" for j in range(p))


def places(names: Iterable[str], among: Iterable[str]) -> np.ndarray:
    """Where each of `names` stands in `among`."""
    number = {name: j for j, name in enumerate(among)}
    return np.array([number[name] for name in names], dtype=np.int64)
