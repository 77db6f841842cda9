"""The compiled search over orders.

A family is a variable with one set of parents. Each is scored once and kept in a hash table,
with the parents that might improve it and links to the families one parent away. Moving a
variable through the order then costs a bit test at most places, and a walk along links at the
few where a family changes.

Family 0 stands for "no room": once it is handed out, nothing is committed any more.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64

from halfseen.plugin import kernel
from halfseen_builtins.engines.scores.family import Model, bound_gains, family_score

# A row of `families`. In the pool, PARENTS points at COUNT sorted variables. MOVES points at a bit
# for each variable that matters to the family, a link for each parent (the family without it),
# and ADDS triples (candidate, link, gain). A link of 0 is not followed yet, and its gain a bound.
NODE, PARENTS, COUNT, MOVES, ADDS = range(5)
FAMILIES, POOL, FULL = range(3)  # `used`
ORDER, PLACE, FAMILY, BEST_ORDER, BEST_FAMILY, QUEUE, QUEUED, OWN, OTHER = range(9)  # `state`
WAITING, KICKS, PUSHES, WALKER = range(4)  # `counters`
_TIE = 1e-6
_ROUNDING = 1e-13  # a gain below this share of the scores in it wakes nobody
i64: Any = np.int64  # a helper compiles again for each type of integer that it is given

_helper = kernel(helper=True, fast=True, _nrt=False)
_inlined = kernel(helper=True, fast=True, forceinline=True, _nrt=False)  # a call copies the model


class Cache(NamedTuple):
    """`gains` is `pool` read as floats. `hashes` has a random number for each variable as a
    parent, and then as a child."""

    families: np.ndarray
    scores: np.ndarray
    keys: np.ndarray
    slots: np.ndarray
    pool: np.ndarray
    gains: np.ndarray
    used: np.ndarray
    hashes: np.ndarray


@_inlined
def _toggle(model: Model, cache: Cache, f: int, u: int) -> int:
    """The family `f` with the parent `u` added or taken away."""
    known, new = cache.used[FAMILIES], _find(cache, f, u)
    if new == known:
        row = cache.families[new]
        parents = cache.pool[row[PARENTS] : row[PARENTS] + row[COUNT]]
        cache.scores[new] = family_score(model, i64(row[NODE]), parents)
    return new


@_helper
def _find(cache: Cache, f: int, u: int) -> int:
    """Look that family up, or enter it without a score."""
    families, scores, keys, slots, pool, _, used, _ = cache
    key, mask = keys[f] ^ cache.hashes[u], u64(slots.size - 1)
    slot = key & mask
    while slots[slot]:
        if keys[slots[slot]] == key:
            return slots[slot]
        slot = (slot + u64(1)) & mask
    new, start, count = used[FAMILIES], used[POOL], families[f, COUNT]
    if f == 0 or new == scores.size or start + count >= pool.size:
        used[FULL] = 1
        return 0
    end, placed = start, False
    for k in range(count + 1):
        parent = pool[families[f, PARENTS] + k] if k < count else scores.size + pool.size
        if parent > u and not placed:
            pool[end] = u
            end += 1
        placed |= parent >= u
        if k < count and parent != u:
            pool[end] = parent
            end += 1
    families[new, NODE], families[new, PARENTS] = families[f, NODE], start
    families[new, COUNT], families[new, MOVES], keys[new], slots[slot] = end - start, 0, key, new
    used[FAMILIES], used[POOL] = new + 1, end
    return new


@_helper
def _expand(cache: Cache, f: int, allowed: np.ndarray, bounds: np.ndarray) -> None:
    """List the variables that might improve `f`, each with the bound on its gain."""
    families, _, _, _, pool, gains, used, _ = cache
    v, count, p, at = families[f, NODE], families[f, COUNT], len(allowed), used[POOL]
    end = at + (p + 31) // 32 + count
    if f == 0 or end + 3 * p > pool.size:
        used[FULL] = 1
        return
    for k in range(at, end):
        pool[k] = 0
    first, k = end, 0
    for u in range(p):
        if k < count and pool[families[f, PARENTS] + k] == u:
            k += 1
        elif allowed[v, u] and bounds[u] > _TIE:
            pool[end], pool[end + 1], gains[end + 2] = u, 0, bounds[u]
            end += 3
        else:
            continue
        pool[at + (u >> 5)] |= 1 << (u & 31)
    families[f, MOVES], families[f, ADDS], used[POOL] = at, (end - first) // 3, end


@_inlined
def _refit(model: Model, cache: Cache, f: int, place: np.ndarray, required: np.ndarray) -> int:
    """Drop the parents that now come after the variable, then grow and shrink to a local best."""
    families, scores, _, _, pool, gains, used, _ = cache
    v = families[f, NODE]
    while True:
        parents, count = families[f, PARENTS], families[f, COUNT]
        if families[f, MOVES] == 0:
            bound_gains(model, i64(v), pool[parents : parents + count])
            _expand(cache, f, model.allowed, model.bounds)
        if used[FULL]:
            return 0
        drops = families[f, MOVES] + (place.size + 31) // 32
        link, u, best = i64(0), i64(0), _TIE  # the best link, its variable and gain
        for k in range(count):
            if place[pool[parents + k]] > place[v]:
                link, u, best = drops + k, pool[parents + k], 1e40
        for at in range(drops + count, drops + count + 3 * families[f, ADDS], 3):
            if gains[at + 2] > best and place[pool[at]] < place[v]:
                link, u, best = at + 1, pool[at], gains[at + 2]
        for k in range(count if link == 0 else 0):
            gain = scores[f] - scores[pool[drops + k]] if pool[drops + k] else 1e40
            if gain > best and not required[pool[parents + k], v]:
                link, u, best = drops + k, pool[parents + k], gain
        if link == 0:
            return f
        if pool[link]:
            f = pool[link]
            continue
        pool[link] = _toggle(model, cache, f, u)
        if link >= drops + count:
            gains[link + 1] = scores[f] - scores[pool[link]]
            if gains[link + 1] <= _TIE:
                pool[families[f, MOVES] + (u >> 5)] &= ~(1 << (u & 31))


@_inlined
def _below(clock: np.ndarray, limit: int) -> int:
    """A random number below `limit`, from the high bits of Knuth's MMIX generator."""
    clock[0] = clock[0] * u64(6364136223846793005) + u64(1442695040888963407)
    return i64(((clock[0] >> u64(32)) * u64(limit)) >> u64(32))


