"""Everything that one run found, with what it takes to run it again."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from halfseen._base.door import Displayable, save_result
from halfseen._base.notes import Note
from halfseen._data.estimate import Estimate
from halfseen._data.profile import Profile
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition


@dataclass(frozen=True, eq=False, repr=False)
class Result(Displayable):
    """What `analyze`, `run` and `load` return. A part that the job did not make is None.

    `record` is the content of run.json: `format`, `pipeline` (every resolved option), `input`
    (the hash), `versions` and `citations` (by kind).
    """

    record: dict[str, Any]
    profile: Profile | None = None
    estimate: Estimate | None = None
    graph: Graph | None = None
    partition: Partition | None = None
    imputation: Imputation | None = None

    @property
    def notes(self) -> tuple[Note, ...]:
        """Every guess and doubt of the run."""
        parts = (self.profile, self.imputation, self.estimate, self.graph, self.partition)
        return tuple(dict.fromkeys(n for part in parts if part is not None for n in part.notes))

    def save(self, folder: str | PathLike[str]) -> Path:
        """Write the tables, report.html and run.json. A failure leaves an earlier result whole."""
        return save_result(self, Path(folder))
