"""The latent values of ordered columns, each given the others: z_i ~ N(mu_i, s^2).

Tied cells get truncated draws between the neighbouring levels, and missing cells free ones. That
alone cannot shift a margin, as MAR requires, because each value is boxed in by its neighbours.
So a few cells are chosen as knots t_0 < ... < t_K, and every other cell is held at its fraction
of the way between two of them. With m_k such cells in segment k, the knots have the density

    prod_k (t_k+1 - t_k)^m_k  exp(-sum_i (z_i(t) - mu_i)^2 / 2 s^2),

which is log-concave with a tridiagonal Hessian. They are proposed from the Gaussian at its mode
and accepted by Metropolis-Hastings. Sampling weights multiply each cell's part in both factors.

The loops over cells have no branches or library calls, so that they vectorise. The coefficients
are least-squares fits at Chebyshev points, good to about the precision of a float32.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64

from halfseen.plugin import kernel

KNOTS = 10
PAD = 32  # loops run on to a multiple of this, which spares them a slow scalar tail
_RELAX = -0.5  # a missing cell's correlation with its last value (Adler, 1981)
_FAR = f32(1e6)


class Cells(NamedTuple):
    """The order of each column's cells; see `layout.Ranks`."""

    order: np.ndarray
    seen: np.ndarray
    levels: np.ndarray
    passes: np.ndarray
    knots: np.ndarray
    weights: np.ndarray


class Work(NamedTuple):
    """One column's values and conditional means in that order, and a packed batch of draws."""

    z: np.ndarray
    mu: np.ndarray
    draws: np.ndarray
    low: np.ndarray
    high: np.ndarray


def _nine(*coefficients: float) -> tuple[f32, ...]:
    """Highest power first. A tuple's loop unrolls, and the compiler drops the leading zeros."""
    return tuple(map(f32, (0,) * (9 - len(coefficients)) + coefficients))


_EXP2 = _nine(0.00132669704, 0.00967545975, 0.0555074262, 0.240221218, 0.693146949, 1.00000007)
_LOG1P = _nine(-0.101340567, 0.162341898, -0.172470133, 0.19898565, -0.249700717, 0.333351141,
               -0.500003631, 0.999999943)  # fmt: skip
_MILLS = _nine(0.00421348764, -0.0560832067, 0.11316104, -0.0163449001, 0.0847201802,
               0.0770015546, 0.0938730241, 0.099722812, 0.0997356404)  # fmt: skip
_ABOVE = _nine(0.00337649081, 6.40131981, 282.715565, 1524.14167, 801.994603)
_BELOW = _nine(1.0, 69.1851524, 659.849859, 1063.33407, 265.472997)

# Inlined: a helper that is called rounds differently when fresh than when read from the cache.
_scalar = kernel(helper=True, fastmath={"contract", "nnan", "nsz"}, forceinline=True, _nrt=False)
_loops = kernel(
    helper=True, fastmath={"contract", "nnan", "nsz", "reassoc"}, _nrt=False, forceinline=True
)


@_scalar
def _polynomial(coefficients: tuple[f32, ...], x: f32) -> f32:
    total = f32(0)
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


@_scalar
def _uniform(counter: u64) -> f32:
    """The `counter`-th value of SplitMix64 (Steele, Lea and Flood, 2014), strictly in (0, 1)."""
    x = counter * u64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> u64(27))) * u64(0x94D049BB133111EB)
    return (f32(np.int32(x >> u64(41))) + f32(0.5)) * f32(2.0**-23)


@_scalar
def _tail(x: f32, shift: f32) -> f32:
    """P(Z > x) exp(shift^2 / 2), for x >= shift >= 0. The factor keeps far tails from underflow."""
    power = max((shift - x) * (shift + x) * f32(0.5 / math.log(2)), f32(-80))
    whole = np.rint(power)
    scale = np.int32((np.int32(whole) + 127) << 23).view(f32)
    t = f32(4) / (f32(4) + x)
    return scale * _polynomial(_EXP2, power - whole) * t * _polynomial(_MILLS, t)


