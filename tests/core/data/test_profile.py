import json

from support.columns import beside, cycle, mixed

import halfseen as hs
from halfseen._data.profile import profile


def test_the_profile_counts_patterns_and_holds_plain_values():
    summary = profile(hs.read(beside(cycle(1.5, 2.5, 0.1, None))))
    assert summary.patterns == (((), 180), (("x",), 60))
    assert (summary.missing, summary.overlap[0, 1]) == ((0.25, 0, 0), 180)
    levels = [list(column.levels) for column in hs.read(mixed()[1]).columns]
    assert json.loads(json.dumps(levels)) == levels