@_helper
def _commit(cache: Cache, state: np.ndarray, counters: np.ndarray, f: int, wake: bool) -> None:
    """Make `f` its variable's family; with `wake`, queue everyone whom the change touches."""
    families, pool = cache.families, cache.pool
    v = families[f, NODE]
    old, state[FAMILY, v] = state[FAMILY, v], f
    for side in range(2 * (wake and old != f)):
        g = f if side else old
        for k in range(families[g, COUNT] + 1):
            u = pool[families[g, PARENTS] + k - 1] if k else v
            if not state[QUEUED, u]:
                state[QUEUED, u], state[QUEUE, counters[WAITING]] = 1, u
                counters[WAITING] += 1


@_inlined
def _move(
    model: Model, cache: Cache, required: np.ndarray, state: np.ndarray,
    counters: np.ndarray, clock: np.ndarray, v: int, push: bool,
) -> None:  # fmt: skip
    """Move `v` to its best place or, with `push`, to any place that changes a family."""
    families, scores, pool = cache.families, cache.scores, cache.pool
    order, place, family, own, other = (
        state[ORDER],
        state[PLACE],
        state[FAMILY],
        state[OWN],
        state[OTHER],
    )
    home = i64(place[v] >> 1)  # places are doubled, so that v can stand between two others
    target, best, ties, size = home, 0.0, 1 - push, 0.0
    for step in range(-1, 2, 2):
        f, change = i64(family[v]), 0.0
        for at in range(home + step, order.size if step > 0 else -1, step):
            w = order[at]
            g = i64(family[w])
            mine = pool[families[f, MOVES] + (w >> 5)] >> (w & 31) & 1
            theirs = pool[families[g, MOVES] + (v >> 5)] >> (v & 31) & 1
            if mine | theirs:
                if required[v, w] or required[w, v]:
                    break
                place[v], before, was = 2 * at + step, scores[f] + scores[g], f
                for side in range(1 - mine, 1 + theirs):  # one copy of `_refit` compiles sooner
                    fitted = _refit(model, cache, g if side else f, place, required)
                    f, g = (f, fitted) if side else (fitted, g)
                change += scores[f] + scores[g] - before
                size = max(size, abs(before), abs(scores[f]), abs(scores[g]))
                if (f != was or g != family[w]) and (push or change < best + _TIE):
                    ties = ties + 1 if push or change > best - _TIE else 1
                    if _below(clock, ties) == 0:
                        target, best = at, change
            own[at], other[at] = f, g
    place[v] = 2 * home
    if target == home or cache.used[FULL]:
        return
    step, wake = 1 if target > home else -1, push or best < -max(_TIE, _ROUNDING * size)
    for at in range(home + step, target + step, step):
        w = order[at]
        order[at - step], place[w] = w, 2 * (at - step)
        if other[at] != family[w]:
            _commit(cache, state, counters, i64(other[at]), wake)
    order[target], place[v] = v, 2 * target
    _commit(cache, state, counters, i64(own[target]), wake)