@_scalar
def _quantile(tail: f32, shift: f32) -> f32:
    """The inverse of `_tail`, for a probability of at most a half."""
    bits = f32(tail).view(np.int32)
    exponent = np.int32(bits - 0x3F3504F3) >> 23  # leaves a mantissa between sqrt(1/2) and sqrt(2)
    m = np.int32(bits - (exponent << 23)).view(f32) - f32(1)
    log = f32(np.int32(exponent)) * f32(math.log(2)) + m * _polynomial(_LOG1P, m)
    w = np.sqrt(shift * shift - f32(2) * log)
    return w - _polynomial(_ABOVE, w) / _polynomial(_BELOW, w)


@_loops
def _normals(out: np.ndarray, count: u64, clock: np.ndarray) -> None:
    now, count = clock[0], (count + u64(PAD - 1)) // u64(PAD) * u64(PAD)
    clock[0] = now + count
    for i in range(count):
        u = _uniform(now + i)
        x = _quantile(min(u, f32(1) - u), f32(0))
        out[i] = x if u > f32(0.5) else -x


@kernel(fastmath={"contract", "nnan", "nsz"}, _nrt=False)
def normals(out: np.ndarray, clock: np.ndarray) -> None:
    """Fill all of `out` but its last PAD places, at least, with standard normal values."""
    _normals(out, u64(len(out) - PAD), clock)


@kernel(fastmath={"contract", "nnan", "nsz"}, _nrt=False)
def truncated(
    mean: np.ndarray, sd: f32, low: np.ndarray, high: np.ndarray, count: u64, clock: np.ndarray
) -> None:
    """Replace each `mean` by a draw from N(mean, sd^2) between its bounds, by the inverse CDF."""
    now, count, scale = clock[0], (count + u64(PAD - 1)) // u64(PAD) * u64(PAD), f32(1) / sd
    clock[0] = now + count
    for i in range(count):
        below, above = (low[i] - mean[i]) * scale, (high[i] - mean[i]) * scale
        a, b = max(below, -above), max(above, -below)  # mirrored to lie mostly above the mean
        shift = max(a, f32(0))
        outer, inner = _tail(b, shift), _tail(abs(a), shift)
        inner = inner if a >= f32(0) else f32(1) - inner
        tail = outer + _uniform(now + i) * (inner - outer)
        left = (a < f32(0)) & (tail > f32(0.5))
        x = _quantile(max(f32(1) - tail if left else tail, f32(1e-30)), shift)
        x = -x if left != (above < -below) else x
        mean[i] = min(max(mean[i] + sd * x, low[i]), high[i])


@_loops
def _largest(z: np.ndarray, start: u64, stop: u64, sign: f32) -> f32:
    """The largest of z[start:stop] or, with a `sign` of -1, the smallest."""
    found = -_FAR
    for i in range(start, stop):
        found = max(found, sign * z[i])
    return sign * found


@_loops
def _draw_levels(work: Work, sd: f32, levels: np.ndarray, clock: np.ndarray) -> None:
    """Redraw the cells of `levels`, no two of which are neighbours, as one packed batch."""
    z, mu, draws, low, high = work
    count = u64(0)
    for g in range(len(levels)):
        start, stop = u64(levels[g, 1]), u64(levels[g, 2])
        floor = _largest(z, u64(levels[g, 0]), start, f32(1))
        ceiling = _largest(z, stop, u64(levels[g, 3]), f32(-1))
        for i in range(stop - start):
            draws[count + i], low[count + i], high[count + i] = mu[start + i], floor, ceiling
        count += stop - start
    truncated(draws, sd, low, high, count, clock)
    count = u64(0)
    for g in range(len(levels)):
        start, stop = u64(levels[g, 1]), u64(levels[g, 2])
        for i in range(stop - start):
            z[start + i] = draws[count + i]
        count += stop - start


# The rows of the knots' work array. With d the knots' shifts, the Gaussian part of their log
# density is -(SLOPE d + d' H d / 2), where H has the diagonal CURVE and the off-diagonal CROSS.
_AT, _STOP, _HELD, _SLOPE, _CURVE, _CROSS, _MODE, _STEP, _PIVOT, _LINK = range(10)
KNOT_ROWS = 10


