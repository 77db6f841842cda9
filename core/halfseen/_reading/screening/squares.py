"""The square of a column that has both signs. It is not monotone, so it passes for no copy."""

from collections.abc import Iterator

import numpy as np

from halfseen._reading.screening.formulas import Derived, stated
from halfseen._reading.screening.variables import Variables

_ROWS = 128
_LEAST_ROWS = 10  # with both columns seen, and neither 0
_ALIGNED = 0.98  # the squared cosine between the size of x and the root of its square


def find_squares(variables: Variables) -> Iterator[Derived]:
    numbers = np.flatnonzero([c.kind != "binary" and not c.levels for c in variables.columns])
    head = variables.store[variables.places[numbers, None], variables.rows[:_ROWS]]
    negative, positive = (head < 0).any(axis=1), (head > 0).any(axis=1)
    bases, squares = np.flatnonzero(negative & positive), np.flatnonzero(positive & ~negative)
    if not (len(bases) and len(squares)):
        return
    x, y = np.nan_to_num(np.abs(head[bases])), np.nan_to_num(np.sqrt(head[squares]))
    lengths = (y**2 @ (x > 0).T) * ((y > 0) @ (x**2).T)
    shared = (y > 0).astype(float) @ (x > 0).T
    cosines = np.where(shared >= _LEAST_ROWS, (y @ x.T) ** 2 / lengths, 0)
    for k in np.flatnonzero(cosines.max(axis=1) > _ALIGNED):
        pair = numbers[[squares[k], bases[cosines[k].argmax()]]]
        names, values = [variables.names[j] for j in pair], variables.table(pair).values.T
        if (values > 0).all(axis=0).any() and (one := stated(names, values, [2.0], True, 0)):
            yield one
