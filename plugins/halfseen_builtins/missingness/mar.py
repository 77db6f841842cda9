"""Missing at random: a column's gaps depend on a driver, a column that gets none (Rubin, 1976).

With z the driver's standardised normal scores, the column loses the rows in which
strength * f(z) + logistic noise is highest, where f is -z, z, -|z| or |z|. That is a logistic
model for the chance of a gap, with the intercept that gives the wanted share.
"""

from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Context, HalfseenError, listing
from halfseen_builtins.engines.amputation import InColumns, positions, ranks
from halfseen_builtins.missingness.mcar import MCAR


class MAR(InColumns):
    """Gaps that depend on another, untouched column; by default in half of the columns."""

    name = "mar"
    citation = MCAR.citation

    drivers: tuple[str, ...] | None = Field(
        None, description="Each column's driver is picked from these; by default from all others"
    )
    where: Literal["low", "high", "middle", "tails"] = Field(
        "low", description="The driver's values at which gaps are most likely"
    )
    strength: float = Field(
        1.0, gt=0, le=1000, description="The log odds of a gap per standard deviation of the driver"
    )

    def mask(self, data: pd.DataFrame, context: Context) -> np.ndarray:
        rng, (n, p) = context.rng(), data.shape
        holed, drivers = self._roles(data, rng)
        count = round(n * self.share(len(holed), p))
        gaps = np.zeros((n, p), dtype=bool)
        for j in holed:
            pull = self._pull(data.iloc[:, rng.choice(drivers)])
            gaps[np.argsort(-self.strength * pull - rng.logistic(size=n))[:count], j] = True
        return gaps

    def _roles(self, data: pd.DataFrame, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the columns that get gaps, and of those that may drive them."""
        every, named = np.arange(data.shape[1]), positions(data, self.drivers or ())
        holed = self.holed(data, np.setdiff1d(every, named), rng)
        if self.columns is None and not self.drivers:
            holed = np.sort(rng.choice(holed, len(holed) // 2, replace=False))
        if len(both := np.intersect1d(holed, named)):
            raise HalfseenError(
                f"{listing(data.columns[both])} cannot both get gaps and drive them: that is not "
                "MAR. Take it out of `columns` or `drivers`."
            )
        others = named if self.drivers else np.setdiff1d(every, holed)
        drivers = others[[data.iloc[:, j].nunique() > 1 for j in others]]
        if not len(drivers):
            raise HalfseenError(
                "MAR gaps need a column that varies and gets none, to drive them. Choose fewer "
                "`columns` or other `drivers`, or use 'mcar'."
            )
        return holed, drivers

    def _pull(self, driver: pd.Series) -> np.ndarray:
        from scipy.special import ndtri

        z = ndtri(ranks(driver) / (driver.count() + 1))
        z = (z - z.mean()) / z.std()
        return {"low": -z, "high": z, "middle": -np.abs(z), "tails": np.abs(z)}[self.where]