@_loops
def _choose_knots(
    work: Work, sd: f32, lowest: u64, candidates: np.ndarray, counts: np.ndarray, k: np.ndarray,
    clock: np.ndarray,
) -> int:  # fmt: skip
    """Pick the knots, sum up each segment, and return the number of segments (0 if collapsed)."""
    z, mu, weight = work.z, work.mu, 1 / (np.float64(sd) * sd)
    k[_AT, 0], k[_STOP, 0] = _largest(z, u64(0), lowest, f32(-1)), 0.0
    k[_SLOPE, 0] = k[_CURVE, 0] = 0.0
    s, start = 0, u64(0)
    for stratum in range(len(candidates)):
        clock[0] += u64(1)
        pick = int(_uniform(clock[0] - u64(1)) * candidates.shape[1])
        stop = u64(candidates[stratum, pick, 1])
        if stop <= start or stop == 1:
            continue
        base, top = f32(k[_AT, s]), _largest(z, u64(candidates[stratum, pick, 0]), stop, f32(1))
        if top <= base:
            return 0
        scale = f32(1) / (top - base)
        sum_w = sum_f = sum_ff = sum_r = sum_fr = f32(0)
        for i in range(start, stop):
            f, r, w = (z[i] - base) * scale, z[i] - mu[i], counts[i]
            sum_w, sum_f, sum_ff = sum_w + w, sum_f + w * f, sum_ff + w * f * f
            sum_r, sum_fr = sum_r + w * r, sum_fr + w * f * r
        cells = np.float64(sum_w)
        k[_HELD, s], k[_CROSS, s] = max(cells - 1 - (s == 0), 0.0), weight * (sum_f - sum_ff)
        k[_SLOPE, s] += weight * (sum_r - sum_fr)
        k[_CURVE, s] += weight * (cells - 2.0 * sum_f + sum_ff)
        s, start = s + 1, stop
        k[_AT, s], k[_STOP, s], k[_SLOPE, s], k[_CURVE, s] = (
            top,
            stop,
            weight * sum_fr,
            weight * sum_ff,
        )
    return s


@_loops
def _find_mode(k: np.ndarray, last: int) -> None:
    """Newton's method. It leaves the mode, and the Hessian there as L diag(PIVOT) L'.

    One cell more in each segment matches the moments of a short one, and keeps the order.
    """
    for s in range(last + 1):
        k[_MODE, s] = 0.0
    for _ in range(50):
        slope = curve = gain = 0.0  # what the segment below leaves to this knot
        for s in range(last + 1):
            pivot = curve + k[_CURVE, s]
            step = slope - k[_SLOPE, s] - k[_CURVE, s] * k[_MODE, s]
            link = 0.0
            if s < last:
                inverse = 1 / (k[_AT, s + 1] + k[_MODE, s + 1] - k[_AT, s] - k[_MODE, s])
                push = (k[_HELD, s] + 1) * inverse
                pivot += push * inverse
                step -= push + k[_CROSS, s] * k[_MODE, s + 1]
                cross = k[_CROSS, s] - push * inverse
                link = cross / pivot
                slope = push - k[_CROSS, s] * k[_MODE, s] - link * step
                curve = push * inverse - link * cross
            k[_PIVOT, s], k[_LINK, s], k[_STEP, s] = pivot, link, step / pivot
            gain += step * k[_STEP, s]
        shrink = 0.0
        for s in range(last - 1, -1, -1):
            k[_STEP, s] -= k[_LINK, s] * k[_STEP, s + 1]
            width = k[_AT, s + 1] + k[_MODE, s + 1] - k[_AT, s] - k[_MODE, s]
            shrink = max(shrink, (k[_STEP, s] - k[_STEP, s + 1]) / width)
        for s in range(last + 1):
            k[_MODE, s] += k[_STEP, s] / max(1.0, 2 * shrink)
        if gain < 1e-6:
            return


