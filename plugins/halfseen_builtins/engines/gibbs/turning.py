"""Relations that turn: y falls and then rises with x, or the reverse.

y must depend on the square of x both alone and given all columns and the other such squares.
Alone, it may only reflect a bend in some third variable; given the rest, it may be an artefact of
holding a common effect fixed. A parabola also fits a curve that is flat and then rises, so both
of its sides must slope (Simonsohn, 2018, Two lines).
"""

import numpy as np
from scipy.special import chdtri

from halfseen.linalg import square
from halfseen.plugin import Table
from halfseen_builtins.engines.gibbs.chain import Chain

_LEAST = 0.02  # share of y's variance, however many rows there are
_CHANCE = 1e-4  # of any false alarm; skewed margins make the true rate higher
_SIDE, _CLEAR = 0.1, 2.5  # the share of rows on each side, and its slope in standard errors


def turning(chain: Chain, table: Table) -> tuple[tuple[str, str, float], ...]:
    """Each (x, y, share of y's residual variance), from the chain's present values."""
    z = chain.model.sample()
    (q, n), owners = z.shape, table.blocks.owners
    z -= z.mean(axis=1, keepdims=True)
    z /= np.maximum(z.std(axis=1, keepdims=True), 1e-12)
    squares = z**2 - 1 - z * (z**3).mean(axis=1, keepdims=True)
    squares *= np.array([c.kind in ("continuous", "ordinal") for c in table.columns])[owners, None]
    products = squares @ z.T
    noise = np.maximum(squares**2 @ (z**2).T, (squares**2).sum(axis=1, keepdims=True)) + 1e-9
    critical = chdtri(1, _CHANCE / q**2)
    alone = (products**2 > critical / 2 * noise) & (owners[:, None] != owners)
    alone &= ~square(table.untestable, owners)
    nominal = table.blocks.widths[owners] > 1  # a middle level peaks in any ordinary relation
    linear = z @ z.T
    alone &= ~(
        nominal
        & (np.maximum.reduceat(np.abs(linear), table.blocks.first, axis=1)[:, owners] > 0.15 * n)
    )
    found: dict[tuple[str, str], float] = {}
    for y in np.flatnonzero(alone.any(axis=0)):
        xs = np.flatnonzero(alone[:, y])[: n // 10]
        given = np.flatnonzero(owners != owners[y]) if n > 5 * q else xs
        cross = squares[xs] @ z[given].T
        gram = np.block([[squares[xs] @ squares[xs].T, cross], [cross.T, square(linear, given)]])
        inverse = np.linalg.inv(gram + 1e-6 * n * np.eye(len(gram)))
        slopes = inverse @ (target := np.r_[products[xs, y], linear[given, y]])
        gains = (slopes**2 / inverse.diagonal())[: len(xs)]
        shares = gains / (gains + n - slopes @ target)
        for k, x in enumerate(xs):
            clear = shares[k] > max(_LEAST, critical / n) and slopes[k] * products[x, y] > 0
            if clear and _turns(z[x], z[y]):
                pair = table.names[owners[x]], table.names[owners[y]]
                found[pair] = max(found.get(pair, 0), round(float(shares[k]), 4))
    return tuple((x, y, share) for (x, y), share in found.items() if share >= found.get((y, x), 0))


def _turns(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether y clearly falls on one side of its parabola's vertex, and rises on the other."""
    bend, straight, _ = np.polyfit(x, y, 2)
    below, slopes = x < -straight / (2 * bend), []
    for side in (below, ~below):
        if side.mean() < _SIDE:
            return False
        moves = (x[side] - x[side].mean()) * (y[side] - y[side].mean())
        slopes.append(moves.sum() / max(np.linalg.norm(moves), 1e-9))
    return bool(slopes[0] * slopes[1] < 0 and min(np.abs(slopes)) > _CLEAR)
