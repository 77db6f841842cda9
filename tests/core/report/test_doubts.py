from dataclasses import replace

import numpy as np

import halfseen as hs
from halfseen._base.notes import Note
from halfseen._report.doubts import doubts


def test_doubts_name_untestable_and_thin_pairs_and_repeat_no_warning():
    sizes = np.full((4, 4), 500)
    sizes[0, 1] = sizes[1, 0] = 0
    sizes[2, 3] = sizes[3, 2] = 40
    estimate = hs.Estimate.from_matrix(np.eye(4), sizes, list("abcd"))
    estimate = replace(estimate, diagnostics={"converged": False})
    found = {note.code: note.message for note in doubts(hs.Result({}, estimate=estimate))}
    assert set(found) == {"never-together", "low-effective-n", "not-converged"}
    assert "a and b" in found["never-together"]
    assert "c and d" in found["low-effective-n"]
    warned = replace(estimate, notes=(Note("not-converged", "Its own words."),))
    messages = [n.message for n in doubts(hs.Result({}, estimate=warned)) if "converg" in n.code]
    assert messages == ["Its own words."]
