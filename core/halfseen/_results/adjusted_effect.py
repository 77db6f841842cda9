"""An effect in the table's own units."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from halfseen._base.door import Displayable
from halfseen._base.errors import HalfseenError
from halfseen._base.notes import Note
from halfseen._results.effect import Effect

if TYPE_CHECKING:
    from halfseen._results.result import Result


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AdjustedEffect(Displayable, Effect):
    """By how much a cause moves an outcome, in its own units, as `effect` returns it.

    Print it for a plain account, or `plot` it.

    Attributes
    ----------
    contrasts : DataFrame
        A row for each `contrast` and `scale`, with its `estimate` and the 95% interval from `lower`
        to `upper`. The main one is first.
    adjustment : tuple of str
        The variables that they are adjusted for.
    reason : str
        Why those.
    cause, outcome : str
        The two variables.
    table : DataFrame
        The main contrast under each `adjustment` that plausible graphs call for, as `effect`,
        `lower` and `upper`, with the `share` of those graphs. The first is that of `contrasts`.
    hidden : tuple of (str, str)
        The edges on the way that a hidden common cause explains better than an arrow.
    identified : bool
        Whether the plausible graphs call for one adjustment, and no such edge is on the way.
    measure : str
        What the main contrast is a difference in, or a ratio of.
    model : str
        The regression, in words.
    errors : str
        The kind of its standard errors, such as "cluster-robust".
    n : int
        The rows that the effect is averaged over.
    imputations : int
        The completed tables that were pooled, or 0.
    e_values : (float, float) or None
        For a risk, rate or hazard ratio and its interval: the risk ratio that a hidden confounder
        would need with both cause and outcome to explain it away.
    robustness : float
        The share of the residual variance of both that it would have to explain.
    shift : dict
        The departure from missing at random that the gaps were filled under.
    tipping : DataFrame or None
        With `tipping=True`, the further shifts that would overturn the main contrast, as in
        `Imputation.tipping_point`.
    notes : tuple of Note
        What was guessed or is in doubt about the effect.
    result : Result or None
        The whole run with its graph, where `effect` made this.

    Examples
    --------
    >>> import numpy as np, pandas as pd
    >>> import halfseen as hs
    >>> age, chance, noise = np.random.default_rng(0).normal(size=(3, 4000))
    >>> drug = age + chance > 0
    >>> data = pd.DataFrame({"age": age, "drug": drug, "mmHg": 4 * age - 6 * drug + noise})
    >>> effect = hs.effect(data, "drug", "mmHg")
    >>> effect.adjustment, round(effect.contrasts["estimate"][0])
    (('age',), -6)
    """

    contrasts: pd.DataFrame
    reason: str
    measure: str
    model: str
    n: int
    imputations: int
    e_values: tuple[float, float] | None
    robustness: float
    errors: str = "sandwich"
    shift: dict[str, float] = field(default_factory=dict)
    tipping: pd.DataFrame | None = None
    notes: tuple[Note, ...] = ()
    result: "Result | None" = None

    @property
    def adjustment(self) -> tuple[str, ...]:
        """The variables that the contrasts are adjusted for."""
        return tuple(self.table["adjustment"][0])

    def save(self, folder: str | PathLike[str]) -> Path:
        """Write the whole run: effect.csv, the graph, report.html and run.json.

        Parameters
        ----------
        folder : path
            An earlier result in it is replaced.

        Returns
        -------
        Path
            The folder, which `load` opens.
        """
        if self.result is None:
            raise HalfseenError("This effect is part of a Result. Save that.")
        return self.result.save(folder)
