"""The public job that gives an effect in the table's own units."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, Unpack

from halfseen._api.reading import ReadKeywords
from halfseen._api.running import Pairs, Scales, knowledge_of, run_job
from halfseen._data.question import Question
from halfseen._kinds.method import Choice
from halfseen._pipeline.plan import Choices
from halfseen._reading import Data
from halfseen._results.adjusted_effect import AdjustedEffect


def effect(
    data: Data,
    cause: str,
    outcome: str,
    *,
    adjust: Sequence[str] | None = None,
    reference: object = None,
    counts: bool | None = None,
    shift: Mapping[str, float] | None = None,
    tipping: bool = False,
    exogenous: Sequence[str] | None = None,
    outcomes: Sequence[str] = (),
    tiers: Sequence[Sequence[str]] = (),
    required: Pairs = (),
    forbidden: Pairs = (),
    nonadjacent: Pairs = (),
    imputer: Choice = None,
    search: Choice = None,
    score: Choice = None,
    test: Choice = None,
    ess: Choice = None,
    estimator: Choice = None,
    preset: str | None = None,
    levels: Literal["auto", "latent"] | None = None,
    scales: Scales = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> AdjustedEffect:
    """Estimate by how much a cause moves an outcome, in the outcome's own units.

    This assumes that the outcome does not cause the cause, and that no confounder is hidden.

    Parameters
    ----------
    data : path, DataFrame, array or Table
        The table, with a row for each case. Gaps are imputed, and the results pooled.
    cause, outcome : str
        Two different columns, of any type.
    adjust : list of str, optional
        The variables to adjust for; `[]` for none. By default the graph chooses them.
    reference : optional
        The level of a discrete cause that the others are compared with. By default one named like
        a control; else the lowest or, for a nominal cause, the commonest.
    counts : bool, optional
        Whether the outcome is a count. By default that is guessed from its values.
    shift : dict, optional
        Fill the gaps under this departure from missing at random, as `impute` does.
    tipping : bool, default False
        Also find the shift in each variable's gaps that would overturn the effect.
    exogenous, outcomes, tiers, required, forbidden, nonadjacent : optional
        What you know of the graph, as `discover` takes it.
    imputer : str, dict or method, optional
        How the gaps are filled. Without an `m` of yours, it makes as many tables as are needed.
    search, score, test, ess, estimator, preset, levels : optional
        How the graph is found, as in `discover`.
    scales : "auto", dict or Partition, optional
        As in `discover`. A scale may then be cause, outcome or adjusted for, in standard
        deviations.
    seed : int, default 0
        The same seed gives the same result, for any `jobs` and any order of the columns.
    jobs : int, optional
        The number of threads. By default, one for each core.
    **reading
        Keywords of `read`, such as `na`, `ordinal`, `nominal` and `drop`.

    Returns
    -------
    AdjustedEffect
        Print it, or see its `contrasts`, `adjustment`, `plot` and `save`.

    Examples
    --------
    >>> import halfseen as hs
    >>> survey = hs.simulate("survey").data
    >>> effect = hs.effect(survey, "bmi", "systolic", adjust=["age"])
    >>> effect.contrasts.loc[0, ["contrast", "scale"]].tolist()
    ['per unit', 'mean difference']
    """
    known = knowledge_of(
        exogenous=exogenous, outcomes=outcomes, tiers=tiers, required=required,
        forbidden=forbidden, nonadjacent=nonadjacent,
    )  # fmt: skip
    asked = Question(
        cause=cause, outcome=outcome, adjust=adjust, reference=reference, counts=counts
    )
    choices = Choices(
        job="effect", effect=asked, knowledge=known, imputer=imputer, search=search, score=score,
        test=test, ess=ess, estimator=estimator, preset=preset, levels=levels, seed=seed,
        scales=scales, shift=shift, tipping=tipping,
    )  # fmt: skip
    result = run_job(effect, data, choices, reading, jobs).result()
    assert result.effect is not None
    return replace(result.effect, result=result)
