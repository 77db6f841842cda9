"""A model's formula, read by formulaic, which loads only when it is needed.

formulaic runs a formula's factors as Python. So it is never shown a name or a quoted text: each
becomes a numbered stand-in, and all else must be a number, an operator or a listed function.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, unknown
from halfseen._inference.regression import quietly

_MATHS = ("abs", "cos", "exp", "log", "log10", "log1p", "log2", "sin", "sqrt")
_FUNCTIONS = (*_MATHS, "C", "I", "Treatment", "bs", "center", "cr", "poly", "scale")
_PLAIN = re.compile(r"[^\W\d][^-+*/^:~,<>=!`]*")  # names that need no backticks
_STAND_IN = re.compile(r"_(\d+)_")
_TOKENS = r"""
    `(?P<ticked>{every}|[^`]*)` | Q\(\s*(?P<mark>["'])(?P<quoted>{every}|.*?)(?P=mark)\s*\)
    | (?:np\.)?(?P<function>[A-Za-z]\w*)\( | (?P<bare>{plain})(?![\w.]|\s*=(?!=))
    | (?P<quote>["'])(?P<text>.*?)(?P=quote)
    | (?P<safe>\d+\.?\d*(?:e-?\d+)? | \.\d+ | [a-z_]+\s*=(?!=) | (?:True|False)\b |
    [-+*/^:~(),<>=!\s]) | (?P<other>[\w.]+|.)
"""


class ModelFormula:
    """`outcome` and `predictors` are the columns on each side. Frames hold them by those names."""

    def __init__(self, text: str, names: Sequence[str]) -> None:
        if not isinstance(text, str):
            raise HalfseenError(f'The formula must be text, such as "y ~ x * z", not {text!r}.')
        self.text, self._names = text, names
        self._shown: list[str] = []
        self._columns: dict[str, str] = {}
        self._context: dict[str, Any] = {name: getattr(np, name) for name in _MATHS}
        longest = sorted(names, key=len, reverse=True)
        every, plain = (
            "|".join(map(re.escape, some)) or "(?!)"
            for some in (longest, [name for name in longest if _PLAIN.fullmatch(name)])
        )
        tokens = re.compile(_TOKENS.format(every=every, plain=plain), re.VERBOSE | re.DOTALL)
        self._left, _, self._right = tokens.sub(self._token, text).partition("~")
        self.outcome, self.predictors = self.used(self._left), self.used(self._right)
        if not self.outcome or not self._right.strip() or "~" in self._right:
            raise HalfseenError(f'The formula {text!r} must look like "y ~ x + z".')
        self.simple = bool(_STAND_IN.fullmatch(self._left.strip()))

    def _token(self, match: re.Match[str]) -> str:
        if match["safe"] is not None:
            return match["safe"].replace("^", "**").replace("\n", " ")
        if (function := match["function"]) is not None:
            if (function := "C" if function == "factor" else function) not in _FUNCTIONS:
                raise unknown("function in the formula:", function, _FUNCTIONS)
            return f"{function}("
        if match["text"] is not None:
            self._context[key := self._stand_in(repr(match["text"]))] = match["text"]
            return key
        name = next(filter(None, match.group("ticked", "quoted", "bare", "other")), "")
        if name not in self._names:
            raise unknown("column in the formula:", name, self._names)
        self._columns[key := self._stand_in(name if name.isidentifier() else f"`{name}`")] = name
        return key

    def _stand_in(self, shown: str) -> str:
        self._shown += [shown] * (shown not in self._shown)
        return f"_{self._shown.index(shown)}_"

    def used(self, code: str) -> tuple[str, ...]:
        """The columns in a piece of the formula."""
        keys = dict.fromkeys(match[0] for match in _STAND_IN.finditer(code))
        return tuple(self._columns[key] for key in keys if key in self._columns)

    def shown(self, code: str) -> str:
        """With the user's names. What is in square brackets is a level, and theirs already."""
        return re.sub(
            rf"\[.*?\](?=:|$)|{_STAND_IN.pattern}",
            lambda match: match[0] if match[1] is None else self._shown[int(match[1])],
            code,
        )

    def response(self, frame: pd.DataFrame) -> np.ndarray:
        """Levels count from 0."""
        cells = frame[self.outcome[0]]
        if self.simple and isinstance(cells.dtype, pd.CategoricalDtype):
            if not cells.cat.ordered and len(cells.cat.categories) > 2:
                raise HalfseenError(
                    f"The outcome {self.outcome[0]!r} has levels in no order. Take one of them, as "
                    f"in I({self.shown(self._left).strip()} == {str(cells.cat.categories[0])!r})."
                )
            return cells.cat.codes.to_numpy(float)
        return self.matrix(self._spec(f"0 + I(1.0 * ({self._left}))", frame), frame)[:, 0]

    def spec(self, frame: pd.DataFrame) -> Any:
        """The predictors' coding, with the levels, centres and knots that `frame` gives."""
        return self._spec(self._right, frame)

    def _spec(self, code: str, frame: pd.DataFrame) -> Any:
        from formulaic import model_matrix

        with self._explained():
            options = {"context": self._context, "na_action": "ignore", "output": "numpy"}
            return model_matrix(code, self._renamed(frame), **options).model_spec

    def matrix(self, spec: Any, frame: pd.DataFrame) -> np.ndarray:
        with self._explained():
            return np.asarray(spec.get_model_matrix(self._renamed(frame), self._context), float)

    def _renamed(self, frame: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame({key: frame[name] for key, name in self._columns.items()})

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from formulaic.errors import FormulaicError

        try:
            with quietly():
                yield
        except (FormulaicError, SyntaxError, TypeError, ValueError) as error:
            why = self.shown(str(error).partition("\n")[0]).rstrip(".")
            raise HalfseenError(f"The formula {self.text!r} cannot be used: {why}.") from None
