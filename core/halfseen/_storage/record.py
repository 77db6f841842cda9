"""run.json, and the format version that it shares with pipeline files."""

import json
from pathlib import Path
from typing import Any

from halfseen._base.errors import HalfseenError
from halfseen._pipeline.execute import FORMAT


def check_format(version: Any, path: Path) -> None:
    if type(version) is not int or version < 1:
        raise HalfseenError(f"The format of {path} cannot be {version!r}. Write format = {FORMAT}.")
    if version > FORMAT:
        raise HalfseenError(
            f"{path} has format {version}, from a newer halfseen; this one reads up to format "
            f"{FORMAT}. Upgrade halfseen."
        )


def read_record(path: Path) -> dict[str, Any]:
    """The content of a run.json of a format that this release knows."""
    try:
        record = json.loads(path.read_bytes())
    except OSError as error:
        raise HalfseenError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except ValueError:
        record = None
    if isinstance(record, dict) and "format" in record:
        check_format(record["format"], path)
        shape = {"pipeline": dict, "input": dict, "versions": dict, "files": list}
        if all(isinstance(record.get(key), kind) for key, kind in shape.items()):
            return record
    raise HalfseenError(
        f"{path} is damaged, or is not the record of a halfseen run. Restore it from a copy, or "
        "run the job again into another folder."
    )
