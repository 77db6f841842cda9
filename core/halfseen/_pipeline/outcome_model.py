"""The outcome's model under one adjustment set: its checks, and its pooled contrasts."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import Note
from halfseen._data.question import Question
from halfseen._data.table import Table
from halfseen._inference import sensitivity
from halfseen._inference.regressors import Regressors, comparisons, level_names, nearest
from halfseen._inference.responses import responses
from halfseen._inference.rubin import pool
from halfseen._inference.sampling import Sampling
from halfseen._inference.standardisation import Contrast, contrasts
from halfseen._reading.vocabulary import suggests

_APART, _EXPLAINED = 0.2, 0.8  # shares of the rows, and of the cause's variance
_FEW = 10  # rows in a group


class OutcomeModel:
    """It takes completed arrays that are laid out like `table.values`."""

    def __init__(self, table: Table, question: Question, adjust: Sequence[str]) -> None:
        self.question, self.adjust = question, tuple(adjust)
        self._y, *self._xs = map(table.names.index, (question.outcome, question.cause, *adjust))
        self._columns = [table.columns[j] for j in self._xs]
        answers, *seen = (v[~np.isnan(v)] for v in table.values.T[[self._y, *self._xs]])
        cause = self._columns[0]
        self._levels = None if cause.kind == "continuous" else np.unique(seen[0])
        controls = [str(level) for level in cause.levels if suggests(str(level), "control")]
        self.comparisons = comparisons(cause, seen[0], question.reference, controls)
        design = table.design
        self.sampling = Sampling(design, [question.outcome, question.cause, *adjust])
        ended = design.rows.events.get(question.outcome) if design.rows else None
        self.responses = responses(
            table.columns[self._y], answers, question.counts, ended is not None
        )
        information = self._information(table, answers, len(seen[0]), ended)
        self.regressors = Regressors(self._columns, seen, information, ended is None)
        both = table.values[:, [self._xs[0], self._y]]
        both = both if ended is None else np.c_[both[:, 0], ended]
        self._pairs = both[~np.isnan(both).any(axis=1)]
        self._refuse_what_the_rows_cannot_tell()

    def _information(
        self, table: Table, answers: np.ndarray, causes: int, ended: np.ndarray | None
    ) -> int:
        """How many rows or events there are to spend on curves and interactions."""
        main, rows, design = self.responses[0], min(len(answers), causes), table.design
        if self.sampling.dynamic:  # instruments are too weak for more than straight lines
            return 0
        if design.nested and not self.sampling.within:
            return design.groups
        if self.sampling.weights is not None:
            rows = int(rows * self.sampling.weights.mean())
        if main.family == "gaussian":
            return rows
        events = (main.of(answers) > 0 if ended is None else ended).mean()
        return int(rows * min(events, 1 - events * (main.family == "binomial")))

    def _refuse_what_the_rows_cannot_tell(self) -> None:
        cause, outcome, (x, y) = self.question.cause, self.question.outcome, self._pairs.T
        alike = not y.any() if self.responses[0].family == "cox" else not len(y) or np.ptp(y) == 0
        if len(x) < self.regressors.width + 3 or np.ptp(x) == 0 or alike:
            raise HalfseenError(
                f"The {len(x)} rows with both {cause!r} and {outcome!r} are too few or alike for "
                f"a model with {self.regressors.width} terms. Adjust for less, or merge levels."
            )
        main = self.responses[0]
        for level, name in self._named_levels():
            answers = np.unique(main.of(y[x == level]))
            if len(answers) == 0:
                raise HalfseenError(
                    f"No row with {cause!r} = {name} has a value of {outcome!r}. Merge that level "
                    "with another, or remove its rows."
                )
            if len(self.responses) == len(answers) == 1 and (main.counted or answers[0] == 0):
                raise HalfseenError(
                    f"Perfect separation: every row with {cause!r} = {name} has the same "
                    f"{outcome!r}{', a censored one' * (main.family == 'cox')}, so the model has "
                    "no finite fit. Merge that level with another, "
                    "or report the counts."
                )

    def _named_levels(self) -> Iterator[tuple[float, str]]:
        if self._levels is not None:
            yield from zip(self._levels, level_names(self._columns[0], self._levels), strict=True)

    def doubts(self, values: np.ndarray) -> Iterator[Note]:
        """From one completed table. Raises where no effect can be had."""
        cause, outcome = self.question.cause, self.question.outcome
        x, adjusted = values[:, self._xs[0]], self.regressors.adjusted(values[:, self._xs])
        main = self.responses[0]
        if main.counted and len(self.responses) == 1:
            matrix = self.regressors.matrix(x, adjusted)
            if sensitivity.separates(main.of(values[:, self._y]), matrix):
                raise HalfseenError(
                    f"Perfect separation: {outcome!r} follows without error from "
                    f"{listing([cause, *self.adjust])}, so the model has no finite fit. Check "
                    "whether one of them was computed from it, or adjust for less."
                )
        if small := [n for v, n in self._named_levels() if (self._pairs[:, 0] == v).sum() < _FEW]:
            message = f"Intervals are unsafe for {cause!r} = {listing(small)}: under {_FEW} rows."
            yield Note("small-groups", message, (cause,))
        if self.adjust:
            yield from self._overlap(x, adjusted[0])

    def _overlap(self, x: np.ndarray, adjusted: np.ndarray) -> Iterator[Note]:
        cause, names = self.question.cause, listing(self.adjust)
        if self._levels is None:
            share = sensitivity.explained(x, adjusted)
            poor, how = (
                share > _EXPLAINED,
                f"{names} explain {share:.0%} of the variance of {cause!r}",
            )
        else:
            groups = nearest(self._levels, x)
            share, worst = sensitivity.without_counterpart(groups, adjusted, self.comparisons)
            poor = share > _APART
            how = (
                f"for {worst.label}, {share:.0%} of the rows have almost no like in the other group"
            )
        if share > 1 - 1e-8:
            raise HalfseenError(
                f"Perfect separation: the cause {cause!r} follows from {names}, so no rows overlap "
                "and its own effect cannot be told from theirs. Adjust for less."
            )
        if poor:
            message = f"The groups hardly overlap: {how}. The effect rests on extrapolation."
            yield Note("poor-overlap", message, (cause,))

    def fit(self, values: np.ndarray) -> list[Contrast]:
        given = values[:, self._xs], values[:, self._y], self.regressors
        return list(contrasts(*given, self.comparisons, self.responses, self.sampling))

    def pooled(self, fits: Sequence[list[Contrast]]) -> pd.DataFrame:
        """A row for each contrast that every table gives, with ratios as logarithms."""
        values, variances = np.array([[(c.value, c.variance) for c in f] for f in fits]).T
        kept, df = np.isfinite(values + variances).all(axis=1), max(fits[0][0].freedom, 1)
        if not kept[0]:
            raise HalfseenError(
                f"The model of {self.question.outcome!r} has no finite fit. Adjust for less."
            )
        values, variances = values[kept].T, variances[kept].T
        if len(fits) > 1:
            table = pool(values, variances, df=df)
        else:
            se, reach = np.sqrt(variances[0]), stdtrit(df, 0.975) * np.sqrt(variances[0])
            limits = {"lower": values[0] - reach, "upper": values[0] + reach}
            table = pd.DataFrame(
                {"estimate": values[0], "se": se, **limits, "missing_information": 0.0}
            )
        rows = [contrast for contrast, keep in zip(fits[0], kept, strict=True) if keep]
        return table.assign(contrast=[*map(self._label, rows)], scale=[c.scale for c in rows])

    def _label(self, contrast: Contrast) -> str:
        event = contrast.response.event if len(self.responses) > 1 else ""
        return contrast.comparison.label + f": {self.question.outcome} {event}" * bool(event)
