"""For each conformance check, a faulty method that it must catch."""

import itertools
import threading
from dataclasses import replace

import numpy as np
from pydantic import Field, PrivateAttr, field_validator

import halfseen as hs
import halfseen_builtins
from halfseen import plugin
from halfseen.graphs import ARROW, TAIL
from halfseen.testing import checks_for

BUILT_IN = halfseen_builtins.halfseen_methods()


def spoiled(kind, name, function, spoil, **class_values):
    """A built-in whose `function` is `spoil(the original, *its arguments)`."""
    base = type(hs.method(kind, name))

    def call(self, *arguments):
        return spoil(getattr(base(), function), *arguments)

    return type(base)("Faulty", (base,), {"__module__": __name__, function: call, **class_values})


def after(kind, name, function, change):
    return spoiled(kind, name, function, lambda right, *arguments: change(right(*arguments)))


def estimator(change):
    return after("estimator", "pearson", "estimate", change)


def imputer(change):
    def each(found):
        return replace(found, completed=tuple(change(found.completed[0])))

    return after("imputer", "mean", "impute", each)


def answering(kind, change):
    return after(kind, None, "bind", lambda ask: lambda queries: change(ask(queries), queries))


def score(change):
    def spoil(right):
        return lambda v, parents: change(right(v, parents), v, parents)

    return after("score", "bic", "bind", spoil)


def search(change):
    return after("search", "pc", "search", change)


def ignoring(field):
    def spoil(right, given, context):
        known = replace(given.constraints, **{field: np.zeros((7, 7), dtype=bool)})
        return right(replace(given, constraints=known), context)

    return spoiled("search", "pc", "search", spoil)


def clustering(spoil):
    return spoiled("clustering", "hierarchical", "cluster", spoil)


def simulator(spoil):
    return spoiled("simulator", "causal", "simulate", spoil)


def dissimilarity(spoil):
    return spoiled("dissimilarity", None, "measure", lambda right, r: spoil(r))


def mds(spoil):
    return spoiled("mds", "classical", "embed", spoil)


class Distance(plugin.Dissimilarity):
    """One minus r."""

    name = "distance"

    def measure(self, correlations):
        return 1 - correlations


class Undescribed(Distance):
    """Its option has no description."""

    power: int = 1


class Drifting(Distance):
    """Its option changes each time it is read."""

    power: int = Field(1, description="A power", validate_default=True)

    @field_validator("power")
    @classmethod
    def double(cls, value):
        return 2 * value


class Locked(Distance):
    """It holds something that cannot travel."""

    _lock: object = PrivateAttr(default_factory=threading.Lock)


def in_place(correlations):
    correlations -= 1
    return -correlations


def one_arrow(graph):
    marks = np.zeros_like(graph.marks)
    marks[0, 1], marks[1, 0] = ARROW, TAIL
    return replace(graph, marks=marks)


def per_column(right, table, context):
    return right(
        replace(table, columns=tuple(replace(c, kind="ordinal") for c in table.columns)), context
    )


