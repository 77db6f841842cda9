"""The job `impute`: the imputer's tables, shifted, blanked and with the columns that follow.

A column that was left out as a copy of another, or as a sum or product of others, is filled from
them, so that they still agree. Other left-out columns pass through unchanged.
"""

from collections.abc import Container, Iterator
from dataclasses import replace

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import Note
from halfseen._data.table import Table
from halfseen._inference.completion.followers import Followers
from halfseen._inference.completion.subgroups import blank, subgroups
from halfseen._inference.models.fitting import Analysis
from halfseen._inference.models.terms import Terms
from halfseen._pipeline.estimating import complete
from halfseen._pipeline.plan import Plan
from halfseen._reading import examine
from halfseen._results.imputation import Imputation, PooledModel


def impute(table: Table, plan: Plan, context: Context) -> Imputation:
    followers, choices = Followers(_with_followers(table)), plan.choices
    modelled = followers.modelled
    terms = () if choices.model is None else tuple(Terms(followers, choices.model))
    found = complete(replace(modelled, terms=terms), plan, context)
    questions = [*subgroups(modelled)] if found.rows is None and choices.subgroups != "fill" else []
    completed = tuple(
        followers.completed(blank(values, questions), found.rows) for values in found.completed
    )
    found = replace(found, table=followers.table, completed=completed)
    blanked = tuple(modelled.names[each.question] for each in questions)
    found = replace(found, notes=(*found.notes, *_notes(found, followers, blanked)))
    return found if choices.model is None else _analysed(found, plan)


def _analysed(found: Imputation, plan: Plan) -> Imputation:
    """A model that cannot be fitted must not cost the tables."""
    model, family, term = plan.choices.model, plan.choices.family, plan.choices.tipping
    assert model is not None
    try:
        analysis = Analysis(found.table, model, family, found.completed, found.rows)
        fits, about = analysis.fits(found.completed), (analysis.family, analysis.errors, analysis.n)
        pooled = PooledModel(model, *about, fits.pooled(), fits.tests(analysis.terms))
        found = replace(found, model=pooled)
        if isinstance(term, str):
            pooled = replace(pooled, term=term, tipping=found.tipping_point(term))
            found = replace(found, model=pooled)
    except HalfseenError as error:
        found = replace(found, notes=(*found.notes, Note("model-failed", str(error))))
    return found


def _followers(table: Table, typed: Container[str]) -> list[str]:
    """The left-out columns, among the `typed`, that can be computed; each after its parts."""
    needs = {name: formula.parts for name, formula in reversed(table.formulas.items())}
    needs |= {copy: (source,) for copy, source in table.copies.items()}
    known = list(table.names)
    for name, parts in needs.items():
        if name in typed and name not in known and set(parts).issubset(known):
            known.append(name)
    return known[len(table.names) :]


def _with_followers(table: Table) -> Table:
    """The table with its copies and derived columns as the last ones."""
    followers = _followers(table, table.left_out)
    if not followers or table.frame is None:
        return table
    names = [*followers, table.names[0]]  # a table needs two columns
    declared = {
        option: {name: given[name] for name in ("*", *names) if name in given}
        for option in ("na", "valid", "ordinal")
        if (given := table.source.get(option))
    }
    typed = examine(table.frame[names], keep=names, independent=True, **declared)[0]
    typed = typed.select(_followers(table, typed.names))
    frame = table.frame.copy(deep=False)
    for name in typed.names:
        frame[name] = typed.frame[name].array  # type: ignore[index]
    return replace(
        table,
        values=np.c_[table.values, typed.values],
        columns=table.columns + typed.columns,
        frame=frame,
        left_out={name: why for name, why in table.left_out.items() if name not in typed.names},
    )


def _notes(found: Imputation, followers: Followers, blanked: tuple[str, ...]) -> Iterator[Note]:
    table, at = found.table, found.table.names.index
    filled = [name for name in followers.names if np.isnan(table.values[:, at(name)]).any()]
    if copies := tuple(name for name in filled if name in table.copies):
        message = f"{listing(copies)}: filled from the modelled column that each is a copy of."
        yield Note("copy-filled", message, copies, "guess")
    if derived := tuple(name for name in filled if name in table.formulas):
        message = f"{listing(derived)}: computed from the completed parts, each by its formula."
        yield Note("formula-filled", message, derived, "guess")
    whole = [name for name in filled if not {*blanked} & {*followers.parts([name])}]
    if undefined := tuple(
        n for n in whole if any(np.isnan(v[:, at(n)]).any() for v in found.completed)
    ):
        message = f"Gaps stay where the formula has no value, as for x / 0: {listing(undefined)}."
        yield Note("formula-undefined", message, undefined)
    cells = {} if table.frame is None else table.frame
    if holed := tuple(n for n in table.left_out if n in cells and cells[n].isna().any()):
        message = (
            f"Outside the model, so their gaps stay: {listing(holed)}. Compute a derived column "
            "again from each completed table."
        )
        yield Note("left-out-gaps", message, holed)
    if blanked:
        message = (
            f"Left blank outside the subgroup that was asked: {listing(blanked)}. If it applies to "
            'every row, pass subgroups="fill" (--subgroups fill).'
        )
        yield Note("subgroup-blank", message, blanked, "guess")
