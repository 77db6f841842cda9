"""The five public jobs."""

from collections.abc import Mapping, Sequence
from typing import Literal, Unpack, cast

from halfseen._api.reading import ReadKeywords
from halfseen._api.running import Pairs, Scales, knowledge_of, run_job
from halfseen._data.estimate import Estimate
from halfseen._kinds.method import Choice
from halfseen._pipeline.plan import Choices
from halfseen._reading import Data
from halfseen._results.graph import Graph
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition
from halfseen._results.result import Result


def correlate(
    data: Data,
    *,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Estimate:
    """Estimate the latent correlations, and each pair's effective sample size.

    Parameters
    ----------
    data : path, DataFrame, array or Table
        The table, with a row for each case. Gaps are allowed.
    estimator : str, dict or method, optional
        How the latent correlations are estimated.
    imputer : str, dict or method, optional
        Fills the gaps before the estimator runs. By default the estimator handles them itself.
    preset : str, optional
        A named pipeline. It fills in the methods that you leave open.
    seed : int, default 0
        The same seed gives the same result, for any `jobs` and any order of the columns.
    jobs : int, optional
        The number of threads. By default, one for each core.
    **reading
        Keywords of `read`, such as `na`, `ordinal`, `nominal` and `drop`.

    Returns
    -------
    Estimate
        See its `matrix` and `pair_n`. `discover` and `cluster` take it in place of the table.

    Notes
    -----
    A method is a name, a dict of "name" and options, or an instance. The command `halfseen plugins`
    lists the methods and presets; the first method of each kind is its default.

    Bad input raises HalfseenError. Guesses and doubts raise HalfseenWarning, and stay in the
    result's `notes`.

    Examples
    --------
    >>> import halfseen as hs
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> estimate = hs.correlate(data)
    >>> estimate.matrix.shape
    (4, 4)
    >>> hs.correlate(data, estimator="kendall").n
    200
    """
    choices = Choices(
        job="correlate", estimator=estimator, imputer=imputer, preset=preset, seed=seed
    )
    return cast(Estimate, run_job(correlate, data, choices, reading, jobs).parts["estimate"])


def discover(
    data: Data | Estimate,
    *,
    search: Choice = None,
    score: Choice = None,
    test: Choice = None,
    ess: Choice = None,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    levels: Literal["auto", "latent"] | None = None,
    scales: Scales = None,
    exogenous: Sequence[str] | None = None,
    outcomes: Sequence[str] = (),
    tiers: Sequence[Sequence[str]] = (),
    required: Pairs = (),
    forbidden: Pairs = (),
    nonadjacent: Pairs = (),
    stability: int | bool = 0,
    scheduler: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Graph:
    """Find the causal graph of a table or an Estimate.

    Parameters
    ----------
    data : path, DataFrame, array, Table or Estimate
        The table, or the correlations that `correlate` found in it.
    search : str, dict or method, optional
        How the graph is found.
    score : str, dict or method, optional
        What a search by score maximises. The default suits itself to the table.
    test : str, dict or method, optional
        The test of conditional independence, for a search that uses one.
    ess : str, dict or method, optional
        The effective sample size, for a test that uses one.
    estimator : str, dict or method, optional
        How the latent correlations are estimated.
    imputer : str, dict or method, optional
        Fills the gaps before the estimator runs. By default the estimator handles them itself.
    preset : str, optional
        A named pipeline. It fills in the methods that you leave open.
    levels : {"auto", "latent"}, optional
        With "auto", the data decide for each discrete column whether its level acts or a continuum
        behind it; `nominal` and `latent` overrule them. "latent" is the default under a preset.
    scales : "auto", dict or Partition, optional
        Make each scale one node, beside the variables that are in none, and allow for its error of
        measurement. A dict has each scale's items under its name. "auto" takes the clusters.
    exogenous : list of str, optional
        Variables that no other variable causes. By default, those plainly named age, sex, gender,
        race, ethnicity or birth year. `[]` means none, which is the default under a preset.
    outcomes : list of str, optional
        Variables that cause nothing but each other.
    tiers : list of lists of str, optional
        Variables in order of time. No variable causes one of an earlier tier. A lone tier comes
        before all other variables.
    required : list of (cause, effect), optional
        Edges that the graph must have.
    forbidden : list of (cause, effect), optional
        Directions that the graph must not have.
    nonadjacent : list of (str, str), optional
        Pairs that no edge may join.
    stability : int or bool, default 0
        Repeat the search on this many halves of the rows, and add to `edges` the share that found
        each edge. True means 100.
    scheduler : str, optional
        The address of a Dask scheduler that runs those repeats.
    seed : int, default 0
        The same seed gives the same result, for any `jobs` and any order of the columns.
    jobs : int, optional
        The number of threads. By default, one for each core.
    **reading
        Keywords of `read`, such as `na`, `ordinal`, `nominal` and `drop`.

    Returns
    -------
    Graph
        See its `edges`, `explain`, `effect` and `plot`.

    Notes
    -----
    A method is a name, a dict of "name" and options, or an instance. The command `halfseen plugins`
    lists the methods and presets; the first method of each kind is its default.

    Bad input raises HalfseenError. Guesses and doubts raise HalfseenWarning, and stay in the
    result's `notes`.

    Examples
    --------
    >>> import halfseen as hs
    >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
    >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
    >>> hs.discover(estimate).edges[["source", "target", "type"]]
      source target      type
    0   hose    wet  directed
    1   rain    wet  directed
    >>> graph = hs.discover(estimate, search={"name": "pc", "alpha": 0.05})
    >>> len(graph.edges)
    2
    """
    known = knowledge_of(
        exogenous=exogenous, outcomes=outcomes, tiers=tiers, required=required,
        forbidden=forbidden, nonadjacent=nonadjacent,
    )  # fmt: skip
    choices = Choices(
        job="discover", search=search, score=score, test=test, ess=ess, estimator=estimator,
        imputer=imputer, preset=preset, levels=levels, knowledge=known, stability=stability,
        scales=scales, seed=seed,
    )  # fmt: skip
    return cast(Graph, run_job(discover, data, choices, reading, jobs, scheduler).parts["graph"])


def cluster(
    data: Data | Estimate,
    *,
    k: int | None = None,
    clustering: Choice = None,
    dissimilarity: Choice = None,
    mds: Choice = None,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Partition:
    """Group the variables of a table or an Estimate.

    Parameters
    ----------
    data : path, DataFrame, array, Table or Estimate
        The table, or the correlations that `correlate` found in it.
    k : int, optional
        The number of clusters. By default it is chosen from the data.
    clustering : str, dict or method, optional
        How the variables are grouped.
    dissimilarity : str, dict or method, optional
        Turns correlations into dissimilarities, for a clustering that uses them.
    mds : str, dict or method, optional
        The multidimensional scaling, for a clustering that works on a map.
    estimator : str, dict or method, optional
        How the latent correlations are estimated.
    imputer : str, dict or method, optional
        Fills the gaps before the estimator runs. By default the estimator handles them itself.
    preset : str, optional
        A named pipeline. It fills in the methods that you leave open.
    seed : int, default 0
        The same seed gives the same result, for any `jobs` and any order of the columns.
    jobs : int, optional
        The number of threads. By default, one for each core.
    **reading
        Keywords of `read`, such as `na`, `ordinal`, `nominal` and `drop`.

    Returns
    -------
    Partition
        See its `labels`, `variables`, `reliability`, `broad`, `scores` and `plot`.

    Notes
    -----
    A method is a name, a dict of "name" and options, or an instance. The command `halfseen plugins`
    lists the methods and presets; the first method of each kind is its default.

    Bad input raises HalfseenError. Guesses and doubts raise HalfseenWarning, and stay in the
    result's `notes`.

    Examples
    --------
    >>> import halfseen as hs
    >>> data = hs.simulate("groups").data
    >>> partition = hs.cluster(data, k=2)
    >>> partition.k
    2
    >>> list(partition.scores.columns)
    ['cluster_1', 'cluster_2']
    """
    choices = Choices(
        job="cluster", k=k, clustering=clustering, dissimilarity=dissimilarity, mds=mds,
        estimator=estimator, imputer=imputer, preset=preset, seed=seed,
    )  # fmt: skip
    return cast(Partition, run_job(cluster, data, choices, reading, jobs).parts["partition"])


def impute(
    data: Data,
    *,
    model: str | None = None,
    family: str | None = None,
    shift: Mapping[str, float] | None = None,
    tipping: str | None = None,
    subgroups: Literal["blank", "fill"] | None = None,
    imputer: Choice = None,
    preset: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Imputation:
    """Fill the gaps of a table, once or several times.

    Parameters
    ----------
    data : path, DataFrame, array or Table
        The table, with a row for each case. Gaps are allowed.
    model : str, optional
        The analysis that you plan, as a formula such as "y ~ x * z". The tables are made to suit
        it, and it is fitted and pooled.
    family : {"gaussian", "binomial", "poisson", "cox"}, optional
        The model's family. By default its outcome decides.
    shift : dict, optional
        For a column, how many standard deviations its missing values lie from where missing at
        random puts them, as in {"income": -0.5}.
    tipping : str, optional
        Find the shift that would overturn this coefficient of the model.
    subgroups : {"blank", "fill"}, optional
        A question that only a subgroup was asked stays blank in other rows, unless this is "fill".
    imputer : str, dict or method, optional
        How the gaps are filled.
    preset : str, optional
        A named pipeline. It fills in the methods that you leave open.
    seed : int, default 0
        The same seed gives the same result, for any `jobs` and any order of the columns.
    jobs : int, optional
        The number of threads. By default, one for each core.
    **reading
        Keywords of `read`, such as `na`, `ordinal`, `nominal` and `drop`.

    Returns
    -------
    Imputation
        Its `tables` are the completed DataFrames. See its `plot`, `fit` and `long`, or analyse
        each table yourself and combine the results with `pool`.

    Notes
    -----
    A method is a name, a dict of "name" and options, or an instance. The command `halfseen plugins`
    lists the methods and presets; the first method of each kind is its default.

    Bad input raises HalfseenError. Guesses and doubts raise HalfseenWarning, and stay in the
    result's `notes`.

    Examples
    --------
    >>> import halfseen as hs
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> filled = hs.impute(data, imputer={"m": 3})
    >>> [int(table.isna().sum().sum()) for table in filled.tables]
    [0, 0, 0]
    """
    choices = Choices(
        job="impute", model=model, family=family, shift=shift, tipping=tipping, subgroups=subgroups,
        imputer=imputer, preset=preset, seed=seed,
    )  # fmt: skip
    return cast(Imputation, run_job(impute, data, choices, reading, jobs).parts["imputation"])


def analyze(
    data: Data,
    *,
    search: Choice = None,
    score: Choice = None,
    test: Choice = None,
    ess: Choice = None,
    k: int | None = None,
    clustering: Choice = None,
    dissimilarity: Choice = None,
    mds: Choice = None,
    effect: tuple[str, str] | Mapping[str, object] | None = None,
    model: str | None = None,
    family: str | None = None,
    shift: Mapping[str, float] | None = None,
    tipping: str | bool | None = None,
    subgroups: Literal["blank", "fill"] | None = None,
    estimator: Choice = None,
    imputer: Choice = None,
    preset: str | None = None,
    levels: Literal["auto", "latent"] | None = None,
    scales: Scales = None,
    exogenous: Sequence[str] | None = None,
    outcomes: Sequence[str] = (),
    tiers: Sequence[Sequence[str]] = (),
    required: Pairs = (),
    forbidden: Pairs = (),
    nonadjacent: Pairs = (),
    stability: int | bool = 0,
    scheduler: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Result:
    """Estimate the correlations of a table, and find its causal graph and its clusters.

    Parameters
    ----------
    data : path, DataFrame, array or Table
        The table, with a row for each case. Gaps are allowed.
    search : str, dict or method, optional
        How the graph is found.
    score : str, dict or method, optional
        What a search by score maximises. The default suits itself to the table.
    test : str, dict or method, optional
        The test of conditional independence, for a search that uses one.
    ess : str, dict or method, optional
        The effective sample size, for a test that uses one.
    k : int, optional
        The number of clusters. By default it is chosen from the data.
    clustering : str, dict or method, optional
        How the variables are grouped.
    dissimilarity : str, dict or method, optional
        Turns correlations into dissimilarities, for a clustering that uses them.
    mds : str, dict or method, optional
        The multidimensional scaling, for a clustering that works on a map.
    effect : (cause, outcome) or dict, optional
        Also estimate this effect. A dict has "cause", "outcome" and perhaps "adjust", "reference"
        and "counts", as the function `effect` takes them. `imputer` then serves the effect alone.
    model, family, shift, tipping, subgroups : optional
        Also complete the table, as `impute` does; the graph and clusters do not use it. `shift`
        and `tipping=True` apply to an effect, as in `effect`.
    estimator : str, dict or method, optional
        How the latent correlations are estimated.
    imputer : str, dict or method, optional
        Fills the gaps before the estimator runs. By default the estimator handles them itself.
    preset : str, optional
        A named pipeline. It fills in the methods that you leave open.
    levels : {"auto", "latent"}, optional
        With "auto", the data decide for each discrete column whether its level acts or a continuum
        behind it; `nominal` and `latent` overrule them. "latent" is the default under a preset.
    scales : "auto", dict or Partition, optional
        Make each scale one node, beside the variables that are in none, and allow for its error of
        measurement. A dict has each scale's items under its name. "auto" takes the clusters.
    exogenous : list of str, optional
        Variables that no other variable causes. By default, those plainly named age, sex, gender,
        race, ethnicity or birth year. `[]` means none, which is the default under a preset.
    outcomes : list of str, optional
        Variables that cause nothing but each other.
    tiers : list of lists of str, optional
        Variables in order of time. No variable causes one of an earlier tier. A lone tier comes
        before all other variables.
    required : list of (cause, effect), optional
        Edges that the graph must have.
    forbidden : list of (cause, effect), optional
        Directions that the graph must not have.
    nonadjacent : list of (str, str), optional
        Pairs that no edge may join.
    stability : int or bool, default 0
        Repeat the search on this many halves of the rows, and add to `edges` the share that found
        each edge. True means 100.
    scheduler : str, optional
        The address of a Dask scheduler that runs those repeats.
    seed : int, default 0
        The same seed gives the same result, for any `jobs` and any order of the columns.
    jobs : int, optional
        The number of threads. By default, one for each core.
    **reading
        Keywords of `read`, such as `na`, `ordinal`, `nominal` and `drop`.

    Returns
    -------
    Result
        Holds `estimate`, `graph`, `partition` and, for a questionnaire, `constructs`.
        Its `save` writes the tables and a report.

    Notes
    -----
    A method is a name, a dict of "name" and options, or an instance. The command `halfseen plugins`
    lists the methods and presets; the first method of each kind is its default.

    Bad input raises HalfseenError. Guesses and doubts raise HalfseenWarning, and stay in the
    result's `notes`.

    Examples
    --------
    >>> import halfseen as hs
    >>> survey = hs.simulate("survey").data
    >>> result = hs.analyze(survey, search={"name": "pc", "alpha": 0.05}, k=3)
    >>> result.graph.edges.columns[:4].tolist()
    ['source', 'target', 'type', 'partial']
    >>> result.partition.k
    3
    """
    known = knowledge_of(
        exogenous=exogenous, outcomes=outcomes, tiers=tiers, required=required,
        forbidden=forbidden, nonadjacent=nonadjacent,
    )  # fmt: skip
    choices = Choices(
        job="analyze", search=search, score=score, test=test, ess=ess, k=k, clustering=clustering,
        dissimilarity=dissimilarity, mds=mds, estimator=estimator, imputer=imputer, preset=preset,
        levels=levels, knowledge=known, stability=stability, seed=seed, effect=effect,
        scales=scales, model=model, family=family, shift=shift, tipping=tipping,
        subgroups=subgroups,
    )  # fmt: skip
    return run_job(analyze, data, choices, reading, jobs, scheduler).result()
