"""Groups of flags that several commands share.

A group is a function whose parameters are the flags. It returns their meaning, shaped as in a
pipeline file.
"""

import csv
import inspect
import tomllib
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from halfseen._base.errors import HalfseenError

Group = Callable[..., dict[str, Any]]
Command = Callable[..., None]


def with_flags(*groups: Group) -> Callable[[Command], Command]:
    """Give a command the flags of `groups`; it gets their merged meaning as `settings`."""

    def decorate(command: Command) -> Command:
        own = [p for p in inspect.signature(command).parameters.values() if p.name != "settings"]
        shared = {group: inspect.signature(group).parameters for group in groups}

        def run(**given: Any) -> None:
            settings: dict[str, Any] = {}
            for group, flags in shared.items():
                _merge(settings, group(**{name: given.pop(name) for name in flags}))
            command(settings=settings, **given)

        every = [*own, *(p for flags in shared.values() for p in flags.values())]
        every = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in every]
        run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in every}
        run.__name__, run.__doc__ = command.__name__, command.__doc__
        return run

    return decorate


def _merge(settings: dict[str, Any], more: dict[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(settings.get(key), dict):
            _merge(settings[key], value)
        elif value is not None:
            settings[key] = value


def names(text: str) -> list[str]:
    """Split at commas; a name that holds one goes in double quotes."""
    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True), [])]


def _methods(**chosen: str | None) -> dict[str, Any]:
    return {kind: {"name": name} for kind, name in chosen.items() if name is not None}


def flag(text: str, metavar: str = "NAME") -> Any:
    return Option(help=text, metavar=metavar, show_default=False)


def _pairs(text: str) -> Any:
    return flag(f"{text}; repeat for more.", "A,B")


def imputing(
    imputer: Annotated[str | None, flag("The imputer; see `halfseen plugins`.")] = None,
) -> dict[str, Any]:
    return _methods(imputer=imputer)


def shifting(
    shift: Annotated[
        list[str] | None, flag("Shift a column's gaps, in deviations; repeat for more.", "NAME=SD")
    ] = None,
) -> dict[str, Any]:
    sizes = {}
    for text in shift or ():
        name, _, size = text.rpartition("=")
        if not name:
            raise HalfseenError(f"--shift {text!r} must look like --shift income=-0.5.")
        sizes[name.strip()] = size.strip()
    return {"shift": sizes or None}


def completing(
    model: Annotated[str | None, flag("Suit the tables to this, and pool it.", "FORMULA")] = None,
    family: Annotated[str | None, flag("The model's: gaussian, binomial, poisson, cox.")] = None,
    tipping: Annotated[str | None, flag("Find the shift that overturns this.", "TERM")] = None,
    subgroups: Annotated[str | None, flag("Where a question was not asked.", "blank|fill")] = None,
    long: Annotated[bool, Option("--long", help="One table, for R's as.mids or Stata.")] = False,
) -> dict[str, Any]:
    chosen = {"model": model, "family": family, "tipping": tipping, "subgroups": subgroups}
    return chosen | {"long": long or None}


def estimating(
    estimator: Annotated[str | None, flag("The estimator of correlations.")] = None,
) -> dict[str, Any]:
    return _methods(estimator=estimator)


