"""R's answers with their inputs and versions, kept as JSON so that they can be replayed."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from halfseen.plugin import HalfseenError

SHIPPED = Path(__file__).parent / "recording.json"
_FORMAT = 1


@dataclass(frozen=True)
class Exchange:
    """What a check's R function was `given`, and its `answer`."""

    check: str
    case: str
    given: dict[str, Any]
    answer: dict[str, Any]


def write(path: Path, versions: dict[str, str], exchanges: list[Exchange]) -> None:
    """One exchange a line, so that a new recording gives a readable diff."""
    lines = ",\n".join(json.dumps(_plain(vars(e)), separators=(",", ":")) for e in exchanges)
    head = f'"format": {_FORMAT}, "versions": {json.dumps(versions)}'
    path.write_text(f'{{{head}, "exchanges": [\n{lines}\n]}}\n', encoding="utf-8")


def read(path: Path) -> tuple[dict[str, str], list[Exchange]]:
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["format"] != _FORMAT:
            raise ValueError(f"its format is {stored['format']}, not {_FORMAT}")
        return stored["versions"], [Exchange(**_arrays(e)) for e in stored["exchanges"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise HalfseenError(
            f"{path} cannot be read as a recording ({type(error).__name__}: {error}). "
            "Make one with `halfseen-oracle --record FILE`."
        ) from None


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return value
    number = float(value)
    return None if np.isnan(number) else int(number) if number.is_integer() else number


def _arrays(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _arrays(item) for key, item in value.items()}
    if isinstance(value, list):
        return np.array(value, dtype=float)
    return np.nan if value is None else value
