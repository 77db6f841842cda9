"""The order in which methods see variables, which makes results free of the column order."""

import re
from collections.abc import Iterable

_DIGITS = re.compile(r"[0-9]+")


def canonical(names: Iterable[str]) -> list[str]:
    """The names sorted, with x2 before x10."""
    return sorted(names, key=lambda name: (_DIGITS.sub(lambda m: m[0].zfill(20), name), name))
