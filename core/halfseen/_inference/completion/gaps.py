"""What completed tables show of each column's gaps."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from halfseen._data.table import Table

_ROWS, _SHOWN = 20_000, 3
_FAINT = 0.05  # a correlation below this is not named, however sure


def summary(table: Table, completed: Sequence[np.ndarray]) -> pd.DataFrame:
    """See `Imputation.gaps`."""
    gaps = np.isnan(table.values)
    filled, rows = gaps & ~np.isnan(completed[0]), []
    holed = np.flatnonzero(filled.any(axis=0))
    for j, predictors in zip(holed, _predictors(table, filled, holed), strict=True):
        column, seen = table.columns[j], table.values[~gaps[:, j], j]
        means = np.nanmean([values[filled[:, j], j] for values in completed]), seen.mean()
        numbers = column.kind != "nominal"
        rows.append({
            "variable": column.name,
            "imputed": int(filled[:, j].sum()),
            "blank": int((gaps[:, j] & ~filled[:, j]).sum()),
            "difference": (means[0] - means[1]) / seen.std() if numbers else np.nan,
            "predictors": predictors,
        })  # fmt: skip
    columns = ["variable", "imputed", "blank", "difference", "predictors"]
    found = pd.DataFrame(rows, columns=columns).set_index("variable")
    return found.sort_values("imputed", ascending=False, kind="stable")


def _predictors(table: Table, filled: np.ndarray, holed: np.ndarray) -> list[dict[str, float]]:
    """The observed values that correlate most with each column's gaps, beyond chance."""
    rows = slice(None, None, -(-table.n // _ROWS))
    values, labels, owners = list[np.ndarray](), list[str](), list[int]()
    for j, (column, cells) in enumerate(zip(table.columns, table.values[rows].T, strict=True)):
        if column.name in table.copies or column.name in table.formulas:
            continue
        named = column.levels and column.kind != "ordinal"
        for code in range(column.kind == "binary", len(column.levels)) if named else [None]:
            values.append(
                cells if code is None else np.where(np.isnan(cells), cells, cells == code)
            )
            labels.append(column.name if code is None else f"{column.name}={column.levels[code]}")
            owners.append(j)
    seen = ~np.isnan(values)
    x = np.nan_to_num(values - np.nanmean(values, axis=1, keepdims=True)).T
    missing = filled[rows][:, holed].T.astype(float)
    asked, known = missing + ~np.isnan(table.values[rows][:, holed].T), seen.T.astype(float)
    n, gaps, sums, squares = asked @ known, missing @ known, asked @ x, asked @ x**2
    with np.errstate(all="ignore"):
        spread = gaps * (n - gaps) * (n * squares - sums**2)
        r = np.nan_to_num((n * (missing @ x) - gaps * sums) / np.sqrt(spread), posinf=0, neginf=0)
    sure = np.abs(r) * np.sqrt(n) > -ndtri(0.025 / len(labels))
    r = r * (sure & (np.abs(r) > _FAINT) & (holed[:, None] != owners))
    return [
        {labels[k]: round(float(own[k]), 2) for k in np.argsort(-np.abs(own))[:_SHOWN] if own[k]}
        for own in r
    ]
