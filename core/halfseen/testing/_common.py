"""Checks for methods of every kind."""

import json
import pickle
from typing import Any

import numpy as np

from halfseen._base.context import Context
from halfseen.testing._trials import TRIALS, fingerprint, require, run

_MEET_NOMINAL = ("estimator", "imputer", "ess", "test", "score", "search", "clustering")


def is_described(method: Any) -> None:
    cls = type(method)
    require(isinstance(getattr(cls, "name", None), str), "Set `name` in the class.")
    require(cls.__doc__, "Give the class a docstring: its first line is the method's help.")
    for option, field in cls.model_fields.items():
        require(field.description, f"Give the option {option!r} a Field(description=...).")


def returns_what_its_kind_must(method: Any) -> None:
    """The check that the pipeline makes of every call."""
    run(method)


def options_round_trip(method: Any) -> None:
    require("name" not in type(method).model_fields, "No option may be called `name`.")
    options = json.loads(json.dumps(method.model_dump(mode="json")))
    again = type(method)(**options)
    require(again == method, f"Read back from run.json, {method!r} becomes {again!r}.")


def pickles(method: Any) -> None:
    from joblib import wrap_non_picklable_objects

    run(method)  # what it keeps from a call must travel too
    sent = pickle.loads(pickle.dumps(wrap_non_picklable_objects(method, keep_wrapper=False)))
    require(sent.model_dump() == method.model_dump(), "A worker would get other options.")


def repeats_for_a_seed(method: Any) -> None:
    first, second = (fingerprint(run(method, context=Context(seed=1))) for _ in range(2))
    require(first == second, "One seed gave two results. Draw from `context.rng()` only.")


def ignores_the_number_of_jobs(method: Any) -> None:
    one, three = (fingerprint(run(method, context=Context(jobs=jobs))) for jobs in (1, 3))
    require(one == three, "The result depends on `jobs`. Take a `context.child` for each task.")


def leaves_its_input_untouched(method: Any) -> None:
    given = TRIALS[method.kind].given(method, False)
    before = fingerprint(given)
    run(method, given)
    require(fingerprint(given) == before, "It changed its input, which others share. Copy it.")


def claims_nominal(method: Any) -> bool:
    return bool(method.takes_nominal and method.kind in _MEET_NOMINAL)


def takes_nominal_variables(method: Any) -> None:
    """A nominal variable is one node, however many columns of the matrix it owns."""
    found = run(method, TRIALS[method.kind].given(method, True))
    fits = method.kind not in ("ess", "test", "score") or np.isfinite(found).all()
    require(fits, "It mishandles a nominal variable. See `blocks`, or unset `takes_nominal`.")


CHECKS = (
    is_described,
    returns_what_its_kind_must,
    options_round_trip,
    pickles,
    repeats_for_a_seed,
    ignores_the_number_of_jobs,
    leaves_its_input_untouched,
)
