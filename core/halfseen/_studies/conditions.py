"""The conditions of a study, as its tables and plots show them."""

from typing import Any

import pandas as pd


def varying(summary: pd.DataFrame) -> list[str]:
    """The conditions of a summary that have several values."""
    conditions = summary.columns[: summary.columns.get_loc("method")]
    return [name for name in conditions if summary[name].nunique(dropna=False) > 1]


def as_text(value: Any) -> str:
    """A condition's value as text."""
    if pd.isna(value):
        return ""
    return f"{value:.10g}" if isinstance(value, float) else str(value)
