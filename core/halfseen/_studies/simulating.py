"""Simulating a table, and making gaps in any table."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.context import Context, serial_blas
from halfseen._base.errors import HalfseenError
from halfseen._kinds.method import Choice
from halfseen._kinds.missingness import run_missingness
from halfseen._kinds.simulator import Simulation, run_simulator
from halfseen._reading import Data, read_table
from halfseen._reading.orders import recognise
from halfseen._registry import method


def simulate(simulator: Choice = None, seed: int = 0, **options: object) -> Simulation:
    """Draw a table whose structure is known.

    Parameters
    ----------
    simulator : str, dict or method, optional
        Which kind of table to draw. `halfseen plugins simulator` lists them.
    seed : int, default 0
        The same seed gives the same table.
    **options
        The simulator's options.

    Returns
    -------
    Simulation
        The table as `data`, with the truth behind it.

    Examples
    --------
    >>> import halfseen as hs
    >>> made = hs.simulate("causal", p=5, n=100, seed=1)
    >>> made.data.shape, made.dag.shape
    ((100, 5), (5, 5))
    """
    chosen = _with_options("simulator", simulator, options)
    with serial_blas():
        return run_simulator(chosen, _context(seed))


def ampute(
    data: Data, missingness: Choice = None, seed: int = 0, **options: object
) -> pd.DataFrame | np.ndarray:
    """Make gaps in a copy of a table.

    Parameters
    ----------
    data : path, DataFrame, array or Table
        The table. It is not changed.
    missingness : str, dict or method, optional
        The mechanism. `halfseen plugins missingness` lists them.
    seed : int, default 0
        The same seed gives the same gaps.
    **options
        The mechanism's options.

    Returns
    -------
    DataFrame or ndarray
        An array if `data` is one, and otherwise a DataFrame.

    Examples
    --------
    >>> import halfseen as hs
    >>> whole = hs.simulate("causal", p=4, n=2000).complete
    >>> holed = hs.ampute(whole, "mcar", rate=0.3)
    >>> round(float(holed.isna().to_numpy().mean()), 1)
    0.3
    """
    chosen = _with_options("missingness", missingness, options)
    frame = _frame(data)
    if frame.empty:
        raise HalfseenError("The table has no cells to remove. Give one with rows and columns.")
    gaps = run_missingness(chosen, _with_levels(frame), _context(seed).child("missingness"))
    whole = frame.select_dtypes("integer")
    inexact = whole.columns[(whole.abs() > 2**53).any()]  # as the floats that a gap would force
    holed = frame.astype(dict.fromkeys(inexact, object)).mask(gaps)
    return holed.to_numpy() if isinstance(data, np.ndarray) else holed


def _frame(data: Any) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, np.ndarray) and data.ndim == 2:
        return pd.DataFrame(data).rename(columns=lambda j: f"x{j + 1}")
    return read_table(data, {}).frame


def _with_levels(frame: pd.DataFrame) -> pd.DataFrame:
    """Text as categoricals, in the order of its levels where the reader knows one."""
    coded = frame.copy(deep=False)
    for j, dtype in enumerate(frame.dtypes):
        if pd.api.types.is_string_dtype(dtype):
            codes, levels = pd.factorize(frame.iloc[:, j])
            order = recognise([str(level) for level in levels]) if len(levels) else None
            column = pd.Categorical.from_codes(codes, levels)
            coded.isetitem(j, column.reorder_categories(levels[order], True) if order else column)
    return coded


def _with_options(kind: str, choice: Any, options: Mapping[str, Any]) -> Any:
    if choice is None or isinstance(choice, str):
        choice = {"name": choice}
    if isinstance(choice, Mapping):
        return method(kind, {**choice, **options})
    chosen = method(kind, choice)
    return chosen.replace(**options) if options else chosen


def _context(seed: int) -> Context:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise HalfseenError(f"seed cannot be {seed!r}: give a whole number, 0 or more.")
    return Context(int(seed))
