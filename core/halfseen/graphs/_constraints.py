"""Background knowledge in the form that algorithms take."""

from dataclasses import dataclass

import numpy as np

from halfseen.linalg import square


@dataclass(frozen=True)
class Constraints:
    """Knowledge as boolean p x p matrices, in which [i, j] speaks of i -> j.

    `banned`: i does not cause j. `required`: the edge i -> j is there. `absent` (symmetric): no
    edge may join the two. That is no claim about what separates them, so it orients nothing.
    The pipeline adds the estimate's untestable pairs to `absent`.
    """

    banned: np.ndarray
    required: np.ndarray
    absent: np.ndarray

    @classmethod
    def none(cls, p: int) -> "Constraints":
        return cls(*np.zeros((3, p, p), dtype=bool))

    def select(self, variables: np.ndarray) -> "Constraints":
        """Among the numbered variables."""
        return Constraints(
            *(square(m, variables) for m in (self.banned, self.required, self.absent))
        )
