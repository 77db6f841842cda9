"""Everything that one run found, with what it takes to run it again."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from halfseen._base.door import Displayable, save_result
from halfseen._base.notes import Note
from halfseen._data.estimate import Estimate
from halfseen._data.profile import Profile
from halfseen._results.adjusted_effect import AdjustedEffect
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition


@dataclass(frozen=True, eq=False, repr=False)
class Result(Displayable):
    """What `analyze`, `run` and `load` return. A part that the job did not make is None.

    Attributes
    ----------
    record : dict
        The content of run.json: `format`, `pipeline` (every resolved option), `input` (the hash),
        `versions`, and `descriptions` and `citations` by kind.
    profile : Profile or None
        The table's columns and gaps, without its rows.
    estimate : Estimate or None
        The latent correlations.
    graph : Graph or None
        The causal graph.
    partition : Partition or None
        The clusters of variables.
    imputation : Imputation or None
        The completed tables, from the job "impute".
    effect : AdjustedEffect or None
        The effect, if one was asked for.
    constructs : Graph or None
        Where `analyze` finds the table to be a questionnaire and was given no `scales`, the graph
        among its scales.
    notes : tuple of Note
        What was guessed, left out or is in doubt.

    Examples
    --------
    >>> import halfseen as hs
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> result = hs.analyze(data, seed=7)
    >>> len(result.graph.names), result.imputation, result.record["pipeline"]["seed"]
    (4, None, 7)
    """

    record: dict[str, Any]
    profile: Profile | None = None
    estimate: Estimate | None = None
    graph: Graph | None = None
    partition: Partition | None = None
    imputation: Imputation | None = None
    effect: AdjustedEffect | None = None
    constructs: Graph | None = None

    @property
    def notes(self) -> tuple[Note, ...]:
        """Every guess and doubt of the run."""
        acting = self.graph.estimate if self.graph else None
        parts = (self.profile, self.imputation, self.estimate, acting, self.graph, self.partition)
        notes = [note for part in (*parts, self.effect) if part is not None for note in part.notes]
        if self.constructs and self.constructs.estimate:  # its other doubts are the items' graph's
            own = {*self.constructs.scales}
            notes += [
                n
                for n in self.constructs.estimate.notes
                if own & {*n.variables} or n.code == "constructs-alike"
            ]
        if acting and self.estimate and acting is not self.estimate:  # two fits share most doubts
            again = {note.code for note in acting.notes}
            notes = [
                n
                for n in notes
                if n in acting.notes or n not in self.estimate.notes or n.code not in again
            ]
        return tuple(dict.fromkeys(notes))

    def save(self, folder: str | PathLike[str]) -> Path:
        """Write the tables, report.html and run.json.

        Parameters
        ----------
        folder : path
            An earlier result in it is replaced. If saving fails, that result stays whole.

        Returns
        -------
        Path
            The folder, which `load` opens.

        Examples
        --------
        >>> import tempfile
        >>> import halfseen as hs
        >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
        >>> folder = tempfile.TemporaryDirectory()
        >>> result = hs.analyze(data)
        >>> path = result.save(folder.name)
        >>> (path / "report.html").exists()
        True
        >>> folder.cleanup()
        """
        return save_result(self, Path(folder))
