"""Pipeline files, and the run.json of an earlier result: reading, writing and running them."""

import os
import tomllib
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import tomli_w

from halfseen._base.errors import HalfseenError, HalfseenWarning, refuse_unknown, unknown
from halfseen._data.design import ROLES
from halfseen._data.knowledge import Knowledge
from halfseen._data.table import Table
from halfseen._pipeline.execute import FORMAT, execute, read_for
from halfseen._pipeline.plan import Choices, plan
from halfseen._reading.options import ReadOptions
from halfseen._report.table_check import wrapped
from halfseen._results.result import Result
from halfseen._storage.folder import check_folder
from halfseen._storage.migrations import upgraded_pipeline
from halfseen._storage.record import check_format, read_record

Location = str | os.PathLike[str]
_KEYS = ("format", "output", "data", *Choices.model_fields)


@dataclass(frozen=True)
class Pipeline:
    """A validated file. `record` is the whole of a run.json, and empty for a pipeline file."""

    choices: Choices
    reading: dict[str, Any]
    data: Path | None
    output: Path | None
    record: dict[str, Any] = field(default_factory=dict)


def run_pipeline(
    pipeline: Pipeline, data: Any, output: Location | None, jobs: int | None, scheduler: str | None
) -> Result:
    source = pipeline.data if data is None else data
    folder = pipeline.output if output is None else Path(output)
    if source is None:
        raise HalfseenError(
            "The pipeline names no data file. Set `path` under [data], or give the table as "
            "`data` (on the command line, --data FILE)."
        )
    if folder is not None:
        file = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        check_folder(folder, file, pipeline.choices.job)
    table = (
        source
        if isinstance(source, Table)
        else read_for(pipeline.choices, source, pipeline.reading)
    )
    if pipeline.record:
        _compare(pipeline.record, table, chosen=data is not None)
    result = execute(table, pipeline.choices, {}, jobs, scheduler).result()
    if folder is not None:
        result.save(folder)
    return result


def read_pipeline(location: Location) -> Pipeline:
    """Check every key, method and option, before any data are read."""
    path = Path(location).expanduser()
    path = path / "run.json" if os.path.isdir(path) else path
    record = read_record(path) if path.suffix.lower() == ".json" else {}
    settings = upgraded_pipeline(record) if record else _toml(path)
    check_format(settings.pop("format", 1), path)
    _check_keys(settings, path.name)
    reading = settings.pop("data", {})
    data = _beside(path, "path", reading.get("path"))
    moved = _beside(path, "relative_path", record.get("input", {}).get("relative_path"))
    if data and moved and moved.name == data.name and os.path.isfile(moved):
        data = moved  # the data may have travelled with the folder
    reading = {key: value for key, value in reading.items() if key != "path"}
    output = _beside(path, "output", settings.pop("output", None))
    choices = Choices(**settings)
    ReadOptions(**reading)
    plan(choices)
    return Pipeline(choices, reading, data, output, record)


def _check_keys(settings: dict[str, Any], file: str) -> None:
    """Those that no option model sees. A method checks its own."""
    refuse_unknown(f"key in {file}:", settings, _KEYS)
    tables = {"data": ["path", *ReadOptions.model_fields], "knowledge": [*Knowledge.model_fields]}
    for name, known in tables.items():
        if not isinstance(table := settings.get(name, {}), dict):
            raise HalfseenError(f"`{name}` in {file} must be a table: [{name}], then {known[0]} =.")
        for key in (key for key in table if key not in known):
            if key in _KEYS:
                raise HalfseenError(f"In {file}, move `{key}` above the first [table] heading.")
            raise unknown(f"key under [{name}] in {file}:", key, known)


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise HalfseenError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except ValueError as error:
        raise HalfseenError(f"{path} is not a pipeline file in TOML and UTF-8: {error}.") from None


def _beside(file: Path, key: str, value: Any) -> Path | None:
    if value is None:
        return None
    if not isinstance(value, str) or not value or "\0" in value:
        raise HalfseenError(f"`{key}` in {file.name} cannot be {value!r}. Give a path in quotes.")
    return file.parent / os.path.expanduser(value)


def _compare(record: dict[str, Any], table: Table, chosen: bool) -> None:
    """Say how this run differs from the recorded one."""
    doubts = []
    if table.fingerprint() != record["input"].get("sha256"):
        if not chosen:
            raise HalfseenError(
                f"{table.source.get('path')} has changed since this result was made. Restore it, "
                "or name it as `data` (--data FILE) to run the same pipeline on what it holds now."
            )
        doubts.append("The data differ from those of the recorded run.")
    if (then := record["versions"].get("halfseen")) != (now := version("halfseen")):
        doubts.append(f"halfseen {then} made the recorded run; figures may differ under {now}.")
    for doubt in doubts:
        warnings.warn(f"warning: {doubt}", HalfseenWarning, stacklevel=4)


def write_pipeline(table: Table, problems: Mapping[str, str], out: Path) -> Path:
    """Write a file that reads the table in the same way, with each guess as a declaration."""
    path = out if out.suffix.lower() == ".toml" else out / "pipeline.toml"
    remarks = [f"error: {problem}" for problem in problems.values()]
    remarks += [f"{note.level}: {note.message}" for note in table.notes]
    comments = "".join(f"{line}\n" for text in remarks for line in wrapped(text, "# ", "#   "))
    data = _declarations(table, problems)
    nearby = os.path.relpath(os.path.realpath(data["path"]), path.resolve().parent)
    if Path(nearby).parts.count("..") <= 1:  # the two files can then move together
        data["path"] = Path(nearby).as_posix()
    settings = {"format": FORMAT, "job": "analyze", "seed": 0, "output": "results", "data": data}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(comments + "\n" * bool(comments) + tomli_w.dumps(settings))
    except OSError as error:
        raise HalfseenError(f"Cannot write {path}: {error.strerror}. Choose another -o.") from None
    return path


def _declarations(table: Table, problems: Mapping[str, str]) -> dict[str, Any]:
    ordered = [c for c in table.columns if c.kind == "ordinal" or (c.kind == "binary" and c.levels)]
    ordered = [column for column in ordered if not column.recorded]
    again = {*problems, *table.copies, *table.formulas}  # found anew, so that `impute` fills them
    design = table.design
    roles = {role: name for role in ROLES if (name := getattr(design, role)) is not None}
    again |= design.columns
    censored = design.censored | design.endings
    return (
        table.source
        | roles
        | ({"censored": censored} if censored else {})
        | {
            "drop": [name for name in table.left_out if name not in again],
            "nominal": [column.name for column in table.columns if column.recorded],
            "ordinal": table.source.get("ordinal", {}) | {c.name: list(c.levels) for c in ordered},
        }
    )
