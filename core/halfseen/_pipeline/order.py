"""The order in which methods see variables, which makes results free of the column order."""

import re
from collections.abc import Iterable
from functools import lru_cache

_DIGITS = re.compile(r"[0-9]+")


def canonical(names: Iterable[str]) -> list[str]:
    """The names sorted, with x2 before x10."""
    return sorted(names, key=_key)


@lru_cache(2**13)
def _key(name: str) -> tuple[str, str]:
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name), name
