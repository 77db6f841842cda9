"""The flags that say how to read a table."""

from typing import Any


def reading() -> dict[str, Any]:
    return {"data": {}}
