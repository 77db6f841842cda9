"""Running tasks on local processes or on a Dask cluster, where a lost worker loses no task."""

import gc
import os
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pickle import PicklingError
from typing import Any, TypeVar

from halfseen._base.context import serial_blas
from halfseen._base.errors import HalfseenError, HalfseenWarning
from halfseen._base.progress import say

T = TypeVar("T")
R = TypeVar("R")

_CONNECT_SECONDS = 10
_LOST = "Its worker process died each time it was tried; it may need more memory than there is."


def as_finished(
    function: Callable[[T], R],
    items: Iterable[T],
    jobs: int,
    scheduler: str | None = None,
    lost: Callable[[T, str], R] | None = None,
) -> Iterator[tuple[int, R]]:
    """Yield `(i, function(items[i]))` for every item, in the order in which they finish.

    They run on `jobs` processes, or on the Dask cluster at `scheduler`, with one BLAS thread and
    no HalfseenWarnings. Put what the tasks share in `function`, with `functools.partial`. The
    task of a worker that dies runs again. One that keeps killing its worker gives
    `lost(item, reason)`, or an error without `lost`.
    """
    tasks = dict(enumerate(items))
    call = partial(_call, function)

    def give_up(i: int) -> R:
        if lost is None:
            raise HalfseenError(f"Task {i + 1} of {len(tasks)} failed. {_LOST} Try fewer jobs.")
        return lost(tasks[i], _LOST)

    if scheduler is not None and tasks:
        return _on_dask(call, tasks, scheduler, give_up)
    if jobs > 1:
        return _on_processes(call, dict(tasks), jobs, give_up)
    return ((i, call(task)) for i, task in tasks.items())


def _call(function: Callable[[T], R], task: T) -> R:
    with serial_blas(), warnings.catch_warnings():
        warnings.simplefilter("ignore", HalfseenWarning)
        return function(task)


def _on_processes(
    call: Callable[[T], R], left: dict[int, T], jobs: int, give_up: Callable[[int], R]
) -> Iterator[tuple[int, R]]:
    """A death breaks the whole pool, so the oldest task left then runs alone to clear itself."""
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    while left:
        try:
            for i, result in _pool(call, dict(left), jobs):
                del left[i]
                yield i, result
        except PicklingError as error:
            raise HalfseenError(
                "A method cannot be sent to other processes: it refers to something like an open "
                "file or a lock. Make that inside its function, or use jobs=1."
            ) from error
        except TerminatedWorkerError:
            for i in list(islice(left, 1)):
                try:
                    [(_, result)] = _pool(call, {i: left.pop(i)}, jobs)
                except TerminatedWorkerError:
                    result = give_up(i)
                yield i, result


def _pool(call: Callable[[T], R], tasks: dict[int, T], jobs: int) -> Iterator[tuple[int, R]]:
    from joblib import Parallel, delayed, parallel_config

    with parallel_config(backend="loky", inner_max_num_threads=1):
        pool = Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    return pool(delayed(_in_process)(call, i, task, os.getpid()) for i, task in tasks.items())


def _in_process(call: Callable[[T], R], i: int, task: T, parent: int) -> tuple[int, R]:
    result = call(task)
    if os.getpid() != parent:  # joblib stays in this process where it may not start another
        _settle_in(parent)
    return i, result


@cache
def _settle_in(parent: int) -> None:
    """Left alone, joblib's workers scan every loaded module for garbage each second, and outlive
    a killed parent by minutes."""

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.freeze()
    if os.name == "posix":
        threading.Thread(target=end_with_parent, daemon=True).start()


def _on_dask(
    call: Callable[[T], R], tasks: dict[int, T], scheduler: str, give_up: Callable[[int], R]
) -> Iterator[tuple[int, R]]:
    """The scheduler runs a dead worker's tasks again, but in the end blames all that it held. So
    each of those then runs alone."""
    with _connect(scheduler) as client:
        if not client.nthreads():
            say(f"Waiting for a worker to join {scheduler}.")
        left = dict(tasks)
        try:
            for i, result in _survivors(client, call, tasks):
                del left[i]
                yield i, result
            for i, task in left.items():
                yield from list(_survivors(client, call, {i: task})) or [(i, give_up(i))]
        except CancelledError:
            raise HalfseenError(f"The scheduler at {scheduler} was lost. Run again.") from None


def _survivors(client: Any, call: Callable[[T], R], tasks: dict[int, T]) -> Iterator[tuple[int, R]]:
    from distributed import KilledWorker, as_completed

    futures = client.map(call, list(tasks.values()), key="halfseen", pure=False)
    number = {future.key: i for i, future in zip(tasks, futures, strict=True)}
    for future in as_completed(futures, loop=client.loop):
        with suppress(KilledWorker):
            yield number[future.key], future.result()
        future.release()


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise HalfseenError(
            "A scheduler needs Dask: in halfseen's clone, pip install '.[dask]'."
        ) from None
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise HalfseenError(
            f"No Dask scheduler answers at {scheduler!r} ({error}). Give the address that "
            "`dask scheduler` prints, or omit it to use this machine's cores."
        ) from None
