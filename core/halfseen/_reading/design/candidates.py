"""What a guess of the design works on, and how it is told to the user."""

from collections.abc import Collection, Iterator

from halfseen._data.column import Column
from halfseen._reading import remedies
from halfseen._reading.columns import Columns
from halfseen._reading.design.parts import Parts
from halfseen._reading.vocabulary import Hint, suggests


class Candidates:
    """The columns that the user has said nothing of, and that are not yet in the design."""

    def __init__(self, parts: Parts, typed: Columns, variables: Collection[str]) -> None:
        self.parts, self.found, self.frame = parts, parts.found, parts.sheet.frame
        self.values, self._usable, self.asked_about = typed.values, typed.usable, variables
        options = parts.options
        self._settled = {*options.drop, *options.keep, *options.nominal, *options.latent}

    def free(self, name: str) -> bool:
        taken = (*self.parts.names.values(), *self.parts.censored, *self.parts.censored.values())
        return name not in self._settled and name not in taken and name not in self.asked_about

    def named(self, *hints: Hint) -> Iterator[str]:
        """The free columns whose names suggest one of these, in the order of the names."""
        fitting = (name for name in self.frame if any(suggests(name, hint) for hint in hints))
        return filter(self.free, sorted(fitting))

    @property
    def variables(self) -> dict[int, Column]:
        """By its row of `values`, each column that is still a variable."""
        return {j: c for j, c in self._usable.items() if c.name not in self.found.left_out}

    def take(self, role: str, name: str, why: str) -> None:
        self.parts.give(role, name)
        self.found.problems.pop(name, None)
        self.tell(f"Taken as the {role}: {name!r}, {why}.", name)

    def tell(self, what: str, *names: str) -> None:
        keep = (
            f"{remedies.for_column('keep', names[-1])} makes it a variable, and " if names else ""
        )
        message = (
            f"{what} To overrule that, {keep}independent=True (--independent) guesses nothing."
        )
        self.found.note("design", message, names, "guess")

    def ask(self, doubt: str, remedy: str, *names: str) -> None:
        message = f"{doubt} If so, give {remedy}; if not, independent=True (--independent)."
        self.found.note("design-unclear", message, names)