def searching(
    search: Annotated[str | None, flag("The search for the graph.")] = None,
    score: Annotated[str | None, flag("The search's score.")] = None,
    test: Annotated[str | None, flag("The search's test of independence.")] = None,
    ess: Annotated[str | None, flag("The test's effective sample size.")] = None,
    levels: Annotated[str | None, flag("Whether a level may act.", "auto|latent")] = None,
    scales: Annotated[
        list[str] | None, flag("auto, or one scale; repeat for more.", "NAME=A,B")
    ] = None,
    exogenous: Annotated[list[str] | None, _pairs('Nothing causes these ("" for none)')] = None,
    outcomes: Annotated[list[str] | None, _pairs("These cause only each other")] = None,
    tier: Annotated[list[str] | None, _pairs("A tier of variables, earliest first")] = None,
    required: Annotated[list[str] | None, _pairs("A causes B directly")] = None,
    forbidden: Annotated[list[str] | None, _pairs("A does not cause B")] = None,
    nonadjacent: Annotated[list[str] | None, _pairs("No edge joins A and B")] = None,
    stability: Annotated[int | None, Option(help="Resamples for edge stability.")] = None,
    scheduler: Annotated[str | None, Option(help="A Dask scheduler for the resamples.")] = None,
) -> dict[str, Any]:
    known = {
        "tiers": tier,
        "required": required,
        "forbidden": forbidden,
        "nonadjacent": nonadjacent,
    }
    knowledge: dict[str, Any] = {k: [*map(names, texts)] for k, texts in known.items() if texts}
    for key, texts in (("exogenous", exogenous), ("outcomes", outcomes)):
        if texts:
            knowledge[key] = [name for text in texts for name in names(text)]
    rest = {
        "knowledge": knowledge,
        "levels": levels,
        "scales": _scales(scales) if scales else None,
        "stability": stability,
        "scheduler": scheduler,
    }
    return _methods(search=search, score=score, test=test, ess=ess) | rest


def _scales(texts: list[str]) -> Any:
    if texts == ["auto"]:
        return "auto"
    scales: dict[str, list[str]] = {}
    for text in texts:
        name, equals, items = text.partition("=")
        if not equals:
            raise HalfseenError(
                f"--scales {text!r} must be auto alone, or like --scales mood=q1,q2,q3."
            )
        scales.setdefault(name.strip(), []).extend(names(items))
    return scales


def clustering(
    k: Annotated[int | None, Option("-k", "--k", help="Fix the number of clusters.")] = None,
    clustering: Annotated[str | None, flag("The clustering of variables.")] = None,
    dissimilarity: Annotated[str | None, flag("The clustering's dissimilarity.")] = None,
    mds: Annotated[str | None, flag("The clustering's multidimensional scaling.")] = None,
) -> dict[str, Any]:
    return _methods(clustering=clustering, dissimilarity=dissimilarity, mds=mds) | {"k": k}


def asking(
    adjust: Annotated[list[str] | None, _pairs('Adjust the effect for these ("" for none)')] = None,
    reference: Annotated[str | None, flag("The cause's level to compare with.", "LEVEL")] = None,
    counts: Annotated[bool | None, Option(help="Whether the outcome is a count.")] = None,
    tipping_point: Annotated[
        bool, Option("--tipping-point", help="Find the shift that overturns the effect.")
    ] = False,
) -> dict[str, Any]:
    chosen = [name for text in adjust for name in names(text)] if adjust else None
    asked = {"adjust": chosen, "reference": reference, "counts": counts}
    given = {key: value for key, value in asked.items() if value is not None}
    return {"effect": given or None, "tipping": tipping_point or None}


def running(
    preset: Annotated[str | None, flag("A named pipeline; see `halfseen plugins`.")] = None,
    options: Annotated[
        list[str] | None,
        Option("--set", metavar="KIND.OPTION=VALUE", help="Such as search.alpha=0.05."),
    ] = None,
    seed: Annotated[int | None, Option(help="The random seed.  [default: 0]")] = None,
    jobs: Annotated[int | None, Option(help="Threads.  [default: all cores]")] = None,
) -> dict[str, Any]:
    settings: dict[str, Any] = {"preset": preset, "seed": seed, "jobs": jobs}
    for text in options or ():
        key, equals, value = text.partition("=")
        kind, dot, option = key.strip().partition(".")
        if not (equals and dot):
            raise HalfseenError(f"--set {text!r} must look like --set search.alpha=0.05.")
        _merge(settings, {kind: {option: _value(value)}})
    return settings


def _value(text: str) -> Any:
    """A TOML value; bare text needs no quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text
