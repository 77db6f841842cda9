"""The result folder: run.json, result.zip with the whole result, and tables and a report."""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import BadZipFile

from halfseen._base.errors import HalfseenError, listing
from halfseen._pipeline.execute import FORMAT
from halfseen._results.result import Result
from halfseen._storage import archive, atomic
from halfseen._storage.migrations import upgraded, upgraded_pipeline
from halfseen._storage.record import read_record
from halfseen._storage.views import views

_RECORD, _WHOLE = "run.json", "result.zip"
_GRAPH, _CLUSTERS = "edges|pairs|scales|scale-scores", "(broad-)?(clusters|scores|reliability)"
_FILLED = r"imputed-\d+|long|pooled|tests|tipping"
_TABLES = {
    "analyze": f"correlation|{_GRAPH}|{_CLUSTERS}|construct-edges|effect|effect-tipping|{_FILLED}",
    "effect": f"effect|effect-tipping|{_GRAPH}",
    "correlate": "correlation",
    "discover": f"correlation|{_GRAPH}",
    "cluster": f"correlation|{_CLUSTERS}",
    "impute": _FILLED,
}


def save(result: Result, folder: Path) -> Path:
    """Write `result` in place of any earlier one, and touch no other file."""
    folder, pipeline = folder.expanduser(), result.record["pipeline"]
    source = pipeline["data"].get("path")
    check_folder(folder, source, pipeline["job"])
    texts = views(result)
    texts[_RECORD] = partial(_record_text, result, folder, [*texts, _WHOLE, _RECORD])
    writers = {name: partial(_write, text) for name, text in texts.items()}
    writers[_WHOLE] = partial(archive.write, result)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        atomic.replace_files(folder, writers, _earlier(folder))
    except OSError as error:
        raise _cannot_save(folder, error) from None
    return folder


def load_result(folder: Path) -> Result:
    if folder.name in (_RECORD, _WHOLE) and folder.is_file():
        folder = folder.parent
    record = atomic.current(folder, _RECORD)
    if not os.path.isfile(record):
        raise HalfseenError(
            f"{folder} holds no result: it has no {_RECORD}. Give the folder that `-o` or `save` "
            "wrote."
        )
    read_record(record)
    try:
        result = archive.read(atomic.current(folder, _WHOLE))
    except (OSError, EOFError, BadZipFile, zlib.error, LookupError, TypeError, ValueError) as error:
        raise HalfseenError(
            f"{folder / _WHOLE} is missing or damaged ({error}). Restore it from a copy, or make "
            f"it again: halfseen run {record} -o {folder}"
        ) from None
    estimate, graph, partition = result.estimate, result.graph, result.partition
    graph = graph and replace(graph, estimate=graph.estimate or estimate)
    if partition is not None:
        own = estimate and estimate.select(partition.names)
        broad = partition.broad and replace(partition.broad, estimate=own)
        partition = replace(partition, estimate=own, broad=broad)
    return upgraded(replace(result, graph=graph, partition=partition))


def check_folder(folder: Path, input_path: str | Path | None, job: str = "analyze") -> None:
    """Refuse a folder that cannot be written, or in which `job` would replace a user's file."""
    folder = folder.expanduser()
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
            raise HalfseenError(
                f"Cannot save in {folder}: {nearest} is not a folder that you can write to. "
                "Choose another folder."
            )
        atomic.recover(folder)
        earlier = _earlier(folder)
        wanted = _named(folder, [job])
    except OSError as error:
        raise _cannot_save(folder, error) from None
    for name in {*wanted, *earlier}:
        with suppress(OSError):  # the input of a loaded result may be gone
            if input_path is not None and (folder / name).samefile(input_path):
                raise HalfseenError(
                    f"Saving in {folder} would replace the input, {name}. Choose another folder."
                )
    if theirs := [name for name in wanted if name not in earlier]:
        raise HalfseenError(
            f"Saving in {folder} would replace {listing(theirs)}, which no earlier result there "
            "wrote. Choose another folder, or move what is in the way."
        )


def _named(folder: Path, jobs: Iterable[str]) -> list[str]:
    """What is in `folder` under a name that one of `jobs` writes."""
    tables = "|".join(_TABLES[job] for job in jobs)
    ours = re.compile(rf"({tables})\.csv|report\.html|{_RECORD}|{_WHOLE}", re.IGNORECASE)
    return sorted(path.name for path in folder.glob("*") if ours.fullmatch(path.name))


def _earlier(folder: Path) -> list[str]:
    """The files that the result in `folder` wrote."""
    if not (folder / _RECORD).exists():
        return []
    listed = read_record(folder / _RECORD)["files"]
    return [n for n in _named(folder, _TABLES) if n in listed and (folder / n).is_file()]


def _record_text(result: Result, folder: Path, files: list[str]) -> str:
    record = {**result.record, "pipeline": upgraded_pipeline(result.record), "format": FORMAT}
    record |= {"files": sorted(files)}
    if source := record["pipeline"]["data"].get("path"):
        with suppress(ValueError):  # on another drive
            relative = Path(os.path.relpath(source, folder.resolve())).as_posix()
            record["input"] = {**record["input"], "relative_path": relative}
    return json.dumps(record, indent=2, ensure_ascii=False) + "\n"


def _write(text: Callable[[], str], file: IO[bytes]) -> None:
    file.write(text().encode(errors="backslashreplace"))


def _cannot_save(folder: Path, error: OSError) -> HalfseenError:
    return HalfseenError(
        f"Cannot save in {folder}: {error}. Any earlier result there is whole. Free some space, "
        "close the file in other programs, or choose another folder."
    )
