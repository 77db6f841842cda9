"""Names, counts and findings in the words that the terminal, the pictures and the page share."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from os.path import commonprefix
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd

from halfseen._base.notes import Note
from halfseen._data.column import Column
from halfseen._data.estimate import Estimate
from halfseen._data.profile import Profile
from halfseen._inference.edges import ENDS
from halfseen._inference.uncertainty import SURE
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen.linalg import square

NAMED = 150
"""With more variables than this, a picture leaves out their names."""
DRAWN = 200
"""By default a picture of a graph has at most this many edges, the strongest."""
SYMBOLS = dict(zip(ENDS, ("-->", "---", "<->", "o->", "o-o"), strict=True))
_UNSURE, _HIDDEN = f"below a probability of {SURE}", "better explained by a hidden common cause"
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
        shared = commonprefix(group)  # noqa: RUF071  (these are not paths)
        start = max(shared.rfind(" ") + 1, len(shared) - most // 2)
        for name in group:
            found[name] = short(f"…{name[start:]}", most) if len(group) > 1 and start else label
    return [found[name] for name in names]


def ems(text: str) -> float:
    """A generous guess at the width of `text`, in font sizes, for any sans-serif font."""
    return sum(
        1.0 if c in "MWmw@%…" or east_asian_width(c) in "WF" else 0.74 if c.isupper() else 0.62
        for c in text
    )


def decimal(value: float, signed: bool = False) -> str:
    text = f"{value:+.2f}" if signed else f"{value:.2f}"
    return "" if np.isnan(value) else text.replace("-", "\N{MINUS SIGN}")


def some(names: Sequence[str], most: int = 12) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(labels(names[:most])) + rest


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """A share that is never rounded to none or all."""
    if 0 < share < 0.0095:
        return f"{share:.1%}" if share >= 0.001 else "<0.1%"
    return ">99%" if 0.99 < share < 1 else "" if np.isnan(share) else f"{share:.0%}"


def whole(value: float) -> str:
    return "" if np.isnan(value) else f"{value:,.0f}"


def share_missing(profile: Profile) -> str:
    return percent(float(np.mean(profile.missing)))


def poles(profile: Profile) -> list[str]:
    """The upper level of each binary variable where it is not simply "yes"."""
    upper = {c.name: str(c.levels[1]) for c in profile.columns if c.kind == "binary" and c.levels}
    return [f"{name} = {top}" for name, top in upper.items() if top.lower() not in ("yes", "true")]


def by_code(notes: Sequence[Note]) -> dict[str, list[Note]]:
    found: dict[str, list[Note]] = {}
    for note in notes:
        found.setdefault(note.code, []).append(note)
    return found


def kinds(columns: Sequence[Column]) -> str:
    return ", ".join(f"{n} {kind}" for kind, n in Counter(c.kind for c in columns).most_common())


def edge_counts(graph: Graph) -> str:
    types = Counter(graph.edges["type"])
    detail = ", ".join(f"{n:,} {kind}" for kind, n in types.most_common())
    total = f"{count(types.total(), 'edge')} among {count(len(graph.names), 'variable')}"
    return f"{total} ({detail})" if types else total


def ranked_edges(graph: Graph) -> pd.DataFrame:
    """The edges, strongest first. `signed` is False where an end is a nominal variable, and
    `doubt` is what the search has against an edge, if anything."""
    edges, nominal = graph.arcs, graph.estimate.nominal if graph.estimate else ()
    edges = edges.assign(signed=~(edges["source"].isin(nominal) | edges["target"].isin(nominal)))
    edges["doubt"] = ""
    if graph.uncertainty is not None:
        edges["doubt"] = edges["doubt"].mask(edges["probability"] < SURE, _UNSURE)
        edges["doubt"] = edges["doubt"].mask(edges["hidden_cause"], _HIDDEN)
    else:
        for column in (c for c in graph.reasons.columns if c.doubt and c.name in edges):
            edges["doubt"] = edges["doubt"].where(edges[column.name].astype(bool), column.doubt)
    return edges.sort_values("partial", key=abs, ascending=False, kind="stable")


def known(graph: Graph) -> list[str]:
    """The knowledge that constrained the search. A lone tier is ahead of nothing."""
    given = graph.knowledge
    tiers = [tier for tier in given.tiers if tier]
    counted = {
        "exogenous variable": given.exogenous,
        "outcome": given.outcomes,
        "tier": tiers if len(tiers) > 1 else (),
        "required edge": given.required,
        "forbidden direction": given.forbidden,
        "forbidden edge": given.nonadjacent,
    }
    return [count(len(items), noun) for noun, items in counted.items() if items]


def doubted(edges: pd.DataFrame) -> Counter[str]:
    """How many of the `ranked_edges` have each doubt."""
    return Counter(filter(None, edges["doubt"]))


def own_columns(graph: Graph) -> dict[str, str]:
    """The heading of each column that the search added to the edges."""
    headings = {column.name: column.heading for column in graph.reasons.columns}
    cores = ("contradicted", "stability", "direction_stability")
    return {name: headings.get(name, name) for name in graph.attributes if name not in cores}


def cell(value: Any) -> str:
    """A value of such a column."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if pd.isna(value) else f"{value:.3g}" if isinstance(value, float) else str(value)


def strength(edge: Mapping[Any, Any], column: str = "partial") -> str:
    """One of the figures of a row of `ranked_edges`, or nothing if it is unknown."""
    return decimal(edge.get(column, np.nan), edge["signed"])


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


def unjoined(graph: Graph) -> list[str]:
    return [name for name, marks in zip(graph.names, graph.marks, strict=True) if not marks.any()]


def strongest_pairs(estimate: Estimate, most: int) -> list[tuple[str, str, float]]:
    """The largest correlations between columns of different variables that the data speak of."""
    unknown = estimate.untestable | np.eye(len(estimate.names), dtype=bool)
    a, b = np.nonzero(np.triu(~square(unknown, estimate.blocks.owners)))
    values = estimate.correlations[a, b]
    top = np.argsort(-np.abs(values), kind="stable")[:most]
    return [(estimate.labels[a[t]], estimate.labels[b[t]], values[t]) for t in top]


def pair_sizes(estimate: Estimate) -> str:
    sizes = estimate.sizes[np.triu(~estimate.untestable, 1)]
    if not len(sizes):
        return "No pair of variables has enough rows in common."
    least, usual = sizes.min(), np.median(sizes)
    return f"The effective n of a pair is typically {usual:,.0f}, and at least {least:,.0f}."


def settling(part: Estimate | Imputation) -> str:
    """Whether the method behind `part` converged, if it says."""
    known = part.diagnostics.get("imputer", {}) | part.diagnostics
    if "converged" not in known:
        return ""
    figures = {"rhat": "largest R-hat {:.2f}", "mc_error": "Monte Carlo error {:.2g}"}
    given = ", ".join(f.format(known[k]) for k, f in figures.items() if known.get(k) is not None)
    verdict = "converged" if known["converged"] else "did not converge"
    return f"The estimation {verdict}{f' ({given})' if given else ''}."


def filling(imputation: Imputation) -> str:
    table, made = imputation.table, count(len(imputation.completed), "completed table")
    if imputation.rows is not None:
        return f"{made}, keeping {len(imputation.rows):,} of {count(table.n, 'row')}"
    gaps = count(int(np.isnan(table.values).sum() - np.isnan(imputation.completed[0]).sum()), "gap")
    return f"{made} of {count(table.n, 'row')}, with {gaps} filled"
