"""A study's scores as a tidy table, and their summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from halfseen._base.door import plot_study
from halfseen._base.errors import refuse_unknown
from halfseen._inference.variance import Z_95
from halfseen._studies.conditions import as_text, varying

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FIXED = ("method", "replicate", "seed", "metric", "value", "error")
_SUMMARY = ("mean", "low", "high", "sd", "count", "failed")


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """The scores of a comparison of methods, as `study` returns them.

    Attributes
    ----------
    summary : DataFrame
        Each metric's mean and 95% interval, by condition and method.
    table : DataFrame
        A row for each condition, method, replicate and metric.
    conditions : list of str
        The columns that say how a table was made.
    metrics : list of str
        The metrics' labels.
    record : dict
        The content of study.json.
    lines : sequence of dict
        The replicates, as they are saved.

    Examples
    --------
    >>> import halfseen as hs
    >>> found = hs.study(
    ...     simulators={"name": "causal", "p": 4, "vary": {"n": [100, 200]}},
    ...     methods={"rank": "rank-pc"},
    ...     metrics=["shd"],
    ...     replicates=2,
    ...     jobs=1,
    ... )
    >>> found.conditions, len(found.table)
    (['simulator', 'n'], 4)
    >>> found.summarize(pool="n")["count"].tolist()
    [4]
    """

    record: dict[str, Any]
    lines: Sequence[dict[str, Any]]

    @cached_property
    def _settings(self) -> dict[str, pd.DataFrame]:
        """For each of the two kinds, a row for each entry: its name and what tells it apart."""
        design = self.record["design"]
        found = {
            "simulator": _distinct(design["simulators"]),
            "missingness": _distinct(design["missingness"]),
        }
        uses = Counter([*_FIXED, *_SUMMARY, *found, *(c for one in found.values() for c in one)])
        shared = {name for name, count in uses.items() if count > 1}
        return {
            kind: one.rename(columns={c: f"{kind}.{c}" for c in shared} | {"name": kind})
            for kind, one in found.items()
            if len(one)
        }

    @property
    def conditions(self) -> list[str]:
        """The columns that say how a table was made."""
        return [column for one in self._settings.values() for column in one]

    @property
    def metrics(self) -> list[str]:
        """The metrics' labels."""
        return list(self.record["design"]["metrics"])

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each condition, method, replicate and metric; `error` says why one failed."""
        columns = ["simulator", "missingness", *_FIXED]
        types = {"value": float, "error": "string"}
        rows = pd.DataFrame(self._rows(), columns=columns).astype(types)
        made = [one.iloc[rows[kind]].reset_index(drop=True) for kind, one in self._settings.items()]
        return pd.concat([*made, rows[list(_FIXED)]], axis=1)

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        metrics, methods = self.metrics, self.record["design"]["methods"]
        for line in sorted(self.lines, key=place):
            i, j, replicate = place(line)
            for method in methods:
                for metric in metrics:
                    score = line["scores"][method][metric]
                    outcome = (None, score["error"]) if isinstance(score, dict) else (score, None)
                    yield i, j, method, replicate + 1, line["seed"], metric, *outcome

    @cached_property
    def summary(self) -> pd.DataFrame:
        """`summarize` with the study's own `pool`."""
        return self.summarize(self.record["pool"])

    def kept(self, pool: str | Sequence[str]) -> list[str]:
        """List the conditions that are left after pooling.

        Parameters
        ----------
        pool : str or list of str
            Conditions whose values are taken together.

        Returns
        -------
        list of str
            The other conditions.
        """
        pooled = [pool] if isinstance(pool, str) else pool
        refuse_unknown("condition to pool:", pooled, self.conditions)
        return [name for name in self.conditions if name not in pooled]

    def summarize(self, pool: str | Sequence[str] = ()) -> pd.DataFrame:
        """Give each metric's mean and 95% interval, by condition and method.

        Parameters
        ----------
        pool : str or list of str
            Conditions whose values are taken together.

        Returns
        -------
        DataFrame
            `mean`, the interval from `low` to `high`, and `sd`. The interval is Student's, or
            Wilson's for a share. `count` replicates gave a value; `failed` ones did not, and are no
            part of the mean.
        """
        from scipy.special import stdtrit

        table = self.table.assign(failed=self.table["error"].notna())
        groups = table.groupby([*self.kept(pool), "method", "metric"], sort=False, dropna=False)
        found = groups["value"].agg(mean="mean", sd="std", count="count")
        found = found.assign(failed=groups["failed"].sum()).reset_index()
        mean, n = found["mean"], found["count"].astype(float)
        scores = (one for line in self.lines for one in line["scores"].values())
        share = found["metric"].isin({m for one in scores for m in one if isinstance(one[m], bool)})
        centre = mean.where(~share, (n * mean + Z_95**2 / 2) / (n + Z_95**2))
        wilson = Z_95 * np.sqrt((n * mean * (1 - mean)).where(share) + Z_95**2 / 4) / (n + Z_95**2)
        half = wilson.where(share, stdtrit(n - 1, 0.975) * found["sd"] / np.sqrt(n))
        found["low"] = np.minimum(centre - half, mean)
        found["high"] = np.maximum(centre + half, mean)
        return found[[*self.kept(pool), "method", "metric", *_SUMMARY]]

    def plot(self, metric: str | None = None, pool: str | Sequence[str] | None = None) -> "Figure":
        """Draw one metric's means and intervals.

        Parameters
        ----------
        metric : str, optional
            By default the first.
        pool : str or list of str, optional
            Conditions whose values are taken together. By default the study's own `pool`.

        Returns
        -------
        matplotlib.figure.Figure
            Save it with `savefig`.
        """
        metric = self.metrics[0] if metric is None else metric
        refuse_unknown("metric", [metric], self.metrics)
        return plot_study(self.summary if pool is None else self.summarize(pool), metric)

    def _headline(self) -> str:
        planned = self.record["replicates"] * np.prod([len(one) for one in self._settings.values()])
        return f"Study: {len(self.lines):,} of {planned:,} tables. Means, with 95% intervals."

    def _wide(self) -> pd.DataFrame:
        """A row for each condition and method, and a column for each metric."""
        rows, width = self.summary, len(self.metrics)
        wide = rows[[*varying(rows), "method"]].iloc[::width].map(as_text)
        cells = [_interval(*figures) for figures in rows[["mean", "low", "high"]].to_numpy()]
        parts = [wide, pd.DataFrame(np.reshape(cells, (-1, width)), wide.index, self.metrics)]
        if rows["failed"].any():
            failed = rows["failed"].to_numpy().reshape(-1, width).max(axis=1)
            parts.append(pd.Series(failed, wide.index, name="failed"))
        return pd.concat(parts, axis=1)

    def __repr__(self) -> str:
        return f"{self._headline()}\n{self._wide().to_string(index=False) if self.lines else ''}"

    def _repr_html_(self) -> str:
        return f"<p>{self._headline()}</p>{self._wide().to_html(index=False)}"


def _interval(mean: float, low: float, high: float) -> str:
    if np.isnan(low):
        return "" if np.isnan(mean) else f"{mean:.3f}"
    return f"{mean:.3f} [{low:z.3f}, {high:.3f}]"


def place(line: dict[str, Any]) -> tuple[int, int, int]:
    """Which replicate a line holds."""
    return line["simulator"], line["missingness"], line["replicate"]


def _distinct(specs: list[dict[str, Any]]) -> pd.DataFrame:
    """The names, and each option that differs between two entries of one name."""
    pairs = [(a, b) for i, a in enumerate(specs) for b in specs[:i] if a["name"] == b["name"]]
    differing = dict.fromkeys(key for a, b in pairs for key in a if a[key] != b.get(key))
    rows = [{key: _cell(one.get(key)) for key in ("name", *differing)} for one in specs]
    return pd.DataFrame(rows)


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return "+".join(map(str, value))
    return str(value) if isinstance(value, dict) else value
