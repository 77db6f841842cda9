"""From an estimate to clusters of variables."""

from dataclasses import replace

import numpy as np

from halfseen._clusters.nodes import Nodes
from halfseen._clusters.scores import Scorer
from halfseen._clusters.structure import Structure
from halfseen._context import Context, serial_blas
from halfseen._errors import HalfseenError
from halfseen._methods import ClusterInput, Dissimilarity
from halfseen._pipeline.order import canonical
from halfseen._pipeline.plan import Plan, require_nominal_support
from halfseen._registry import method
from halfseen._results.estimate import Estimate
from halfseen._results.partition import Partition

_DRAWS = 100  # at most, for stability


def cluster(estimate: Estimate, plan: Plan, context: Context) -> Partition:
    methods, k, p = plan.methods, plan.choices.k, len(estimate.names)
    for kind in ("clustering", "dissimilarity", "mds"):
        if kind in methods:
            require_nominal_support(methods[kind], estimate.nominal)
    if k is not None and k > p:
        raise HalfseenError(f"k cannot be {k}: there are only {p} variables. Give a smaller k.")
    ordered = _ordered(estimate)
    given = ClusterInput(ordered, k)
    if "dissimilarity" in methods or "mds" in methods:
        sources = _sources(ordered, methods.get("dissimilarity") or method("dissimilarity"))
        if "dissimilarity" in methods:
            given = replace(given, dissimilarities=sources.mean(axis=0))
        if "mds" in methods:
            given = replace(given, embedding=methods["mds"].embed(sources, context.child("mds")))
    found: Partition = methods["clustering"].cluster(given, context.child("clustering"))
    structure = Structure(ordered, _numbered(found, ordered.names))
    found = replace(
        found,
        assignment=structure.assignment,
        variables=structure.variables(ordered.draws),
        scores=None if ordered.table is None else Scorer(structure)(ordered.table),
        embedding=given.embedding,
    )
    return _in_order_of(found, estimate)


def default_map(estimate: Estimate) -> np.ndarray:
    """The variables' coordinates under the default dissimilarity and MDS."""
    ordered = _ordered(replace(estimate, draws=None, table=None))
    with serial_blas():
        sources = _sources(ordered, method("dissimilarity"))
        points: np.ndarray = method("mds").embed(sources, Context(quiet=False)).coordinates
    return points[_places(estimate.names, ordered.names)]


def scorer(estimate: Estimate, assignment: np.ndarray) -> Scorer:
    """The scorer that `cluster` used for this result."""
    ordered = _ordered(replace(estimate, draws=None))
    return Scorer(Structure(ordered, assignment[_places(ordered.names, estimate.names)]))


def _ordered(estimate: Estimate) -> Estimate:
    """The variables in canonical order, with no more posterior draws than stability needs."""
    if estimate.draws is not None and estimate.draws_kind != "imputation":
        estimate = replace(estimate, draws=estimate.draws[:: -(-len(estimate.draws) // _DRAWS)])
    return estimate.select(canonical(estimate.names))


def _sources(estimate: Estimate, dissimilarity: Dissimilarity) -> np.ndarray:
    """One matrix of dissimilarities, or one for each imputation."""
    imputed = estimate.draws if estimate.draws_kind == "imputation" else None
    matrices = estimate.correlations[None] if imputed is None else imputed
    return np.array(
        [dissimilarity.measure(Nodes(m, estimate.starts).associations()) for m in matrices]
    )


def _numbered(found: Partition, names: tuple[str, ...]) -> np.ndarray:
    """Clusters numbered from 1 by falling size, and among equals by their first names."""
    given = np.asarray(found.assignment)
    valid = given.shape == (len(names),) and given.dtype.kind in "iu" and given.min() >= 0
    if tuple(found.names) != names or not valid:
        raise HalfseenError(
            "The clustering must return the estimate's names in their order, each with a whole "
            "number: its cluster from 1, or 0 for none."
        )
    labels, first, back, sizes = np.unique(
        given, return_index=True, return_inverse=True, return_counts=True
    )
    ranks = np.lexsort((first, -sizes, labels > 0)).argsort()
    return (ranks + (labels[0] > 0))[back]


def _places(names: tuple[str, ...], among: tuple[str, ...]) -> np.ndarray:
    number = {name: j for j, name in enumerate(among)}
    return np.array([number[name] for name in names])


def _in_order_of(found: Partition, estimate: Estimate) -> Partition:
    keep = _places(estimate.names, found.names)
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
