"""From a table of items to the estimate of their constructs, which a search then works on."""

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError
from halfseen._base.names import canonical
from halfseen._data import scales as scaling
from halfseen._data.estimate import Estimate
from halfseen._data.knowledge import Knowledge
from halfseen._data.scales import Items, Scale
from halfseen._data.table import Table
from halfseen._inference.scales import constructs, factor
from halfseen._inference.scales.reliability import clusters_as_scales
from halfseen._inference.scales.scores import scored
from halfseen._inference.scales.splitting import parted
from halfseen._pipeline import clustering, covariates, estimating
from halfseen._pipeline.levels import acting_estimate
from halfseen._pipeline.plan import Choices, Plan
from halfseen._results.partition import Partition

_RELIABLE = 0.5  # the omega that makes a cluster a scale
_DISTINCT = 0.03  # the least eigenvalue of constructs that can be told apart
_IN_SCALES = 2 / 3  # of a questionnaire's variables


def estimate_of(
    source: Table | Estimate, plan: Plan, context: Context
) -> tuple[Estimate, pd.DataFrame | None]:
    """And the rows' scores, if the rows are at hand."""
    asked = plan.choices.scales
    latent, table = (source, source.table) if isinstance(source, Estimate) else (None, source)
    if asked == "auto" and table is not None:
        latent = latent or estimating.estimate(table, plan, context)
    given: Items = asked if isinstance(asked, dict) else {}
    if latent is not None and not given:
        given = automatic(clustering.cluster(latent, plan, context, described=False))
    items = latent
    if table is not None and (latent is None or "estimator" in latent.made_by):
        scaling.check(given, table.names, table.nominal, table.left_out, table.design)
        several = {name: members for name, members in given.items() if len(members) > 1}
        own = plan if latent is None else plan.like(latent)
        items = acting_estimate(table, own, context, latent, _roughly_scored(table, several))
    assert items is not None
    ordered = items.select(canonical(items.names))
    found = constructs.of_constructs(ordered, given, context.child("scales").rng())
    found = found.select(scaling.nodes(items.names, given))
    return found, None if table is None else _scores(table, found.scales)


def nodes_of(table: Table, given: Items, choices: Choices) -> Table:
    """The table that the knowledge and the effect speak of. They may name no item."""
    scaling.check(given, table.names, table.nominal, table.left_out, table.design)
    asked = choices.effect.named if choices.effect else ()
    scaling.refuse_items([*sorted(choices.knowledge.mentioned()), *asked], given)
    return _roughly_scored(table, given)


def _roughly_scored(table: Table, given: Items) -> Table:
    """Without the estimate, by the items' plain correlations."""
    frame = pd.DataFrame(table.values, columns=table.names)
    scales = []
    for name, items in ((name, canonical(items)) for name, items in given.items()):
        matrix = np.nan_to_num(frame[items].corr().to_numpy())
        np.fill_diagonal(matrix, 1)
        scales.append(Scale(name, tuple(items), tuple(factor.loadings(matrix)), 1))
    return scored(table, scales)


def _scores(table: Table, scales: tuple[Scale, ...]) -> pd.DataFrame:
    nodes = scored(table, scales).select([scale.name for scale in scales])
    return pd.DataFrame(
        nodes.values, None if table.frame is None else table.frame.index, nodes.names
    )


def automatic(partition: Partition) -> Items:
    """The reliable clusters: the narrow ones, unless their constructs cannot be told apart."""
    found = _reliable(partition, split=True)
    if not found:
        raise HalfseenError(
            "No scales were found: no cluster of variables is reliable enough to be one. Give them "
            "as a dict, or leave out scales."
        )
    broad, estimate = partition.broad, partition.estimate
    if broad and estimate and constructs.least_variance(estimate, found) < _DISTINCT:
        return _reliable(broad) or found
    return found


def _reliable(partition: Partition, split: bool = False) -> Items:
    estimate, assignment = partition.estimate, partition.assignment
    assert estimate is not None
    scales = clusters_as_scales(
        estimate, parted(estimate, assignment) if split else assignment
    ).values()
    return {scale.name: scale.items for scale in scales if scale.omega >= _RELIABLE}


def is_questionnaire(partition: Partition) -> bool:
    """Whether most variables are answers in a shared format, and in two reliable scales or more."""
    if partition.estimate is None or covariates.items(partition.estimate) is None:
        return False
    sizes = [len(items) for items in _reliable(partition).values() if len(items) > 2]
    return len(sizes) > 1 and sum(sizes) >= _IN_SCALES * len(partition.names)


def lifted(known: Knowledge, scales: Items) -> Knowledge:
    """What knowledge of items says of their scales: it places a scale where it places all its
    items."""
    own = scaling.owners(scales)

    def group(names: tuple[str, ...]) -> list[str]:
        whole = [name for name, items in scales.items() if {*items} <= {*names}]
        return [name for name in names if name not in own] + whole

    tiers = [tier for tier in map(group, known.tiers) if tier]
    lone = len(tiers) == 1 < len([tier for tier in known.tiers if tier])
    pairs = {
        kind: [pair for pair in getattr(known, kind) if own.keys().isdisjoint(pair)]
        for kind in ("required", "forbidden", "nonadjacent")
    }
    exogenous = known.exogenous and group(known.exogenous)
    return Knowledge(
        exogenous=exogenous, outcomes=group(known.outcomes), tiers=[] if lone else tiers, **pairs
    )
