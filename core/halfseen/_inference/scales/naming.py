"""A name for each cluster: the words that its items' names share, or else its best item's."""

import re
from collections import Counter
from collections.abc import Sequence

_WORD = re.compile(r"[^\W\d_]+")
_MOST = 0.6  # of a cluster's items that have a word, and of those that have it, in the cluster


def names_of(clusters: Sequence[Sequence[str]], variables: Sequence[str]) -> list[str]:
    """Each cluster's items come with its representative first."""
    everywhere, found = _counts(variables), list[str]()
    for items in clusters:
        here = _counts(items)
        shared = {
            w for w, n in here.items() if n >= _MOST * max(len(items), everywhere[w]) and n > 1
        }
        typical = max((_WORD.findall(item) for item in items), key=lambda w: len(shared & {*w}))
        name = " ".join(dict.fromkeys(word for word in typical if word in shared))
        if not name or name in variables or name in found:
            name = f"{name or items[0]} scale"
        while name in variables or name in found:
            name += "'"
        found.append(name)
    return found


def _counts(names: Sequence[str]) -> Counter[str]:
    return Counter(word for name in names for word in {*_WORD.findall(name)})
