"""Wrong correlations, maps and k-means disagree with base R."""

from dataclasses import replace

import pytest


def test_slightly_wrong_correlations(disagreements, wrong, shrunk):
    swap = wrong("estimator.kendall", "estimate", shrunk(1e-6))
    assert "normal: kendall" in disagreements("correlations", swap)


def test_calling_every_pair_untestable_hides_no_wrong_count(disagreements, wrong):
    def change(found):
        return replace(found, sizes=0 * found.sizes, untestable=found.sizes >= 0)

    swap = wrong("estimator.kendall", "estimate", change)
    assert "mixed: kendall's rows" in disagreements("correlations", swap)


def test_a_stretched_map(disagreements, wrong):
    swap = wrong("mds.classical", "embed", lambda e: replace(e, coordinates=e.coordinates * 1.0001))
    assert "normal: distances" in disagreements("cmdscale", swap)


def test_wrong_labels(disagreements, wrong):
    swap = wrong("clustering.forgy", "run", lambda found: (found[0][::-1], found[1]))
    expected = {"80 points, k = 6: labels that differ", "a centre far away: labels that differ"}
    assert expected <= disagreements("forgy", swap)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_cluster_left_empty_as_r_leaves_it(disagreements, spoil, answers):
    recorded = iter(answers("forgy"))

    def as_in_r(found):
        answer = next(recorded)
        return answer["labels"], answer["within"]

    spoil("clustering.forgy", "run", as_in_r)
    assert disagreements("forgy") == {
        "a centre far away: labels that differ",
        "a centre far away: sum of squares",
    }
