"""What a search says of its graph. The core shows this, and adds no reason of its own."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np


@dataclass(frozen=True, eq=False)
class Separations:
    """The sets that made pairs of variables independent.

    `index[i, j]` (symmetric) is the pair's row in `sets` and `p_values`, or -1 if it has none.
    A row of `sets` holds variable numbers, padded with -1.
    """

    index: np.ndarray
    sets: np.ndarray
    p_values: np.ndarray

    def of(self, i: int, j: int) -> tuple[int, ...] | None:
        row = self.index[i, j]
        return None if row < 0 else tuple(int(v) for v in self.sets[row] if v >= 0)


@dataclass(frozen=True)
class EdgeColumn:
    """How to show one of a graph's `attributes`.

    `heading` heads it in the report, and `explain` adds the sentence `says`, with `{}` for the
    value. Where a boolean column is false, `explain` adds `otherwise` instead. If the column has
    a `doubt`, such as "not found by a second search", that edge is also dashed and tagged.
    """

    name: str
    heading: str
    says: str = ""
    otherwise: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Reasons:
    """Why a graph has its edges, as clauses that follow "because". Empty means not given.

    `edge` and `no_edge` serve every pair that has no entry of its own, by name, in `pairs`.
    `basis` says where the arrows come from: colliders that "tests" found, or that a "score"
    preferred, and then the orientation rules; or the user, if the graph was "given".
    """

    edge: str = ""
    no_edge: str = ""
    basis: Literal["tests", "score", "given"] | None = None
    columns: tuple[EdgeColumn, ...] = ()
    pairs: dict[tuple[str, str], str] = field(default_factory=dict)
