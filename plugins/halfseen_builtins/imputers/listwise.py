"""Listwise deletion: keep the rows that have no gap (Little and Rubin, 2002)."""

import numpy as np

from halfseen.plugin import Context, HalfseenError, Imputation, Imputer, Note, Table, listing

_FEWEST_ROWS = 4  # below this, not even one correlation can be tested


class Listwise(Imputer):
    """Listwise deletion, which keeps only the complete rows."""

    name = "listwise"
    citation = (
        "Little, R. J. A. and Rubin, D. B. (2002). Statistical Analysis with Missing Data, "
        "2nd edition. Wiley."
    )
    takes_nominal = True

    def impute(self, table: Table, context: Context) -> Imputation:
        gaps = np.isnan(table.values)
        rows = np.flatnonzero(~gaps.any(axis=1))
        if len(rows) < _FEWEST_ROWS or np.ptp(table.values[rows], axis=0).astype(bool).sum() < 2:
            counts = gaps.sum(axis=0)
            worst = [table.names[j] for j in np.argsort(-counts, kind="stable")[:5] if counts[j]]
            raise HalfseenError(
                f"Listwise deletion leaves {len(rows)} of {table.n} rows, too few to show any "
                f"relation. Use another imputer, or drop columns with many gaps: {listing(worst)}."
            )
        message = (
            f"Listwise deletion kept {len(rows):,} of {table.n:,} rows. They are a biased sample "
            "unless the gaps fall completely at random."
        )
        notes = (Note("rows-deleted", message),) if len(rows) < table.n else ()
        return Imputation(table, (table.values[rows],), rows, {"rows_kept": len(rows)}, notes)
