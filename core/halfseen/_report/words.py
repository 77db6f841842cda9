"""Names, counts and findings in the words that the terminal, the pictures and the page share."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from unicodedata import east_asian_width

import numpy as np

from halfseen._results.graph import Graph
from halfseen._results.partition import Partition
from halfseen._results.table import Column

SYMBOLS = {
    "directed": "-->",
    "undirected": "---",
    "bidirected": "<->",
    "partially-directed": "o->",
    "nondirected": "o-o",
}
# Control characters and direction overrides would act on a terminal, or break an SVG file.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def short(name: object, most: int = 32) -> str:
    """A user's text on one line. A long one loses its middle, since names often differ last."""
    text = _UNPRINTABLE.sub(" ", str(name))
    if len(text) <= most:
        return text
    tail = most // 3
    return f"{text[: most - tail - 1]}…{text[-tail:]}"


def labels(names: Sequence[str], most: int = 32) -> list[str]:
    """Short names. Those that would look alike show the part where they begin to differ."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(short(name, most), []).append(name)
    found = {}
    for label, group in alike.items():
        start = commonprefix(group).rfind(" ") + 1
        start = max(start, len(commonprefix(group)) - most // 2)
        for name in group:
            found[name] = short(f"…{name[start:]}", most) if len(group) > 1 and start else label
    return [found[name] for name in names]


def ems(text: str) -> float:
    """A generous guess at the width of `text`, in font sizes, for any sans-serif font."""
    return sum(
        1.0 if c in "MWmw@%…" or east_asian_width(c) in "WF" else 0.74 if c.isupper() else 0.62
        for c in text
    )


def signed(value: float, has_sign: bool = True) -> str:
    return f"{value:+.2f}".replace("-", "\N{MINUS SIGN}") if has_sign else f"{value:.2f}"


def some(names: Sequence[str], most: int = 12) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(labels(names[:most])) + rest


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """A share that is never rounded to none or all."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def kinds(columns: Sequence[Column]) -> str:
    return ", ".join(f"{n} {kind}" for kind, n in Counter(c.kind for c in columns).most_common())


def edge_counts(graph: Graph) -> str:
    types = Counter(graph.edges["type"])
    detail = ", ".join(f"{n:,} {kind}" for kind, n in types.most_common())
    total = f"{count(types.total(), 'edge')} among {count(len(graph.names), 'variable')}"
    return f"{total} ({detail})" if types else total


def members(partition: Partition) -> dict[int, list[str]]:
    """The variables of each cluster, strongest loading first; cluster 0 (none) comes last."""
    order = np.arange(len(partition.names))
    if partition.variables is not None:
        loadings = partition.variables.set_index("variable")["loading"][list(partition.names)]
        order = np.argsort(-loadings.abs().to_numpy(float), kind="stable")
    found: dict[int, list[str]] = {}
    for j in order:
        found.setdefault(int(partition.assignment[j]), []).append(partition.names[j])
    return dict(sorted(found.items(), key=lambda item: (item[0] == 0, item[0])))


def flagged(partition: Partition, column: str) -> set[str]:
    """The variables that are `reversed`, or `representative`."""
    table = partition.variables
    return set() if table is None else set(table["variable"][table[column].astype(bool)])
