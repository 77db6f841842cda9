"""What to adjust for, by the DAGs that a graph leaves plausible.

In one DAG the most efficient valid set is the parents of the outcome and of the mediators, less
the cause's descendants (Henckel, Perković and Maathuis, 2022). A variable that some DAGs want and
others take as affected by the cause is doubtful. A DAG keeps such a one only if it confounds there,
since precision is not worth the risk of a mediator. DAGs that keep the same ones share a set.

A search misses weak edges, which still confound. So a set also takes the earlier variables that go
with both the cause and the outcome, given the rest. One that hardly predicts the cause costs next
to no precision, so it needs less evidence, and none on the outcome if it is clear on the cause.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, cycle, islice, repeat

import numpy as np
from scipy.special import chdtrc

from halfseen._base.names import places
from halfseen._inference.adjustment import reaching
from halfseen._inference.edges import by_name, equivalence_class, name_order
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.uncertainty import SURE
from halfseen.graphs import apart_pairs, cheapest_extension, d_separation, unshielded
from halfseen.linalg import square
from halfseen.partial import partial_correlations

_DAGS, _OF_BEST = 96, 32
_FEW, _RARE, _SOME = 0.04, 0.1, 0.25  # shares of the DAGs
_MOST_SETS = 5
_STRICT, _LENIENT = 0.02, 0.3  # p-values
_CHEAP = 0.025  # a share of the cause's variance


@dataclass(frozen=True)
class AdjustmentSet:
    """`share` is that of the plausible DAGs which call for it. Its `weak` members are there for
    their correlations, not for an edge."""

    members: tuple[int, ...]
    share: float
    weak: tuple[int, ...] = ()


class Roles:
    """The part that each variable plays between x and y, in those plausible DAGs in which y does
    not cause x. Each mask has a row for each DAG; `kept` is their share of all."""

    def __init__(self, graph: MarkedGraph, x: int, y: int, rng: np.random.Generator) -> None:
        assert graph.estimate is not None
        self.graph, self.x, self.y = graph, x, y
        self._estimate, design = graph.estimate.level_of([x, y])[0], graph.design
        self._level = np.isin(graph.names, self._estimate.names)
        later = graph.constraints.banned[:, x] & ~graph.constraints.banned[x]
        self._usable = ~np.isin(graph.names, graph.estimate.subgroup_only) & ~later
        self._usable &= self._level & ~np.isin(graph.names, [*design.censored])
        if graph.names[y] in design.constant and design.time is None:  # these have no mean
            self._usable &= design.of_groups(graph.names) | ~np.isin(
                graph.names, self._estimate.nominal
            )
        self._usable[[x, y]] = False
        own, self._order = equivalence_class(graph, "effect"), name_order(graph)
        others = cycle([own] if graph.uncertainty is None else graph.uncertainty.pdags())
        pdags = chain(repeat(own, _OF_BEST), islice(others, _DAGS - _OF_BEST))
        drawn = (self._extended(pdag, rng) for pdag in pdags)
        self.dags = [dag for dag in drawn if dag is not None]
        self.kept, shape = len(self.dags) / _DAGS, (len(self.dags), len(own))
        self.causing, self.affected, self.mediating, self.wanted = np.zeros((4, *shape), bool)
        for k, dag in enumerate(self.dags):
            self.causing[k], self.affected[k] = reaching(dag, [x]), reaching(dag.T, [x, y])
            self.mediating[k] = self.affected[k] & reaching(dag, [y])
            on_the_way = self.mediating[k] & (np.arange(len(dag)) != x)
            self.wanted[k] = dag[:, on_the_way].any(axis=1) & ~self.affected[k]
        for mask in (self.affected, self.mediating):
            mask[:, [x, y]] = False

    def _extended(self, pdag: np.ndarray, rng: np.random.Generator) -> np.ndarray | None:
        """A random DAG of the class with x before y, if there is one."""
        graph, x, y = self.graph, self.x, self.y
        if pdag[y, x] > pdag[x, y]:
            return None
        order = rng.permutation(self._order)
        pdag = pdag & np.outer(self._level, self._level)
        found = square(pdag & ~np.outer(graph.exogenous, graph.exogenous), order)
        triples = unshielded(found | found.T, apart_pairs(found, square(graph.unknown, order)))
        back = order.argsort()
        found[back[x], back[y]], found[back[y], back[x]] = True, False
        dag = cheapest_extension(found, triples, np.ones(len(triples)))
        if dag is None:
            return None
        dag = square(dag, back)
        dag[x, y] = pdag[x, y]
        return dag

    @cached_property
    def doubtful(self) -> np.ndarray:
        """The variables that some DAGs adjust for, and others take as affected by the cause."""
        found: np.ndarray = (self.wanted.mean(0) >= _RARE) & (self.affected.mean(0) >= _FEW)
        return found & self._usable

    def sets(self) -> list[AdjustmentSet]:
        """The main one has each doubtful variable that more DAGs need than take as affected. The
        commonest others follow."""
        patterns = [self._confounding(k) for k in range(len(self.dags))]
        needed, counts = Counter(v for kept in patterns for v in kept), Counter(patterns)
        doubtful = by_name(self.graph, self.doubtful)
        bars = np.maximum(self.affected.sum(axis=0), _SOME * len(patterns))
        main = tuple(v for v in doubtful if needed[v] > bars[v])
        found: dict[tuple[int, ...], AdjustmentSet] = {}
        for kept in dict.fromkeys([main, *(kept for kept, _ in counts.most_common())]):
            if len(found) == _MOST_SETS or sum(each.share for each in found.values()) > 1 - _RARE:
                break
            members, weak = self._completed(kept)
            same = found.get(members, AdjustmentSet(members, 0, weak))
            found[members] = replace(same, share=same.share + counts[kept] / len(patterns))
        return [*found.values()]

    def _confounding(self, k: int) -> tuple[int, ...]:
        """The doubtful variables that DAG k cannot do without."""
        asked = by_name(self.graph, self.wanted[k] & self.doubtful)
        if not asked:
            return ()
        given = np.flatnonzero(self.wanted[k] & self._usable & ~self.doubtful)
        apart = d_separation(self.dags[k])(np.array([[v, self.x, *given] for v in asked]))
        return tuple(v for v, needless in zip(asked, apart, strict=True) if not needless)

    def _completed(self, kept: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The set with these doubtful variables, and its weak members."""
        graph, safe = self.graph, self._usable & (self.affected.mean(axis=0) < _FEW)
        chosen = safe & (self.wanted.mean(axis=0) >= _SOME)
        chosen[list(kept)] = True
        earlier = (self.causing.mean(axis=0) > 0.5) | (safe & graph.constraints.banned[self.x])
        earlier &= self._usable & (self.affected.mean(axis=0) < _SOME)
        weak = np.zeros_like(chosen)
        while left := by_name(graph, earlier & ~chosen):
            given = by_name(graph, chosen)
            with_y = self._relations(left, self.y, [self.x, *given])[1]
            share, with_x = self._relations(left, self.x, given)
            with_both = np.maximum(with_y, with_x)
            lenient = np.minimum(with_x / _STRICT, with_both / _LENIENT)
            ranks = np.where(share < _CHEAP, lenient, with_both / _STRICT)
            if ranks.min() > 1:
                break
            chosen[left[ranks.argmin()]] = weak[left[ranks.argmin()]] = True
        return tuple(by_name(graph, chosen)), tuple(by_name(graph, weak))

    def _relations(self, others: list[int], v: int, given: list[int]) -> tuple[np.ndarray, ...]:
        """The share of v's variance that each of the others adds, and its p-value."""
        estimate = self._estimate
        names = np.array(self.graph.names, object)
        queries = np.array([places(names[[u, v, *given]], estimate.names) for u in others])
        (us, vs), widths = queries.T[:2], estimate.blocks.widths
        shares = partial_correlations(estimate.unshrunk, estimate.starts, queries) ** 2
        return shares, chdtrc(widths[us] * widths[vs], estimate.sizes[us, vs] * shares)

    def looks_randomised(self, members: tuple[int, ...]) -> bool:
        """Whether nothing causes x in the graph, and the members together do not predict it."""
        if not members or self.causing.sum(axis=1).mean() > 1 + _SOME:
            return False
        chances = [self._relations([v], self.x, [*members[:k]])[1] for k, v in enumerate(members)]
        return bool(
            chdtrc(2 * len(members), -2 * np.log(np.maximum(chances, 1e-300)).sum()) > _STRICT
        )

    def unplaced(self, members: tuple[int, ...]) -> list[int]:
        """The neighbours of cause or outcome that only the data keep out of a set: for all that
        the knowledge says, they may have come first."""
        near = (self.graph.marks[[self.x, self.y]] != 0).any(axis=0) & self._usable
        near &= ~self.graph.constraints.banned[:, self.x] & (self.affected.mean(axis=0) >= _FEW)
        return [v for v in by_name(self.graph, near) if v not in members]

    def harmful(self, given: list[int]) -> list[int]:
        """Those of a user's set that the cause surely affects."""
        return [v for v in given if self.affected[:, v].mean() >= SURE]

    def leaves_open(self, given: list[int]) -> bool:
        """Whether a path that enters the cause from behind surely stays open."""
        behind = (dag & (np.arange(len(dag)) != self.x)[:, None] for dag in self.dags)
        closed = [d_separation(dag)(np.array([[self.x, self.y, *given]])) for dag in behind]
        return bool(1 - np.mean(closed) >= SURE)
