"""The methods paragraph and its references, from the run's record. No method is known here."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from halfseen._inference.uncertainty import SURE
from halfseen._report import design_words, imputation_words, words
from halfseen._report.words import count
from halfseen._results.result import Result

_STEPS = {
    "imputer": "Missing values were handled by",
    "estimator": "Correlations were estimated by",
    "search": "The causal graph was found by",
    "score": "Graphs were scored by",
    "test": "Conditional independence was tested by",
    "ess": "The sample size of each test was set by",
    "dissimilarity": "Dissimilarities between variables were measured by",
    "mds": "The variables were embedded by",
    "clustering": "The variables were clustered by",
}
_CAPITAL = re.compile(r"^[A-Z](?![A-Z]|\w*('s|ian)\b)")  # but not of PC, Fisher's or Gaussian


def references(record: Mapping[str, Any]) -> list[str]:
    """Each work that a method of the run cites, once, in the order of the paragraph."""
    return list(dict.fromkeys(work for kind in _STEPS for work in _cited(record, kind)))


def _steps(record: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The name and options of each method that ran."""
    return {kind: record["pipeline"][kind] for kind in _STEPS if kind in record["pipeline"]}


def settings(record: Mapping[str, Any]) -> str:
    """Every option of every method, as a sentence."""
    listed = []
    for chosen in _steps(record).values():
        given = [f"{k} = {v}" for k, v in chosen.items() if k != "name" and v is not None]
        listed += [f"{chosen['name']}: {', '.join(given)}"] if given else []
    return f"The settings were, for {'; for '.join(listed)}." if listed else ""


def paragraph(result: Result) -> str:
    record, works = result.record, references(result.record)
    sentences = [_data(result)]
    sentences += design_words.sentences(result.profile.design) if result.profile else ()
    steps = _steps(record)
    if (
        result.effect is not None
        and (imputer := steps.pop("imputer"))
        and result.effect.imputations
    ):
        steps["imputer"] = imputer  # it served the effect alone, so it comes last
    for kind, chosen in steps.items():
        what = record.get("descriptions", {}).get(kind, "").split(";")[0].rstrip(".")
        what = _CAPITAL.sub(lambda letter: letter[0].lower(), what)
        cited = ", ".join(str(works.index(work) + 1) for work in _cited(record, kind))
        sentences += [
            f"{_STEPS[kind]} the method “{chosen['name']}”"
            + (f" ({what})" if what else "")
            + (f" [{cited}]." if cited else "."),
            *_outcome(kind, result),
        ]
    if (effect := result.effect) is not None:
        pooled = f", on {effect.imputations} imputations pooled by Rubin's rules"
        sentences.append(
            f"The effect of {effect.cause} on {effect.outcome} was standardised over the rows "
            f"from a {effect.model}, adjusted for {words.some(effect.adjustment, 40) or 'nothing'}"
            f", with {effect.errors} standard errors{pooled * bool(effect.imputations)}."
        )
    return " ".join(filter(None, sentences))


def _cited(record: Mapping[str, Any], kind: str) -> list[str]:
    return record["citations"].get(kind, "").splitlines()


def _data(result: Result) -> str:
    version, seed = result.record["versions"]["halfseen"], result.record["pipeline"]["seed"]
    tool = f"with halfseen {version} (random seed {seed})."
    if (profile := result.profile) is None:
        return f"We analysed a correlation matrix {tool}"
    return (
        f"We analysed {count(profile.n, 'row')} of {count(len(profile.columns), 'variable')} "
        f"({words.kinds(profile.columns)}), in which {words.share_missing(profile)} "
        f"of the values were missing, {tool}"
    )


def _outcome(kind: str, result: Result) -> Iterator[str]:
    chosen = result.record["pipeline"]
    if kind == "imputer" and result.imputation is not None:
        yield f"This gave {words.filling(result.imputation)}."
        yield from imputation_words.remarks(result.imputation)
        if result.imputation.model is not None:
            yield imputation_words.model(result.imputation.model)
    if kind == "estimator" and result.estimate is not None:
        yield words.settling(result.estimate)
    if kind == "search" and (graph := result.graph) is not None:
        if graph.scales:
            yield (
                f"Each of {count(len(graph.scales), 'scale')} was one node, whose correlations "
                "were corrected for error of measurement by a one-factor model of its items."
            )
        if given := words.known(graph):
            yield f"Background knowledge constrained the search ({', '.join(given)})."
        if graph.knowledge.exogenous:
            yield f"No other variable was allowed to cause {words.some(graph.knowledge.exogenous)}."
        if graph.estimate and (levels := graph.estimate.recorded):
            some = words.some(levels)
            yield f"The recorded level, not a latent continuum, was taken to act in {some}."
        if graph.uncertainty is not None:
            yield (
                f"Probabilities were derived from {graph.uncertainty.count} plausible graphs, "
                f"and an arrow was stated where it had {SURE} or more, or followed from knowledge."
            )
        if chosen.get("stability"):
            yield f"Edge stability was assessed on {count(chosen['stability'], 'resample')}."
    if kind == "clustering" and result.partition is not None:
        how = "fixed in advance" if chosen.get("k") else "chosen from the data"
        yield f"The number of clusters ({result.partition.k}) was {how}."
