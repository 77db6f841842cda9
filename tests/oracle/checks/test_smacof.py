"""Wrong maps disagree with smacof, also where its line went negative."""

from dataclasses import replace


def stretched(found):
    return replace(found, coordinates=found.coordinates * 1.0001)


def test_a_stretched_map(disagreements, wrong):
    found = disagreements("proxscal", wrong("mds.proxscal", "fit", stretched))
    assert {"normal, ratio: distances", "normal, interval: distances"} <= found


def test_a_wrong_stress(disagreements, wrong):
    swap = wrong("mds.proxscal", "fit", lambda found: replace(found, stress=found.stress + 1e-6))
    assert {"normal, ratio: stress", "normal, interval: stress"} <= disagreements("proxscal", swap)


def test_a_stretched_map_of_several_sources(disagreements, wrong):
    found = disagreements("proxscal-sources", wrong("mds.proxscal", "fit", stretched))
    assert "normal, generalized: distances" in found
