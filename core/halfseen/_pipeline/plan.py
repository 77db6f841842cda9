"""From the user's choices, a preset and the defaults to the methods that will run."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import ConfigDict, Field, StrictBool, ValidationInfo, field_validator

from halfseen._base.errors import HalfseenError, listing, refuse_unknown
from halfseen._base.options import Options
from halfseen._data.estimate import Estimate
from halfseen._data.knowledge import Knowledge
from halfseen._data.question import Question
from halfseen._inference.regression import Family
from halfseen._kinds.ci_test import CITest
from halfseen._kinds.clustering import Clustering
from halfseen._kinds.dissimilarity import Dissimilarity
from halfseen._kinds.ess import ESS
from halfseen._kinds.estimator import Estimator
from halfseen._kinds.imputer import Imputer
from halfseen._kinds.mds import MDS
from halfseen._kinds.method import Method
from halfseen._kinds.score import Score
from halfseen._kinds.search import Search
from halfseen._reading.cells import tidy
from halfseen._registry import method, registry, spec
from halfseen._results.partition import Partition

Job = Literal["analyze", "correlate", "discover", "cluster", "impute", "effect"]
KINDS = (
    "imputer",
    "estimator",
    "search",
    "score",
    "test",
    "ess",
    "clustering",
    "dissimilarity",
    "mds",
)
_SERVES = {
    "score": "search",
    "test": "search",
    "ess": "test",
    "dissimilarity": "clustering",
    "mds": "clustering",
}


class Choices(Options):
    """What the user asked for, shaped as in a pipeline file. None leaves a choice open."""

    model_config = ConfigDict(title="the pipeline")

    job: Job = "analyze"
    preset: str | None = None
    seed: int = Field(0, ge=0)
    imputer: Any = None
    estimator: Any = None
    search: Any = None
    score: Any = None
    test: Any = None
    ess: Any = None
    clustering: Any = None
    dissimilarity: Any = None
    mds: Any = None
    levels: Literal["auto", "latent"] | None = Field(
        None, description="Whether the data may decide that a discrete column's level acts"
    )
    scales: Literal["auto"] | dict[str, tuple[str, ...]] | None = Field(
        None, description='"auto", or the items of each scale that is to be one node of the graph'
    )
    k: int | None = Field(None, ge=1)
    stability: int = Field(0, ge=0, description="Resamples for edge stability")
    knowledge: Knowledge = Field(default_factory=Knowledge)
    effect: Question | None = None
    model: str | None = Field(None, description="The formula that the completed tables must suit")
    family: Family | None = Field(None, description="The model's family; by default its outcome's")
    shift: dict[str, float] | None = Field(
        None, description="How far each column's gaps lie from missing at random, in deviations"
    )
    tipping: StrictBool | str | None = Field(
        None, description="Find the shift that overturns this coefficient or, if true, the effect"
    )
    subgroups: Literal["blank", "fill"] | None = Field(
        None, description="What completed tables hold where a question was not asked"
    )
    long: bool | None = Field(None, description="Save the completed tables as one, in long format")

    @property
    def imputes(self) -> bool:
        """Whether completed tables are among the results."""
        asked = self.model or self.subgroups or self.long or (self.shift and self.effect is None)
        return self.job == "impute" or (self.job == "analyze" and bool(asked))

    @field_validator("shift", "tipping", "long", mode="before")
    @classmethod
    def _unasked(cls, given: Any) -> Any:
        if isinstance(given, Mapping):
            given = {tidy(name): size for name, size in given.items()}
        return None if given is False or (isinstance(given, dict) and not given) else given

    @field_validator("effect", mode="before")
    @classmethod
    def _pair(cls, given: Any) -> Any:
        is_pair = isinstance(given, list | tuple) and len(given) == 2
        return {"cause": given[0], "outcome": given[1]} if is_pair else given

    @field_validator("scales", mode="before")
    @classmethod
    def _scales(cls, given: Any) -> Any:
        given = given.scales if isinstance(given, Partition) else given
        if not isinstance(given, Mapping):
            if given not in (None, "auto"):
                raise ValueError('give "auto", a Partition, or a dict of lists of items')
            return given
        listed = {
            name: [items] if isinstance(items, str) else items for name, items in given.items()
        }
        return {
            tidy(name): [*map(tidy, items)] if isinstance(items, Iterable) else items
            for name, items in listed.items()
        } or None

    @field_validator("seed", "stability", mode="before")
    @classmethod
    def _usual(cls, given: Any, info: ValidationInfo) -> Any:
        return 100 if given is True and info.field_name == "stability" else given or 0


@dataclass(frozen=True)
class Plan:
    """Validated choices, and the method of each kind that will run."""

    choices: Choices
    imputer: Imputer | None = None
    estimator: Estimator | None = None
    search: Search | None = None
    score: Score | None = None
    test: CITest | None = None
    ess: ESS | None = None
    clustering: Clustering | None = None
    dissimilarity: Dissimilarity | None = None
    mds: MDS | None = None

    @property
    def methods(self) -> dict[str, Method]:
        return {kind: getattr(self, kind) for kind in KINDS if getattr(self, kind) is not None}

    def like(self, estimate: Estimate) -> "Plan":
        """The plan with the methods that made `estimate`."""
        made = estimate.made_by
        return replace(self, imputer=made.get("imputer"), estimator=made["estimator"])

    def to_dict(self) -> dict[str, Any]:
        """Every resolved option, as `Choices` takes them."""
        plain = self.choices.model_dump(mode="json", exclude={"preset", *KINDS}, exclude_none=True)
        specs = {kind: spec(chosen) for kind, chosen in self.methods.items()}
        if self.choices.effect and self.open_ended:
            specs["imputer"].pop("m", None)  # the effect takes as many as it needs
        return plain | specs

    def choosing(self, **changes: object) -> "Plan":
        return replace(self, choices=self.choices.replace(**changes))

    def before_effect(self) -> "Plan":
        """Where an effect or completed tables are asked for, the imputer serves those alone."""
        alone = self.choices.effect is not None or self.choices.imputes
        return replace(self, imputer=None) if alone else self

    @property
    def open_ended(self) -> bool:
        """Whether the imputer has a number of imputations that the user left open."""
        imputer = self.imputer
        if imputer is None or "m" not in type(imputer).model_fields:
            return False
        return "m" not in imputer.model_fields_set or getattr(imputer, "m", None) is None

    def with_imputations(self, m: int) -> "Plan":
        """With so many, if their number is open."""
        return (
            replace(self, imputer=self.imputer.replace(m=m))
            if self.imputer and self.open_ended
            else self
        )


def plan(choices: Choices, made_by: Mapping[str, Any] | None = None) -> Plan:
    """Resolve `choices`. Where the input is an Estimate, `made_by` is its field of that name."""
    preset = load_preset(choices.preset)
    methods: dict[str, Any] = {}
    for kind in KINDS:
        choice = getattr(choices, kind)
        idle = _why_idle(kind, choices.job, methods, made_by is not None)
        if idle and choice is not None:
            raise HalfseenError(f"The choice of {kind} would be ignored: {idle}")
        optional = kind == "imputer" and not choices.imputes and choices.effect is None
        if not idle and not (optional and choice is None and kind not in preset):
            methods[kind] = method(kind, _over(choice, preset.get(kind)))
    if choices.job == "effect" and choices.effect is None:
        raise HalfseenError("The job `effect` needs an [effect] table, with cause and outcome.")
    if choices.effect is not None and choices.job not in ("analyze", "effect"):
        raise HalfseenError(f"The effect would be ignored: `{choices.job}` has no such step.")
    _check_imputation(choices, methods.get("imputer"))
    if choices.k is not None and "clustering" not in methods:
        raise HalfseenError(f"k would be ignored: `{choices.job}` does not cluster. Remove it.")
    if "search" in methods:  # a preset is a published method, so it chooses only if it says so
        usual = preset.get("levels", "latent") if preset else "auto"
        choices = choices.replace(levels=choices.levels or usual)
        if preset and choices.knowledge.exogenous is None:
            choices = choices.replace(knowledge=choices.knowledge.replace(exogenous=()))
    elif choices.stability or choices.levels or choices.scales or choices.knowledge != Knowledge():
        raise HalfseenError(
            f"Knowledge, levels, scales and stability would be ignored: `{choices.job}` finds no "
            "graph."
        )
    if made_by:
        _check_preset_fits(choices.preset, preset, made_by)
    return Plan(choices, **methods)


def _check_imputation(choices: Choices, imputer: Imputer | None) -> None:
    of_effect = choices.effect is not None
    needs = {
        "model": (choices.imputes, "completed tables"),
        "subgroups": (choices.imputes, "completed tables"),
        "long": (choices.imputes, "completed tables"),
        "family": (choices.model, "a model"),
        "shift": (choices.imputes or of_effect, "completed tables or an effect"),
        "tipping": (
            of_effect if choices.tipping is True else choices.model,
            "a model and the name of its coefficient, or an effect and the value true",
        ),
    }
    for option, (met, what) in needs.items():
        if getattr(choices, option) is not None and not met:
            raise HalfseenError(f"`{option}` would be ignored: it needs {what}.")
    if choices.model is not None and imputer is not None and not imputer.takes_model:
        raise HalfseenError(
            f"The {imputer.label()} cannot suit its tables to a model. Use the default imputer, or "
            "leave out the model and give the formula to `fit`."
        )


def _why_idle(kind: str, job: Job, methods: Mapping[str, Any], estimated: bool) -> str | None:
    """Why no method of `kind` runs, with the remedy, or None if one does."""
    if kind in ("imputer", "estimator") and estimated:
        return "the input is an Estimate already. Pass the table instead."
    skipped = {
        "estimator": job == "impute",
        "search": job not in ("analyze", "discover", "effect"),
        "clustering": job not in ("analyze", "cluster"),
    }
    if skipped.get(kind):
        return f"`{job}` has no such step. Remove it."
    if kind not in _SERVES:
        return None
    user, flag = _SERVES[kind], f"uses_{kind}"
    if user not in methods:
        return _why_idle(user, job, methods, estimated)
    if getattr(methods[user], flag):
        return None
    able = [e.name for e in registry().methods.get(user, {}).values() if getattr(e.cls, flag)]
    return f"the {methods[user].label()} takes no {kind}. Choose as {user} one of {listing(able)}."


def load_preset(name: str | None) -> dict[str, Any]:
    if name is None:
        return {}
    refuse_unknown("preset", [name], registry().presets)
    try:
        return tomllib.loads(registry().presets[name].read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise HalfseenError(f"The preset {name!r} is broken: {error}. Choose another.") from None


def _as_dict(choice: Any) -> Any:
    return {"name": choice} if isinstance(choice, str) else choice


def _over(choice: Any, preset: Any) -> Any:
    """The user's choice, on top of the preset's options where both mean the same method."""
    choice, preset = _as_dict(choice), _as_dict(preset)
    if choice is None:
        return preset
    if preset and isinstance(choice, Mapping) and choice.get("name") in (None, preset["name"]):
        return {**preset, **choice}
    return choice


def _check_preset_fits(name: str | None, preset: dict[str, Any], made: Mapping[str, Any]) -> None:
    for kind in {"imputer", "estimator"} & set(preset):
        wanted, used = _as_dict(preset[kind])["name"], made.get(kind)
        if not (isinstance(used, Method) and spec(used)["name"] == wanted):
            raise HalfseenError(
                f"The preset {name!r} uses the {kind} {wanted!r}, but this Estimate was made "
                "without it. Pass the table instead."
            )
