"""Text levels drawn from a discrete Bayesian network, with gaps completely at random."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field, FilePath, TypeAdapter, ValidationError

from halfseen.plugin import Context, HalfseenError, Simulation, Simulator
from halfseen_builtins.engines.linear_sem import numbered

_RANDOM_NODES = 8
_COLOURS = ["red", "green", "blue", "grey"]  # levels with no order


class _Node(BaseModel):
    """`table` has an axis for each parent, and a last one with the chances of the levels."""

    name: str
    levels: list[str] = Field(min_length=2)
    parents: list[str]
    table: list[Any]


class Categorical(Simulator):
    """Categories from a Bayesian network, which need have no order and no continuum behind them."""

    name = "categorical"
    gap_options = ("rate",)

    network: FilePath | None = Field(
        None,
        description="A JSON list of nodes, parents first, each with name, levels, parents and "
        f"table; by default a random network of {_RANDOM_NODES} variables",
    )
    n: int = Field(2000, ge=1, description="Rows")
    rate: float = Field(0.1, ge=0, le=0.5, description="A column loses a share from U(0, 2 rate)")

    def simulate(self, context: Context) -> Simulation:
        rng = context.rng()
        nodes = _random_network(rng) if self.network is None else _read_network(self.network)
        p, at = len(nodes), {node.name: j for j, node in enumerate(nodes)}
        codes, dag, columns = np.zeros((self.n, p), int), np.zeros((p, p), bool), {}
        for j, node in enumerate(nodes):
            parents = [at[name] for name in node.parents]
            dag[parents, j] = True
            chances = np.array(node.table, dtype=float)[tuple(codes[:, parents].T)]
            codes[:, j] = (rng.random((self.n, 1)) > chances.cumsum(-1)[..., :-1]).sum(axis=1)
            columns[node.name] = np.array(node.levels)[codes[:, j]]
        complete = pd.DataFrame(columns)
        gaps = rng.random(codes.shape) < rng.uniform(0, 2 * self.rate, p)
        return Simulation(complete.mask(gaps), dag, complete=complete)


def _random_network(rng: np.random.Generator) -> list[_Node]:
    """Nodes of 2 to 4 levels with 1 or 2 parents, whose names do not tell the causal order.

    A tenth of each distribution is uniform, so that no level is impossible.
    """
    nodes: list[_Node] = []
    for name in rng.permutation(numbered(_RANDOM_NODES)).tolist():
        parents = [nodes[i] for i in rng.permutation(len(nodes))[: rng.integers(1, 3)]]
        k = int(rng.integers(2, len(_COLOURS) + 1))
        table = 0.1 / k + 0.9 * rng.dirichlet(np.full(k, 0.7), [len(n.levels) for n in parents])
        names = [parent.name for parent in parents]
        nodes.append(_Node(name=name, levels=_COLOURS[:k], parents=names, table=table.tolist()))
    return nodes


def _read_network(path: Path) -> list[_Node]:
    try:
        nodes = TypeAdapter(list[_Node]).validate_json(path.read_bytes())
    except OSError as error:
        raise HalfseenError(f"Cannot read the network {path}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = [f"node {at + 1}" if isinstance(at, int) else at for at in first["loc"][:2]]
        raise HalfseenError(
            f"The network {path} must be a JSON list of nodes, each with name, levels, parents "
            f"and table. {': '.join([*place, first['msg']])}."
        ) from None
    if len(nodes) < 2:
        raise HalfseenError(f"The network {path} needs at least 2 nodes.")
    sizes: dict[str, int] = {}
    for node in nodes:
        if fault := _fault(node, sizes):
            raise HalfseenError(f"In the network {path}, node {node.name!r} {fault}.")
        sizes[node.name] = len(node.levels)
    return nodes


def _fault(node: _Node, earlier: dict[str, int]) -> str | None:
    """What is wrong with a node, given how many levels each earlier one has."""
    if node.name in earlier:
        return "is listed twice"
    if any(len(set(names)) < len(names) for names in (node.levels, node.parents)):
        return "repeats a level or a parent"
    if late := [name for name in node.parents if name not in earlier]:
        return f"has the parent {late[0]!r}, which must be listed before it"
    shape = (*(earlier[name] for name in node.parents), len(node.levels))
    try:
        table = np.array(node.table, dtype=float)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.shape != shape:
        return (
            f"needs a table of numbers of shape {shape}: an axis for each parent, then its levels"
        )
    if not ((table >= 0).all() and np.allclose(table.sum(axis=-1), 1, atol=0.01)):
        return "needs probabilities that sum to 1 over its levels"
    return None
