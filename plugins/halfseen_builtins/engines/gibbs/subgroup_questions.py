"""Questions that were asked at only one level of another variable, their gate.

The rows cannot show how such a question depends on its gate. Left free, that partial correlation
drifts toward whatever mends some other misfit, and takes the question's other correlations with
it. So each of the two is drawn from its regression without the other.
"""

import numpy as np

from halfseen.plugin import Table

_ALIKE = 0.99  # the share of a question's rows in which its gate must have one value


def unlinked(table: Table) -> dict[int, list[int]]:
    """For each matrix column concerned, the columns that it is not drawn from."""
    links: dict[int, list[int]] = {}
    for j, question in enumerate(table.columns):
        if question.gate is None or question.gate not in table.names:
            continue
        g = table.names.index(question.gate)
        gate = table.values[~np.isnan(table.values[:, [j, g]]).any(axis=1), g]
        if np.unique(gate, return_counts=True)[1].max(initial=0) >= _ALIKE * len(gate):
            asked, gating = (table.blocks.columns([v]).tolist() for v in (j, g))
            for own, other in ((asked, gating), (gating, asked)):
                for c in own:
                    links.setdefault(c, []).extend(other)
    return links


def regression_without(
    c: int, others: list[int], precision: np.ndarray, natural: np.ndarray
) -> tuple[np.ndarray, float]:
    """Column c's weights, then its intercept, and its deviation, with `others` integrated out."""
    rows = precision[others]
    share = np.linalg.solve(rows[:, others], rows[:, c])
    row = np.append(share @ rows - precision[c], natural[c] - share @ natural[others])
    variance, row[c] = -1 / row[c], 0
    return row * variance, variance**0.5
