from itertools import permutations

import numpy as np
from hypothesis import strategies as st


def pdag(text):
    """From edges such as "a>b b-c"."""
    matrix = np.zeros((ord(max(text)) - 96,) * 2, dtype=bool)
    for a, link, b in text.split():
        i, j = ord(a) - 97, ord(b) - 97
        matrix[i, j], matrix[j, i] = True, link == "-"
    return matrix


def random_dag(rng, p):
    order = rng.permutation(p)
    return np.triu(rng.random((p, p)) < rng.uniform(0.2, 0.9), 1)[np.ix_(order, order)]


def colliders(dag):
    triples = permutations(range(len(dag)), 3)
    return {(a, b, c) for a, b, c in triples if dag[a, b] & dag[c, b] & ~(dag[a, c] | dag[c, a])}


seeds = st.integers(0, 10**6).map(np.random.default_rng)
