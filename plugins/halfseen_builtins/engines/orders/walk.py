"""One stream of the search: its order, its cache of families, and their upkeep."""

from collections.abc import Callable

import numpy as np

from halfseen_builtins.engines.orders import moves
from halfseen_builtins.engines.scores.family import Scorer

_MOST_CELLS = 2**25  # of the pool; a cache that fills this starts afresh instead of growing
_FIRST_FAMILIES = 512  # for each variable
_REACH = 6  # variables that one kick pushes, at most


class Walk:
    """Starts from `order`, in which every required edge must point forward. `allowed[v, u]`
    says whether u may be a parent of v."""

    def __init__(
        self,
        score: Scorer,
        required: np.ndarray,
        allowed: np.ndarray,
        order: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        self._score, self._required, self._model = score, required, score.model(allowed)
        self._hashes = np.random.default_rng(0).integers(
            2**64, size=2 * len(order), dtype=np.uint64
        )
        self._clock = rng.integers(2**63, size=1, dtype=np.uint64)
        self._counters = np.zeros(4, np.int64)
        self._size = 2 ** int(np.ceil(np.log2(len(order) * _FIRST_FAMILIES)))
        self.work = 0
        """The families that it has scored."""
        self._allocate()
        self._reset(order, required)

    def start_again(self, correlations: np.ndarray, order: np.ndarray) -> None:
        """Forget everything, and go on with other correlations. The score must be `movable`."""
        self._model.gaussian.load(correlations)
        self.work = 0
        self._reset(order, self._required)

    def _allocate(self) -> None:
        p, size = len(self._required), self._size
        pool, self._used = np.empty(size * (32 + p // 32), np.int32), np.empty(3, np.int64)
        self._families, self._scores = np.empty((size, 5), np.int32), np.empty(size)
        keys, slots = np.empty(size, np.uint64), np.empty(2 * size, np.int32)
        gains = pool.view(np.float32)
        self._cache = moves.Cache(
            self._families, self._scores, keys, slots, pool, gains, self._used, self._hashes
        )

    def _reset(self, order: np.ndarray, dag: np.ndarray) -> None:
        p = len(order)
        self._state, self._start = np.zeros((9, p), np.int32), dag
        self._state[[moves.ORDER, moves.BEST_ORDER]] = order
        self._state[moves.PLACE, order] = 2 * np.arange(p)
        self._queue_all()

    def _queue_all(self) -> None:
        self._state[moves.QUEUE], self._state[moves.QUEUED] = self._state[moves.ORDER], 1
        self._counters[[moves.WAITING, moves.PUSHES]] = len(self._required), 0

    def descend(self, advance: Callable[[float], None]) -> None:
        """Move every variable, again and again, until three rounds in a row gain nothing."""
        idle, last = 0, np.inf
        while idle < 3:
            self._queue_all()
            self.kick(0, advance)
            idle, last = (idle + 1) * (self.total >= last - 1e-6), self.total

    def kick(self, count: int, advance: Callable[[float], None]) -> None:
        """Perturb the best order `count` times, and keep whatever is no worse."""
        self._counters[moves.KICKS] = left = count
        while left >= 0:
            known = self._used[moves.FAMILIES] if self._state[moves.FAMILY, 0] else 0
            moves.search(
                *(self._model, self._cache, self._required, self._state),
                *(self._counters, self._clock, self._start, self._score.budget, _REACH),
            )
            self._score.raise_any()
            self.work += int(self._used[moves.FAMILIES] - known)
            if self._used[moves.FULL]:
                self._make_room()
            advance(left - max(0, self._counters[moves.KICKS]))
            left = int(self._counters[moves.KICKS])

    def _make_room(self) -> None:
        """Start again from the better of the current and the best state, in an empty cache."""
        state, dag = self._state, self._start
        current = self._scores[state[moves.FAMILY]].sum() < self.total
        order, chosen = (
            (moves.ORDER, moves.FAMILY) if current else (moves.BEST_ORDER, moves.BEST_FAMILY)
        )
        built = bool(state[chosen].all())
        if built:
            dag = self._dag(state[chosen])
        if len(self._cache.pool) < _MOST_CELLS or not built or np.array_equal(dag, self._start):
            self._size *= 4 if len(self._cache.pool) < _MOST_CELLS // 2 else 2
            self._allocate()
        self._reset(state[order], dag)

    def _dag(self, chosen: np.ndarray) -> np.ndarray:
        dag = np.zeros_like(self._required)
        for v, (_, start, count, _, _) in enumerate(self._families[chosen].tolist()):
            dag[self._cache.pool[start : start + count], v] = True
        return dag

    @property
    def total(self) -> float:
        """The best score so far, in the kernels' units; lower is better."""
        return float(self._scores[self._state[moves.BEST_FAMILY]].sum())

    @property
    def score(self) -> float:
        return self.total * self._score.scale

    @property
    def dag(self) -> np.ndarray:
        return self._dag(self._state[moves.BEST_FAMILY])
