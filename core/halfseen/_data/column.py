"""One variable of a table: its name, its kind and its levels."""

from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["continuous", "ordinal", "binary", "nominal"]


@dataclass(frozen=True)
class Column:
    """One variable of the model.

    With `levels`, the column's values are the codes 0, 1, ... of those labels, all of which
    occur; a nominal column always has them. Without, its values are the user's own numbers.
    `gate` names the column that decides who was asked, if only a subgroup was.
    """

    name: str
    kind: Kind
    levels: tuple[Any, ...] = ()
    guessed: bool = True
    gate: str | None = None
    acts: Literal["level", "latent"] | None = None
    """For a binary or ordinal column, whether its level or a continuum behind it acts on others.
    None leaves that to the data."""

    @property
    def recorded(self) -> bool:
        """Whether the level itself acts, as that of a nominal variable always does."""
        return self.kind == "nominal" or self.acts == "level"

    @property
    def undecided(self) -> bool:
        """Whether the data are to say if the level acts."""
        return self.kind in ("binary", "ordinal") and self.acts is None

    @property
    def width(self) -> int:
        """How many columns of a correlation matrix the variable owns."""
        return len(self.levels) - 1 if self.kind == "nominal" else 1

    @property
    def labels(self) -> tuple[str, ...]:
        """The names of those columns."""
        if self.kind != "nominal":
            return (self.name,)
        return tuple(f"{self.name}={level}" for level in self.levels[1:])
