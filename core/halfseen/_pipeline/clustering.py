"""From an estimate to clusters of variables."""

from dataclasses import replace
from typing import cast

import numpy as np

from halfseen._base.context import Context, serial_blas
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import canonical, places
from halfseen._base.notes import Note
from halfseen._data.estimate import Estimate
from halfseen._inference.cluster_scores import Scorer
from halfseen._inference.loadings import Loadings
from halfseen._inference.scales.broad import broad_assignment
from halfseen._inference.whitening import Whitened
from halfseen._kinds.clustering import Clustering, ClusterInput, run_clustering, run_stability
from halfseen._kinds.dissimilarity import Dissimilarity, run_dissimilarity
from halfseen._kinds.mds import MDS, run_mds
from halfseen._pipeline import covariates
from halfseen._pipeline.plan import Plan
from halfseen._pipeline.support import as_seen_by, require_nominal_support
from halfseen._registry import method
from halfseen._results.partition import Partition

_DRAWS = 100  # at most, for stability


def cluster(estimate: Estimate, plan: Plan, context: Context, described: bool = True) -> Partition:
    """Unless `described`, only the clusters themselves are wanted, at both levels."""
    estimate = estimate.select(
        [name for name in estimate.names if name not in estimate.design.lagged]
    )
    ordered, chosen = _ordered(estimate), cast(Clustering, plan.clustering or method("clustering"))
    found = _clusters(ordered, replace(plan, clustering=chosen), context)
    loadings = Loadings(ordered, _numbered(found.assignment))
    wide = broad_assignment(loadings) if plan.choices.k is None else None

    def whole(partition: Partition, loadings: Loadings) -> Partition:
        partition = replace(partition, assignment=loadings.assignment)
        return _in_order_of(
            _described(partition, loadings, chosen) if described else partition, estimate
        )

    broad = (
        None
        if wide is None
        else whole(Partition(ordered.names, wide), Loadings(ordered, _numbered(wide)))
    )
    return replace(whole(found, loadings), broad=broad)


def _clusters(estimate: Estimate, plan: Plan, context: Context) -> Partition:
    """A preset is a published method, which knows nothing of covariates."""
    assert plan.clustering is not None
    k, p = plan.choices.k, len(estimate.names)
    require_nominal_support(estimate.nominal, plan.clustering, plan.dissimilarity, plan.mds)
    if k is not None and k > p:
        raise HalfseenError(f"k cannot be {k}: there are only {p} variables. Give a smaller k.")
    items = None if plan.choices.preset else covariates.items(estimate)
    apart = np.zeros(p, bool) if items is None or items.sum() < (k or 0) else ~items
    given = ClusterInput(as_seen_by(estimate, plan.clustering), k)
    if plan.dissimilarity is None and plan.mds is None:
        given = replace(given, estimate=_unrelated(given.estimate, apart))
    else:
        sources, apart = _sources(estimate, plan.dissimilarity), apart & (k is None)
        if plan.dissimilarity is not None:
            given = replace(given, dissimilarities=sources.mean(axis=0))
        if plan.mds is not None:
            given = replace(given, embedding=run_mds(plan.mds, sources, context.child("mds")))
    found = run_clustering(plan.clustering, given, context.child("clustering"))
    found = replace(found, embedding=given.embedding)
    if not plan.choices.preset:
        assignment = _numbered(found.assignment * ~apart)
        apart |= covariates.strangers(estimate, assignment, Loadings(estimate, assignment).loadings)
    if not (names := tuple(np.array(estimate.names, object)[apart])):
        return found
    note = Note("covariates", f"In no cluster, being no items: {listing(names)}.", names, "info")
    notes = [other for other in found.notes if not other.variables or {*other.variables} - {*names}]
    return replace(found, assignment=found.assignment * ~apart, notes=(*notes, note))


def _unrelated(estimate: Estimate, apart: np.ndarray) -> Estimate:
    """With the variables in that mask related to no other."""
    if not apart.any():
        return estimate
    owners = estimate.blocks.owners
    kept = np.outer(~apart[owners], ~apart[owners]) | (owners == owners[:, None])
    draws = None if estimate.draws is None else estimate.draws * kept
    return replace(estimate, correlations=estimate.correlations * kept, draws=draws)


def _described(found: Partition, loadings: Loadings, clustering: Clustering) -> Partition:
    estimate = loadings.estimate
    stability = run_stability(clustering, estimate, loadings.assignment)
    if stability is None:
        stability = cast(Clustering, method("clustering")).stability(estimate, loadings.assignment)
    scores = None if estimate.table is None else Scorer(loadings)(estimate.table)
    return replace(found, variables=loadings.variables(stability), scores=scores)


def default_map(estimate: Estimate) -> np.ndarray:
    """The variables' coordinates under the default dissimilarity and MDS."""
    ordered = _ordered(replace(estimate, draws=None, table=None))
    with serial_blas():
        found = run_mds(cast(MDS, method("mds")), _sources(ordered, None), Context(quiet=False))
    return found.coordinates[places(estimate.names, ordered.names)]


def _ordered(estimate: Estimate) -> Estimate:
    """The variables in canonical order, with no more posterior draws than stability needs."""
    if estimate.draws is not None and estimate.draws_kind != "imputation":
        estimate = replace(estimate, draws=estimate.draws[:: -(-len(estimate.draws) // _DRAWS)])
    return estimate.select(canonical(estimate.names))


def _sources(estimate: Estimate, dissimilarity: Dissimilarity | None) -> np.ndarray:
    """One matrix of dissimilarities, or one for each imputation."""
    imputed = estimate.draws if estimate.draws_kind == "imputation" else None
    matrices = estimate.correlations[None] if imputed is None else imputed
    chosen = cast(Dissimilarity, method("dissimilarity", dissimilarity))
    each = (Whitened(matrix, estimate.blocks).associations() for matrix in matrices)
    return np.array([run_dissimilarity(chosen, associations) for associations in each])


def _numbered(given: np.ndarray) -> np.ndarray:
    """Clusters numbered from 1 by falling size, and among equals by their first names."""
    labels, first, back, sizes = np.unique_all(given)
    ranks = np.lexsort((first, -sizes, labels > 0)).argsort()
    return (ranks + (labels[0] > 0))[back]


def _in_order_of(found: Partition, estimate: Estimate) -> Partition:
    keep = places(estimate.names, found.names)
    linkage, embedding, variables = found.linkage, found.embedding, found.variables
    if linkage is not None:
        nodes = np.r_[keep.argsort(), len(keep) : 2 * len(keep)]
        linkage = np.c_[nodes[linkage[:, :2].astype(int)], linkage[:, 2:]]
    if embedding is not None:
        embedding = replace(embedding, coordinates=embedding.coordinates[keep], disparities=None)
    return replace(
        found,
        names=estimate.names,
        assignment=found.assignment[keep],
        linkage=linkage,
        variables=None if variables is None else variables.take(keep).reset_index(drop=True),
        embedding=embedding,
        estimate=estimate,
    )
