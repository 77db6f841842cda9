"""Replacing several files of a folder together, or not at all.

The new files are written in a hidden work folder. A journal is then put beside them, the earlier
files move out and the new ones in, and the journal is deleted. While a journal exists the earlier
files count, so even a killed process loses nothing: the next save puts them back.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import IO

Writer = Callable[[IO[bytes]], object]
_WORK = ".halfseen-saving-"


def replace_files(folder: Path, writers: Mapping[str, Writer], earlier: Iterable[str]) -> None:
    """Write a file for each of `writers` in place of the files named `earlier`."""
    work = Path(tempfile.mkdtemp(prefix=_WORK, dir=folder))
    try:
        for part in ("new", "old", "names"):
            (work / part).mkdir()
        for name, write in writers.items():
            with open(work / "new" / name, "wb") as file:
                write(file)
                file.flush()
                os.fsync(file.fileno())
            (work / "names" / name).touch()
        os.replace(work / "names", work / "journal")
        for name in earlier:
            if (folder / name).exists():
                os.replace(folder / name, work / "old" / name)
        for name in writers:
            os.replace(work / "new" / name, folder / name)
        os.replace(work / "journal", work / "names")
    finally:
        _settle(work)


def recover(folder: Path) -> None:
    """Undo what killed saves left in `folder`."""
    for work in folder.glob(f"{_WORK}*"):
        _settle(work)


def current(folder: Path, name: str) -> Path:
    """Where the last whole save's file is, without changing the folder."""
    moved = (journal.parent / "old" / name for journal in folder.glob(f"{_WORK}*/journal"))
    return next((path for path in moved if path.exists()), folder / name)


def _settle(work: Path) -> None:
    journal = work / "journal"
    if journal.exists():
        for name in os.listdir(journal):
            if not (work / "new" / name).exists() and (work.parent / name).exists():
                os.replace(work.parent / name, work / "new" / name)
        for name in os.listdir(work / "old"):
            os.replace(work / "old" / name, work.parent / name)
        os.replace(journal, work / "names")
    shutil.rmtree(work, ignore_errors=True)
