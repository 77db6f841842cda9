"""What a method needs besides its data: randomness, threads and a progress bar."""

import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

import numpy as np

from halfseen._base.errors import HalfseenError
from halfseen._base.progress import Bar

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Context:
    """Handed to every method. A result may depend on `seed`, and never on `jobs`.

    A context holds no random state: `rng()` starts the same stream each time. Take one `child`
    for each chain, imputation or replicate, never one for each worker.
    """

    seed: int = 0
    jobs: int = 1
    quiet: bool = True
    key: tuple[int, ...] = ()
    _stop: threading.Event = field(default_factory=threading.Event, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Context, (self.seed, self.jobs, self.quiet, self.key)

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=self.key))

    def child(self, label: int | str) -> "Context":
        """A context with an independent random stream, the same for the same label."""
        number = zlib.crc32(label.encode()) if isinstance(label, str) else int(label)
        return replace(self, key=(*self.key, number))

    def worker(self, label: int | str) -> "Context":
        """A `child` for one of many parallel tasks: one thread and no progress bar."""
        return replace(self.child(label), jobs=1, quiet=True)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Apply `function` on up to `jobs` threads, and return the results in order."""
        tasks = list(items)
        if self.jobs == 1 or len(tasks) < 2:
            return [function(task) for task in tasks]
        pool = ThreadPoolExecutor(min(self.jobs, len(tasks)))
        try:
            return list(pool.map(function, tasks))
        except KeyboardInterrupt:
            self._stop.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def progress(self, label: str, total: float | None = None) -> Iterator[Callable[..., None]]:
        """Yield `advance(steps=1)`. Call it about every 100 ms: it also ends a thread on Ctrl-C."""
        bar = Bar(label, total)

        def advance(steps: float = 1) -> None:
            if self._stop.is_set():
                raise CancelledError
            if not self.quiet:
                bar.advance(steps)

        try:
            yield advance
        finally:
            bar.close()


def start(seed: int, jobs: int | None) -> Context:
    """The context of a run that a user began; `jobs=None` means all cores."""
    if jobs is None or jobs == -1:
        jobs = _cores()
    if not isinstance(jobs, int | np.integer) or jobs < 1:
        raise HalfseenError(f"jobs cannot be {jobs!r}: give 1 or more, or omit it for all cores.")
    return Context(seed, int(jobs), quiet=False)


@cache
def _cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


@cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401  (kernels call its BLAS, which must be loaded to be limited)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def serial_blas() -> AbstractContextManager[Any]:
    """Keep BLAS on one thread: our own threads use the cores, and sums keep their order."""
    return _blas().limit(limits=1, user_api="blas")