@_loops
def _propose(k: np.ndarray, last: int, noise: np.ndarray) -> float:
    """Leave a proposed shift in STEP, and return the log of its Metropolis-Hastings ratio."""
    ratio = offset = 0.0
    for s in range(last, -1, -1):
        offset = noise[s] / math.sqrt(k[_PIVOT, s]) - k[_LINK, s] * offset
        shift = k[_STEP, s] = k[_MODE, s] + offset
        back = k[_MODE, s]
        if s < last:
            stretch = 1 + (k[_STEP, s + 1] - shift) / (k[_AT, s + 1] - k[_AT, s])
            if stretch <= 0:
                return -np.inf
            ratio += k[_HELD, s] * math.log(stretch) - k[_CROSS, s] * shift * k[_STEP, s + 1]
            back += k[_LINK, s] * k[_MODE, s + 1]
        ratio += (noise[s] * noise[s] - k[_PIVOT, s] * back * back) / 2
        ratio -= shift * (k[_SLOPE, s] + k[_CURVE, s] * shift / 2)
    return ratio


@_loops
def _shift(z: np.ndarray, k: np.ndarray, last: int) -> None:
    for s in range(last):
        base = f32(k[_AT, s])
        low, high = f32(k[_AT, s] + k[_STEP, s]), f32(k[_AT, s + 1] + k[_STEP, s + 1])
        stretch = f32((high - low) / (k[_AT, s + 1] - k[_AT, s]))
        for i in range(u64(k[_STOP, s]), u64(k[_STOP, s + 1])):
            z[i] = min(low + (z[i] - base) * stretch, high)


@_loops
def _predict(
    mu: np.ndarray, weights: np.ndarray, latent: np.ndarray, first: int, last: int
) -> None:
    """Add the columns from `first` up to `last` to the conditional mean, four at a time."""
    for c in range(first, last, 4):
        d, e, f = min(c + 1, last - 1), min(c + 2, last - 1), min(c + 3, last - 1)
        wc, wd = weights[c], weights[d] * f32(d > c)
        we, wf = weights[e] * f32(e > d), weights[f] * f32(f > e)
        for i in range(mu.size):
            mu[i] += wc * latent[c, i] + wd * latent[d, i] + we * latent[e, i] + wf * latent[f, i]


@kernel(fastmath={"contract"}, _nrt=False)
def update_columns(
    latent: np.ndarray, first: int, last: int, means: np.ndarray, weights: np.ndarray,
    sds: np.ndarray, cells: Cells, work: Work, knots: np.ndarray, clock: np.ndarray, settling: bool,
) -> None:  # fmt: skip
    """Redraw the columns from `first` up to `last` in turn.

    `means` holds what the other columns add to their conditional means, and is left at zero.
    While `settling`, the knots' proposal is taken without a test: far from the mode, where a
    chain starts, the test would refuse it for good.
    """
    order, seen, levels, passes, candidates, counts = cells
    z, mu, noise = work.z, work.mu, work.draws
    for c in range(first, last):
        mean, rows, sd, intercept = means[c - first], order[c], sds[c], weights[c, -1]
        if seen[c] == 0:
            continue
        _predict(mean, weights[c], latent, first, last)
        for i in range(rows.size):
            z[i], mu[i] = latent[c, rows[i]], mean[rows[i]] + intercept
        for parity in range(2):
            _draw_levels(work, sd, levels[passes[c, parity] : passes[c, parity + 1]], clock)
        lowest = u64(candidates[c, 0, 0, 1])
        own = counts[c % len(counts)]
        segments = _choose_knots(work, sd, lowest, candidates[c], own, knots, clock)
        if segments:
            _find_mode(knots, segments)
            _normals(noise, u64(KNOTS), clock)
            ratio = _propose(knots, segments, noise)
            clock[0] += u64(1)
            if ratio > (-np.inf if settling else math.log(_uniform(clock[0] - u64(1)))):
                _shift(z, knots, segments)
        gaps, spread = u64(rows.size) - seen[c], sd * f32(math.sqrt(1 - _RELAX**2))
        _normals(noise, gaps, clock)
        for g in range(gaps):
            i = seen[c] + g
            z[i] = mu[i] + f32(_RELAX) * (z[i] - mu[i]) + spread * noise[g]
        for i in range(rows.size):
            latent[c, rows[i]] = z[i]
        for i in range(rows.size):
            mean[i] = 0
