"""Missing completely at random: P(cell is missing | data) = rate (Rubin, 1976)."""

from typing import Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from halfseen.plugin import Context
from halfseen_builtins.engines.amputation import InColumns


class MCAR(InColumns):
    """Each cell goes missing by chance alone; by default in every column."""

    name = "mcar"
    citation = "Rubin, D. B. (1976). Inference and missing data. Biometrika 63, 581-592."

    uneven: bool = Field(False, description="Draw each column's share from U(0, 2 rate)")

    @model_validator(mode="after")
    def _shares_stay_below_one(self) -> Self:
        if self.uneven and (self.rate > 0.5 or self.of == "table"):
            raise ValueError("`uneven` takes a rate of at most 0.5, as a share of the columns")
        return self

    def mask(self, data: pd.DataFrame, context: Context) -> np.ndarray:
        rng, (n, p) = context.rng(), data.shape
        holed = self.holed(data, np.arange(p), rng)
        spread = rng.uniform(0, 2, len(holed)) if self.uneven else 1
        gaps = np.zeros((n, p), dtype=bool)
        gaps[:, holed] = rng.random((n, len(holed))) < self.share(len(holed), p) * spread
        return gaps
