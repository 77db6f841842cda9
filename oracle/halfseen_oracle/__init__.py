"""Checks of halfseen against R's reference packages: `compare` asks R, `replay` its recordings.

Every halfseen run imports this package for its plugin, so the names load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from halfseen_oracle.report import Finding as Finding
    from halfseen_oracle.report import Report as Report
    from halfseen_oracle.running import compare as compare
    from halfseen_oracle.running import replay as replay

_HOMES = {"Finding": "report", "Report": "report", "compare": "running", "replay": "running"}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'halfseen_oracle' has no attribute {name!r}")
    return getattr(import_module(f"halfseen_oracle.{_HOMES[name]}"), name)
