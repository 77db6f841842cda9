"""A study's folder. This is format 1, which every later release must go on reading.

study.json        `format`; `design`, with every resolved option; `replicates`; `pool`; and
                  `versions`, a list with an entry for each environment that added replicates.
replicates.jsonl  A line for each finished table: the numbers, from 0, of its `simulator` and
                  `missingness` in the design and of its `replicate`; its `seed`; and `scores`
                  by method and metric. A score is a number, a bool, null where it is undefined,
                  or {"error": text}. Of two lines for one table the later counts, and a line
                  that a kill cut short does not.

The CSV files and the plots are made from those two, and never read.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from halfseen._base.errors import HalfseenError, listing
from halfseen._studies.design import Design
from halfseen._studies.record import describe, differences, with_defaults_of
from halfseen._studies.result import Study, place

FORMAT = 1
RECORD, LINES = "study.json", "replicates.jsonl"
RESULTS, SUMMARY, PLOTS = "results.csv", "summary.csv", "plots"


def load_study(folder: Path) -> Study:
    """The study in `folder`, as far as it got. No method or plugin is needed to open it."""
    record, lines = _read(folder)
    return Study(record, [line for line in lines if line["replicate"] < record["replicates"]])


def reopen(folder: Path, design: Design) -> Study | None:
    """All that `folder` holds of this design, or None if the study is yet to start there."""
    if not (folder / RECORD).exists():
        ours = (LINES, RESULTS, SUMMARY, PLOTS, "run.json")
        if taken := [name for name in ours if (folder / name).exists()]:
            raise HalfseenError(
                f"{folder} holds {listing(taken)}, but no study. Choose another folder."
            )
        return None
    record, lines = _read(folder)
    if not lines:
        return None
    same = record["versions"][-1]["halfseen"] == version("halfseen")
    now = describe(design) if same else with_defaults_of(record["design"], design)
    if changes := list(islice(differences(record["design"], now), 3)):
        raise HalfseenError(
            f"The study has changed since {folder} was written: {'; '.join(changes)}. Choose "
            "another folder, remove that one, or undo the change to resume."
        )
    return Study(record, lines)


@contextmanager
def appending(folder: Path, record: dict[str, Any]) -> Iterator[Callable[[dict[str, Any]], None]]:
    """Write the record, and yield the function that saves a line."""
    write(folder / RECORD, json.dumps(record, indent=1).encode())
    with _writing(folder):
        file = (folder / LINES).open("ab", buffering=0)

    def append(line: dict[str, Any]) -> None:
        with _writing(folder):
            file.write(b"\n" + json.dumps(line).encode())  # a cut line ends where the next starts

    with file:
        yield append


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill leaves the old one or the new."""
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        draft.write_bytes(content)
        draft.replace(path)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HalfseenError(f"Cannot write {path}: {error.strerror}. Check the folder.") from None


def _read(folder: Path) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        newer = record["format"] > FORMAT
        texts = (folder / LINES).read_bytes().splitlines() if (folder / LINES).exists() else []
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise HalfseenError(
            f"{folder / RECORD} is not a study's record ({error}). Choose another folder."
        ) from None
    if newer:
        raise HalfseenError(
            f"{folder} has format {record['format']}, from a later release. Upgrade halfseen."
        )
    lines = {}
    for text in texts:
        with suppress(ValueError, KeyError, TypeError):
            line = json.loads(text)
            lines[place(line)] = line
    return record, list(lines.values())
