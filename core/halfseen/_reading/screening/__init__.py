"""Faults that lie between columns: copies, exact dependencies, and gaps by design.

Each screen looks for suspects in a fixed sample of rows and confirms them on all rows. The screens
see the variables in the order of their names, so no decision depends on the column order.
"""

from dataclasses import replace

from halfseen._data.column import Column
from halfseen._reading.columns import Columns
from halfseen._reading.findings import Findings
from halfseen._reading.options import ReadOptions
from halfseen._reading.screening.copies import screen_copies
from halfseen._reading.screening.dependencies import screen_dependencies
from halfseen._reading.screening.gaps import find_gates, note_never_together
from halfseen._reading.screening.variables import Variables


def screen(columns: Columns, options: ReadOptions, found: Findings) -> dict[int, Column]:
    """The columns that remain, with their gates."""
    variables = Variables.of(columns, options)
    for leave_out in (screen_copies, screen_dependencies):
        leave_out(variables, found)
        variables = variables.without(found.left_out)
    note_never_together(variables, found)
    gates = find_gates(variables, found)
    return {
        j: replace(column, gate=gates[column.name]) if column.name in gates else column
        for j, column in columns.usable.items()
        if column.name not in found.left_out
    }