@_helper
def _settle(scores: np.ndarray, state: np.ndarray) -> None:
    """At a local optimum: keep it if it is no worse than the best, else go back to the best."""
    change = 0.0
    for v in range(state.shape[1]):
        change += scores[state[FAMILY, v]] - scores[state[BEST_FAMILY, v]]
    source, copy = (ORDER, BEST_ORDER) if change < _TIE else (BEST_ORDER, ORDER)
    for k in range(state.shape[1]):
        state[copy, k] = state[source, k]
        state[PLACE, state[ORDER, k]] = 2 * k
    source, copy = (FAMILY, BEST_FAMILY) if change < _TIE else (BEST_FAMILY, FAMILY)
    for k in range(state.shape[1]):
        state[copy, k] = state[source, k]


@_helper
def _neighbour(cache: Cache, state: np.ndarray, clock: np.ndarray, v: int) -> int:
    """A random variable among those that matter to v's family, or v."""
    families, pool, f = cache.families, cache.pool, state[FAMILY, v]
    count, k = families[f, COUNT], _below(clock, 2 * families[f, COUNT] + 1)
    if k < count:
        return pool[families[f, PARENTS] + k]
    found, children = v, 0
    for w in range(state.shape[1]):
        g = state[FAMILY, w]
        if (
            pool[families[g, MOVES] + (v >> 5)] >> (v & 31) & 1
            and state[PLACE, w] > state[PLACE, v]
        ):
            children += 1
            found = w if _below(clock, children) == 0 else found
    return found


@_helper
def _empty(cache: Cache, p: int) -> None:
    """Leave family 0, with a row of clear bits, and each variable's family without parents."""
    families, scores, keys, slots, pool, _, used, hashes = cache
    for k in range(slots.size):
        slots[k] = 0
    for k in range(p // 32 + 1):
        pool[k] = 0
    for f in range(p + 1):
        for k in range(5):
            families[f, k] = max(f - 1, 0) * (k == NODE)
        keys[f], scores[f] = hashes[p + f - 1] * u64(f > 0), 0.0
        slot = keys[f] & u64(slots.size - 1)
        while slots[slot]:
            slot = (slot + u64(1)) & u64(slots.size - 1)
        slots[slot] = f
    used[FAMILIES], used[POOL], used[FULL] = p + 1, p // 32 + 1, 0


@kernel(_nrt=False)
def search(
    model: Model, cache: Cache, required: np.ndarray, state: np.ndarray,
    counters: np.ndarray, clock: np.ndarray, start: np.ndarray, budget: int, reach: int,
) -> None:  # fmt: skip
    """Work off the queue, then KICKS perturbations, until `budget` is spent or the cache is full.

    A kick pushes a few neighbouring variables to random places. Only those it touches are queued
    to move again, so its cost hardly depends on the rest of the graph. Where `state` has no
    families yet, the cache is emptied and they are built from the DAG `start`.
    """
    used, p, fresh = cache.used, state.shape[1], state[FAMILY, 0] == 0
    if fresh:
        _empty(cache, p)
    for v in range(p if fresh else 0):
        f = v + 1
        cache.scores[f] = family_score(model, i64(v), cache.pool[:0])
        for u in range(p):
            f = _toggle(model, cache, f, u) if start[u, v] else f
        state[FAMILY, v] = state[BEST_FAMILY, v] = _refit(model, cache, f, state[PLACE], required)
    limit = used[FAMILIES] + budget
    while limit > used[FAMILIES] and not used[FULL]:
        limit -= 1
        push = counters[PUSHES] > 0
        if push:
            v = counters[WALKER] = _neighbour(cache, state, clock, counters[WALKER])
            counters[PUSHES] -= 1
        elif counters[WAITING]:
            k = _below(clock, counters[WAITING])
            counters[WAITING] -= 1
            v = i64(state[QUEUE, k])
            state[QUEUED, v], state[QUEUE, k] = 0, state[QUEUE, counters[WAITING]]
        else:
            _settle(cache.scores, state)
            counters[KICKS] -= 1
            if counters[KICKS] < 0:
                return
            counters[PUSHES], counters[WALKER] = 1 + _below(clock, reach), _below(clock, p)
            continue
        _move(model, cache, required, state, counters, clock, v, push)
