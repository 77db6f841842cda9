"""Notices and progress bars, all on stderr."""

import sys
import threading
import time
from typing import Any

_SHOW_AFTER = 1.0  # seconds; quick work shows nothing
_LOG_EVERY = 10.0  # seconds between lines, where stderr cannot redraw a bar


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Bar:
    """A bar that appears once work has run for a second. Threads may share it."""

    _drawing = threading.Lock()  # a terminal holds one live bar

    def __init__(self, label: str, total: float | None) -> None:
        self._label, self._total, self._done = label, total, 0.0
        self._due = time.monotonic() + _SHOW_AFTER
        self._lock = threading.Lock()
        self._live: Any = None

    def advance(self, steps: float) -> None:
        with self._lock:
            self._done += steps
            if self._live is not None:
                self._live.update(self._live.task_ids[0], completed=self._done)
            elif time.monotonic() >= self._due:
                self._show()

    def _show(self) -> None:
        if sys.stderr.isatty() and self._drawing.acquire(blocking=False):
            from rich.console import Console
            from rich.markup import escape
            from rich.progress import Progress

            self._live = Progress(console=Console(stderr=True), transient=True)
            self._live.add_task(escape(self._label), total=self._total, completed=self._done)
            self._live.start()
            return
        done = f"{self._done / self._total:.0%}" if self._total else f"{self._done:,.0f}"
        say(f"{self._label}: {done}")
        self._due = time.monotonic() + _LOG_EVERY

    def close(self) -> None:
        with self._lock:
            self._due = float("inf")
            if self._live is not None:
                self._live.stop()
                self._live = None
                self._drawing.release()
