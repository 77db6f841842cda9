"""Every job and preset on a few tables, with the results as plain values.

    python tests/released/jobs.py [WORD ...]

records the cases whose names hold one of the words in `pinned.json`. Do that only for a change
that is meant to move them.
"""

import json
import sys
import warnings
from functools import cache
from pathlib import Path

import numpy as np

import halfseen as hs

PINNED = Path(__file__).with_name("pinned.json")
KNOWN = {"tiers": [["x1", "x2"], ["x3", "x4"]], "required": [("x1", "x5")]}
TABLES = {
    "survey": {"simulator": "survey", "n": 600, "seed": 1},
    "causal": {"simulator": "causal", "p": 8, "n": 1500, "degree": 2, "seed": 3},
    "groups": {"simulator": "groups", "sizes": (5, 3), "n": 300, "seed": 2},
}
CASES = {
    **{f"{job} {t}": (job, t, {}) for job in ("analyze", "impute") for t in TABLES},
    **{
        f"preset {name} {t}": ("discover", t, {"preset": name})
        for name in ("rank-pc", "copula-pc")
        for t in ("causal", "groups")
    },
    **{
        f"preset {name} groups": ("cluster", "groups", {"preset": name, "k": 2})
        for name in ("listwise", "em", "imd", "imp")
    },
    **{
        f"correlate {name}": ("correlate", "causal", {"estimator": name})
        for name in ("copula", "kendall", "spearman", "pearson", "em")
    },
    **{
        f"impute {name}": ("impute", "groups", {"imputer": name})
        for name in ("listwise", "mean", "em", "da", "pls")
    },
    **{
        f"discover {name} with knowledge": ("discover", "causal", {"search": name, **KNOWN})
        for name in ("order", "pc", "fci")
    },
    "discover posterior": (
        "discover",
        "survey",
        {"search": "pc", "test": "posterior", "exogenous": []},
    ),
    "discover stability": ("discover", "causal", {"estimator": "kendall", "stability": 4}),
    "cluster hierarchical": ("cluster", "survey", {"clustering": "hierarchical"}),
}


@cache
def table(name):
    return hs.simulate(**TABLES[name]).data


def numbers(values):
    return np.asarray(values, dtype=float).round(5).ravel().tolist()


def plain(found):
    """Text and whole numbers must repeat exactly, and floats closely."""
    if isinstance(found, hs.Result):
        return plain(found.estimate) | plain(found.graph) | plain(found.partition)
    if isinstance(found, hs.Estimate):
        above = np.triu_indices(len(found.correlations), 1)
        shares = found.sizes.mean(axis=0) / found.n
        return {"correlations": numbers(found.correlations[above]), "sizes": numbers(shares)}
    if isinstance(found, hs.Graph):
        edges = found.best.edges  # other draws may move a stated arrow across its threshold
        return {
            "edges": [" ".join(row) for row in edges[["source", "target", "type"]].to_numpy()],
            "strengths": numbers(edges.filter(["partial", "lower", "upper", "stability"])),
        }
    if isinstance(found, hs.Partition):
        loadings = found.variables["loading"].fillna(0)
        return {"clusters": found.assignment.tolist(), "loadings": numbers(loadings)}
    values = np.concatenate(found.completed)
    return {"shape": list(values.shape), "means": numbers(values.mean(0) / values.std(0).clip(1))}


def run(case):
    job, name, options = CASES[case]
    with warnings.catch_warnings(action="ignore", category=hs.HalfseenWarning):
        return plain(getattr(hs, job)(table(name), **options))


if __name__ == "__main__":
    pinned = json.loads(PINNED.read_text()) if PINNED.exists() else {}
    pinned |= {case: run(case) for case in CASES if any(w in case for w in sys.argv[1:] or [""])}
    lines = (f"{json.dumps(case)}: {json.dumps(pinned[case])}" for case in CASES)
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
