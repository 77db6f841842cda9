"""x"""

import numpy as np

from halfseen.plugin import Table

_MOST_LEVELS = 100


def discrete(table: Table) -> list[int]:
    """The variables whose levels could make a table."""
    return [
        j
        for j, column in enumerate(table.columns)
        if column.kind != "continuous"
        and column.acts != "latent"
        and len(column.levels or np.unique(table.values[:, j])) <= _MOST_LEVELS
    ]


def categories(table: Table) -> list[int]:
    return [j for j, column in enumerate(table.columns) if column.kind == "nominal"]