COUNTER = itertools.count()
FAULTS = {
    "is_described": Undescribed,
    "returns_what_its_kind_must": dissimilarity(lambda r: None),
    "options_round_trip": Drifting,
    "pickles": Locked,
    "repeats_for_a_seed": dissimilarity(lambda r: (1 - r) * next(COUNTER)),
    "ignores_the_number_of_jobs": simulator(lambda right, c: right(c.child(c.jobs))),
    "leaves_its_input_untouched": dissimilarity(in_place),
    "takes_nominal_variables": spoiled(
        "estimator", "pearson", "estimate", per_column, takes_nominal=True
    ),
    "recovers_normal_correlations": estimator(lambda e: replace(e, correlations=e.correlations**2)),
    "claims_no_more_rows_than_it_has": estimator(lambda e: replace(e, sizes=0 * e.sizes + e.n)),
    "marks_a_pair_never_seen_together": estimator(lambda e: replace(e, untestable=e.sizes < 0)),
    "imputations_differ": imputer(lambda values: [values, values]),
    "takes_a_table_without_gaps": imputer(lambda values: [values + 1]),
    "is_symmetric": answering("ess", lambda sizes, queries: sizes - queries[:, 0]),
    "is_batch_invariant": answering("test", lambda p, _: np.minimum(p * len(p), 1)),
    "is_calibrated_under_the_null": answering("test", lambda p, _: p**2),
    "detects_dependence": answering("test", lambda p, _: np.ones_like(p)),
    "works_from_a_matrix_or_refuses": spoiled(
        "test", None, "bind", lambda right, e, table, ess: table.n and right(e, table, ess)
    ),
    "prefers_the_true_parents": score(lambda value, v, parents: value - 50 * len(parents)),
    "scores_equivalent_graphs_alike": score(lambda value, v, parents: value + v * len(parents)),
    "answers_alike_in_any_order": score(lambda value, *_: value + next(COUNTER)),
    "scores_a_matrix_or_refuses": spoiled(
        "score", "bic", "bind", lambda right, given, c: given.estimate.table.n and right(given, c)
    ),
    "gives_a_valid_graph": search(one_arrow),
    "finds_a_simple_graph": search(lambda graph: replace(graph, marks=graph.marks.T)),
    "obeys_banned_directions": ignoring("banned"),
    "keeps_required_edges": ignoring("required"),
    "leaves_absent_pairs_apart": ignoring("absent"),
    "puts_correlated_variables_closer": dissimilarity(lambda r: r),
    "recovers_points_in_a_plane": mds(lambda right, s, c: right(s[:, ::-1, ::-1], c)),
    "takes_several_sources_and_gaps": mds(lambda right, s, c: right(np.nan_to_num(s, nan=9), c)),
    "finds_planted_groups": clustering(lambda right, given, c: right(replace(given, k=2), c)),
    "obeys_k": clustering(lambda right, given, c: right(replace(given, k=3), c)),
    "chooses_k_or_refuses": clustering(
        lambda right, given, c: right(replace(given, k=+given.k), c)
    ),
    "gives_a_truth_that_fits_its_table": simulator(
        lambda right, c: replace(right(c), dag=np.ones((20, 20), dtype=bool))
    ),
    "varies_with_the_seed": simulator(lambda right, c: right(plugin.Context(0))),
    "takes_text_and_gaps": spoiled("missingness", None, "mask", lambda _, data, c: data > 1),
    "matches_variables_by_name": spoiled(
        "metric", "shd", "score", lambda _, found, truth: (found.pdag != truth.dag).sum()
    ),
}
BROKEN_PROMISES = {
    "gives_a_valid_estimate": estimator(lambda e: replace(e, sizes=2 * e.sizes)),
    "fills_every_gap": imputer(lambda values: [np.where(values > 2, np.nan, values)]),
    "keeps_observed_cells": imputer(lambda values: [values.round(6)]),
    "gives_sizes_within_bounds": answering("ess", lambda sizes, _: 3 * sizes),
    "gives_p_values": answering("test", lambda p, _: p - 0.5),
    "gives_scores": score(lambda *_: np.nan),
    "gives_valid_dissimilarities": dissimilarity(lambda r: 2 - r),
    "gives_a_valid_embedding": mds(lambda right, *a: replace(right(*a), stress=np.nan)),
    "gives_a_valid_partition": clustering(
        lambda right, *a: replace(right(*a), assignment=np.ones(3, dtype=int))
    ),
    "gives_a_boolean_mask": after("missingness", "mcar", "mask", lambda mask: 1 * mask),
    "gives_a_number": after("metric", "shd", "score", str),
}


CRASHES = {
    "pickles": TypeError,
    "works_from_a_matrix_or_refuses": AttributeError,
    "scores_a_matrix_or_refuses": AttributeError,
    "chooses_k_or_refuses": TypeError,
    "takes_text_and_gaps": TypeError,
}


def checks_in(module):
    return [name for name in FAULTS if hasattr(module, name)]


def check_named(name, method):
    (check,) = (check for check in checks_for(method) if check.name == name)
    return check
