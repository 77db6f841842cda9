"""Typing a column that did not arrive as plain numbers. Each distinct cell is looked at once."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, listing
from halfseen._data.column import Column
from halfseen._reading import cells as cell
from halfseen._reading import dates, levels, limits, remedies
from halfseen._reading.findings import Findings, Unusable
from halfseen._reading.options import ReadOptions
from halfseen._reading.orders import recognise
from halfseen._reading.sheet import Sheet
from halfseen._reading.vocabulary import WORDS

_SAMPLE = 200  # distinct cells that settle what a column with very many of them holds
_MOST_STRAY_WORDS = 20
_SUBTOTAL = re.compile(WORDS["subtotal"])
_GENOTYPE = re.compile(r"(?i)([a-z])\1")  # AA, Aa and aa differ


@dataclass(frozen=True)
class Typed:
    """Codes of `column`'s levels, or numbers if it is None; `cells` then replaces the text."""

    values: np.ndarray
    column: Column | None = None
    cells: pd.Series | None = None


class TextColumn:
    def __init__(self, name: str, sheet: Sheet, options: ReadOptions, found: Findings) -> None:
        self.name, self.sheet, self.options, self.found = name, sheet, options, found
        self.series = series = sheet.frame[name]
        typed = isinstance(series.dtype, pd.CategoricalDtype)
        self.ordered = typed and series.cat.ordered
        self.categorical = typed or series.dtype.kind in "iuf"  # plain numbers come here as labels
        try:
            self.codes, distinct = pd.factorize(series, sort=self.ordered)
        except (TypeError, NotImplementedError):  # lists and the like
            self.codes, distinct = pd.factorize(series.astype(str).where(series.notna()))
        self.distinct = [d.item() if isinstance(d, np.generic) else d for d in distinct.tolist()]
        self.counts = np.bincount(self.codes + 1, minlength=len(self.distinct) + 1)[1:]
        order = options.ordinal.get(name, [])
        cased = len({levels.key(level) for level in order}) < len(order)
        genotypes = all(_GENOTYPE.fullmatch(str(d)) for d in self.distinct)
        self.key = cell.tidy if cased or genotypes else levels.key
        self.gaps = {levels.key(code) for code in options.codes("na", name)}
        self.missing = cell.MISSING - set(options.codes("valid", name))

    def typed(self) -> Typed | str:
        """The column's values, or the reason to leave it out."""
        insisted = self.options.insists_on(self.name)
        sample = [d for d in self.distinct[:_SAMPLE] if not self._is_gap(d)]
        if not sample:
            return Unusable.EMPTY
        self._refuse_subtotals()
        declared = self.name in self.options.nominal or self.options.ordinal.get(self.name)
        as_levels = (self.ordered or declared) and self.name not in self.options.continuous
        if not as_levels and 2 * sum(map(cell.is_date, sample)) > len(sample):
            return self._dates() if insisted else Unusable.DATE
        numeric = 2 * sum(cell.is_number(cell.split_unit(d)[0]) for d in sample) >= len(sample)
        if not (numeric or insisted or as_levels) and len(self.distinct) > 10 * limits.MAX_LEVELS:
            return levels.why_unusable(self.name, sample, self.counts) or Unusable.MANY_LEVELS
        if numeric and not as_levels and len(self.distinct) > _SAMPLE:
            self._convert_plain_numbers()
        seen = {i: d for i, d in enumerate(self.distinct) if not self._is_gap(d)}
        return (None if as_levels else self._numbers(seen)) or self._levels(seen)

    def _is_gap(self, value: Any) -> bool:
        if isinstance(value, str) and cell.tidy(value) in self.missing:
            return True
        return bool(self.gaps) and levels.key(value) in self.gaps

    def _convert_plain_numbers(self) -> None:
        """Leave the slow, careful reading to the cells that need it."""
        texts = pd.Series(self.distinct, dtype=object).astype(str)
        if self.sheet.decimal != "," and not texts.str.contains(",", regex=False).any():
            values = pd.to_numeric(texts, errors="coerce").astype(float).tolist()
            pairs = zip(values, self.distinct, strict=True)
            self.distinct = [text if math.isnan(value) else value for value, text in pairs]

    def _spread(self, values: dict[int, float]) -> np.ndarray:
        """From a value for each distinct cell to one for each row."""
        table = np.full(len(self.distinct) + 1, np.nan)
        table[list(values)] = list(values.values())
        return table[self.codes]

    def _place(self, i: int) -> str:
        row = self.series.index[np.argmax(self.codes == i)]
        return f"Column {self.name!r} holds {cell.tidy(self.distinct[i])[:60]!r} in row {row}"

    def _refuse_subtotals(self) -> None:
        real = self.options.codes("valid", self.name)
        if "total" not in "".join(map(str, self.distinct)).lower():
            return
        for i, value in enumerate(self.distinct):
            if isinstance(value, str) and _SUBTOTAL.fullmatch(value) and value not in real:
                raise HalfseenError(
                    f"{self._place(i)}. Remove such rows, or list them in skip (--skip); if it is "
                    f"a level, use {remedies.for_values('valid', self.name, [value])}."
                )

    def _dates(self) -> Typed:
        gaps = self._spread({i: 0 for i, d in enumerate(self.distinct) if not self._is_gap(d)})
        moments = dates.parse(self.series.where(gaps == 0), self.name)
        return Typed(dates.days(moments), cells=moments)

    def _numbers(self, seen: dict[int, Any]) -> Typed | None:
        """The column as numbers, or None if it holds levels."""
        measured = self.name in self.options.continuous
        split = {i: cell.split_unit(value) for i, value in seen.items()}
        units = {unit for _, unit in split.values()}
        if len(units) > 2 or (len(seen) <= 12 and not measured):
            units = set()  # "5 mg", "10 mg" are levels
        rows = Counter[str]()
        for i, (_, unit) in split.items():
            rows[unit if units else ""] += self.counts[i]
        unit = rows.most_common(1)[0][0]
        bare = {i: text if own == unit else seen[i] for i, (text, own) in split.items()}
        words = [i for i, text in bare.items() if not cell.is_number(text)]
        if words:
            self._refuse_stray_words(seen, words, measured)
            return None
        if self.categorical and not measured and 2 < len(seen) <= levels.MOST_GUESSED:
            return None
        if unit:
            self.found.guess("unit", self.name, unit)
        values = self._spread(self._parsed(bare))
        return Typed(values, cells=None if self.categorical else pd.Series(values))

    def _refuse_stray_words(self, seen: dict[int, Any], words: list[int], measured: bool) -> None:
        numbers = len(seen) - len(words)
        mostly = 2 * self.counts[words].sum() < self.counts[list(seen)].sum()
        stray = len(words) <= _MOST_STRAY_WORDS and numbers >= 2 and (mostly or numbers > 12)
        units = {cell.split_unit(value)[1] for value in seen.values()}
        stray |= numbers > 12 and 1 < len(units) < 4 and "" not in units and " " in seen[words[0]]
        if not (stray or measured):
            return
        if not measured and len(seen) <= 30 and recognise([cell.tidy(d) for d in seen.values()]):
            return  # 0, 1, 2, 3+
        texts = [cell.tidy(seen[i])[:60] for i in words[:4]]
        raise HalfseenError(
            f"{self._place(words[0])}, which is not a number. Correct the cell; or if it means "
            f"missing, use {remedies.for_values('na', self.name, texts)}; or if the column holds "
            "categories, name it in nominal (--nominal)."
        )

    def _parsed(self, bare: dict[int, Any]) -> dict[int, float]:
        """Under the column's own decimal mark, or the file's where both would do."""
        mark = cell.decimal_mark(list(bare.values())) or self.sheet.decimal
        mark = self.options.decimal or mark
        values = {i: cell.number(text, mark or ".") for i, text in bare.items()}
        for i, value in values.items():
            if math.isnan(value):
                raise HalfseenError(
                    f"{self._place(i)}, but the decimal mark is {mark or '.'!r}. Correct the cell, "
                    "or give the mark as decimal (--decimal)."
                )
            if mark is None and "," in str(bare[i]):
                raise remedies.unclear_decimal(self._place(i))
        return values

    def _levels(self, seen: dict[int, Any]) -> Typed | str:
        groups = self._spellings(seen)
        labels = [self._label(group) for group in groups]
        counts = np.array([self.counts[group].sum() for group in groups])
        if len(labels) < 2:
            return Unusable.CONSTANT
        if declared := self.options.ordinal.get(self.name):
            order = self._declared_order(declared, groups)
            column = levels.column(self.name, "ordinal", [labels[i] for i in order], guessed=False)
        else:
            source = levels.Source(self.ordered, self.name in self.sheet.coded, self.categorical)
            chosen = levels.choose(self.name, labels, counts, source, self.options, self.found)
            if isinstance(chosen, str):
                return chosen
            order, column = chosen
        codes = {i: float(code) for code, level in enumerate(order) for i in groups[level]}
        return Typed(self._spread(codes), column)

    def _spellings(self, seen: dict[int, Any]) -> list[list[int]]:
        """The distinct cells, grouped by the level that they spell."""
        texts = {i: cell.tidy(value) for i, value in seen.items()}
        groups: dict[Any, list[int]] = {}
        for i, text in texts.items():
            groups.setdefault(self.key(text), []).append(i)
        variants = [sorted({texts[i] for i in group}) for group in groups.values()]
        if merged := [" = ".join(spelt) for spelt in variants if len(spelt) > 1]:
            self.found.guess("spelling", self.name, "; ".join(sorted(merged)[:3]))
        return list(groups.values())

    def _label(self, group: list[int]) -> Any:
        """The commonest spelling, as a value that JSON can hold."""
        value = self.distinct[min(group, key=lambda i: -self.counts[i])]
        if isinstance(value, int | float):
            return cell.plain(value) if isinstance(value, float) else value
        return cell.tidy(value)

    def _declared_order(self, declared: list[Any], groups: list[list[int]]) -> list[int]:
        rank = {self.key(level): i for i, level in enumerate(declared)}
        keys = [self.key(self.distinct[group[0]]) for group in groups]
        if len(rank) < len(declared):
            raise HalfseenError(f"The order given for {self.name!r} has a level twice. Remove one.")
        for key, group in zip(keys, groups, strict=True):
            if key not in rank:
                raise HalfseenError(
                    f"{self._place(group[0])}, which is not in its order ({listing(declared)}). "
                    "Add it to ordinal (--ordinal), or to na (--na) if it means missing."
                )
        return sorted(range(len(groups)), key=lambda level: rank[keys[level]])
