"""What the researcher knows before looking at the data."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from pydantic import ConfigDict, Field, field_validator

from halfseen._base.errors import HalfseenError, listing, unknown
from halfseen._base.options import Options
from halfseen._data.design import Design
from halfseen.graphs import Constraints

Pairs = tuple[tuple[str, str], ...]


class Knowledge(Options):
    """Background knowledge, by variable name."""

    model_config = ConfigDict(title="the knowledge", coerce_numbers_to_str=True)

    exogenous: tuple[str, ...] | None = Field(
        None, description="Variables that no other causes; by default guessed from the names"
    )
    outcomes: tuple[str, ...] = Field((), description="Variables that cause only each other")
    tiers: tuple[tuple[str, ...], ...] = Field((), description="No tier causes an earlier one")
    required: Pairs = Field((), description="Edges (cause, effect) that are there")
    forbidden: Pairs = Field((), description="Directions (cause, effect) that are not")
    nonadjacent: Pairs = Field((), description="Pairs that no edge joins")

    @field_validator("exogenous", "outcomes", mode="before")
    @classmethod
    def _one(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @field_validator("tiers", "required", "forbidden", "nonadjacent", mode="before")
    @classmethod
    def _nested(cls, given: Any) -> Any:
        if isinstance(given, list | tuple) and any(isinstance(item, str) for item in given):
            raise ValueError('give a list of lists of names, such as [["age", "bmi"]]')
        return given

    def constraints(self, names: Sequence[str], left_out: Iterable[str] = ()) -> Constraints:
        """Check the knowledge against `names` and itself, and turn it into matrices.

        Variables in `left_out` were in the data but are not in the model. They may be mentioned,
        except in a required edge.
        """
        number = {name: i for i, name in enumerate(names)}
        self._check_names(number, set(left_out))
        result = Constraints.none(len(names))
        for matrix, pairs in (
            (result.required, self.required),
            (result.banned, self.forbidden),
            (result.banned, [pair[::-1] for pair in self.required]),
            (result.absent, [*self.nonadjacent, *(pair[::-1] for pair in self.nonadjacent)]),
        ):
            for a, b in pairs:
                if a in number and b in number:
                    matrix[number[a], number[b]] = True
        earlier: list[int] = []
        for tier in self.tiers:
            members = [number[name] for name in tier if name in number]
            result.banned[np.ix_(members, earlier)] = True
            earlier += members
        first, last = (
            np.array([name in group for name in names], bool)
            for group in ({*(self.exogenous or ())}, {*self.outcomes})
        )
        result.banned[:] |= np.outer(~first, first) | np.outer(last, ~last)
        if self.required:
            self._check_required(names, result)
        return result

    def of_nodes(self, design: Design) -> "Knowledge":
        """What it says of a column of events it says of their censored time, unless it speaks of
        that too."""
        named = self.mentioned()
        nodes = {name: design.node(name) for name in named if design.node(name) not in named}

        def renamed(given: Any) -> Any:
            if isinstance(given, str):
                return nodes.get(given, given)
            return given and [*map(renamed, given)]

        return self.replace(**{key: renamed(value) for key, value in self}) if nodes else self

    def mentioned(self) -> set[str]:
        """Every name that it holds."""
        pairs = self.required + self.forbidden + self.nonadjacent
        return set().union(self.exogenous or (), self.outcomes, *self.tiers, *pairs)

    def _check_names(self, number: dict[str, int], left_out: set[str]) -> None:
        pairs = self.required + self.forbidden + self.nonadjacent
        for name in sorted(self.mentioned()):
            if name not in number and name not in left_out:
                raise unknown("variable in the knowledge:", name, number)
        for name in left_out.intersection(name for pair in self.required for name in pair):
            raise HalfseenError(
                f"A required edge names {name!r}, which is left out of the model. "
                "Put it back with `keep`, or remove the edge."
            )
        for a in (a for a, b in pairs if a == b):
            raise HalfseenError(f"The knowledge pairs {a!r} with itself. Name two variables.")
        tiered = [name for tier in self.tiers for name in set(tier)]
        for name in (name for name in tiered if tiered.count(name) > 1):
            raise HalfseenError(f"{name!r} is in two tiers. Keep it in one.")
        self._check_roles()

    def _check_roles(self) -> None:
        first, last = {*(self.exogenous or ())}, {*self.outcomes}
        for name in sorted(first & last):
            raise HalfseenError(f"{name!r} is both exogenous and an outcome. Keep one of the two.")
        for a, b in (pair for pair in self.required if pair[1] in first):
            raise HalfseenError(
                f"The edge {a!r} -> {b!r} is required, but {b!r} is exogenous. Remove one of them."
            )
        for earlier, later in combinations(self.tiers, 2):
            for a, b in product(earlier, later):
                if (b in first and a not in first) or (a in last and b not in last):
                    role = f"{b!r} is exogenous" if b in first else f"{a!r} is an outcome"
                    raise HalfseenError(
                        f"The tiers put {a!r} before {b!r}, but {role}. Change one of the two."
                    )

    def _check_required(self, names: Sequence[str], found: Constraints) -> None:
        import networkx as nx

        order = nx.DiGraph(self.required)
        for t, tier in enumerate(self.tiers):  # node t stands between tier t and the next
            order.add_edges_from([(name, t) for name in tier] + [(t - 1, name) for name in tier])
            order.add_edge(t - 1, t)
        if not nx.is_directed_acyclic_graph(order):
            cycle = [a for a, _ in nx.find_cycle(order) if isinstance(a, str)]
            raise HalfseenError(
                f"The required edges and tiers form a cycle through {listing(cycle)}. "
                "Remove a required edge or change the tiers."
            )
        for i, j in np.argwhere(found.required & (found.banned | found.absent)):
            raise HalfseenError(
                f"The edge {names[i]!r} -> {names[j]!r} is both required and ruled out. "
                "Remove one of the two."
            )
