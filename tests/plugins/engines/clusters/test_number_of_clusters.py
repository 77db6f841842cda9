import pytest
from support.clusterings import METHODS, population, sample

import halfseen as hs


@pytest.mark.parametrize("clustering", METHODS)
def test_every_clustering_chooses_k_and_keeps_its_evidence(clustering):
    matrix, labels = population([5, 4, 3], 0.8, noise=1)
    found = hs.cluster(sample(matrix), clustering=clustering)
    assert found.assignment.tolist() == labels.tolist()
    assert found.evidence.query("chosen")[["k", "unassigned"]].to_numpy().tolist() == [[3, 1]]
    assert [(note.code, note.variables) for note in found.notes] == [("unclustered", ("x13",))]
