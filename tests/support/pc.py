import numpy as np
from hypothesis import strategies as st

import halfseen as hs
from halfseen.plugin import Constraints, Context, SearchInput, per_query
from halfseen_builtins.searches.pc import PC

RULES = ["standard", "conservative", "majority", "max-p"]


rules, seeds = st.sampled_from(RULES), st.integers(0, 10**6).map(np.random.default_rng)


def dag_of(text):
    dag = np.zeros((ord(max(text)) - 96,) * 2, dtype=bool)
    for a, _, b in text.split():
        dag[ord(a) - 97, ord(b) - 97] = True
    return dag


def exact(text, n=10**6):
    dag = dag_of(text)
    mixing = np.linalg.inv(np.eye(len(dag)) - 0.6 * dag)
    return hs.Estimate.from_matrix(mixing.T @ mixing, n, "abcdefgh"[: len(dag)])


def sampled(rng, p, n=60):
    """A correlation matrix from a model with cycles, which PC cannot describe."""
    mixing = np.eye(p) + (rng.random((p, p)) < 0.2) * rng.uniform(-1, 1, (p, p))
    return hs.Estimate.from_matrix(np.corrcoef((rng.standard_normal((n, p)) @ mixing).T), n)


def run(test, p, known=None, **options):
    estimate = hs.Estimate.from_matrix(np.eye(p), 100, [chr(97 + j) for j in range(p)])
    return PC(**options).search(
        SearchInput(estimate, known or Constraints.none(p), test), Context()
    )


def scripted(independent):
    """A test that knows only p-values such as {"ac|b": 0.5}."""

    def test(x, y, rest):
        letters = ["".join(sorted(chr(97 + v) for v in part)) for part in ((x, y), rest)]
        return independent.get("|".join(letters), 0.0)

    return per_query(test)


def text(graph):
    links = {"directed": ">", "undirected": "-", "bidirected": "="}
    rows = graph.edges[["source", "type", "target"]].to_numpy()
    return " ".join(sorted(a + links[kind] + b for a, kind, b in rows))


def codes(graph):
    return {note.code for note in graph.notes}
