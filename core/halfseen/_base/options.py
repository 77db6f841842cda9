"""Strict, frozen option models whose validation errors are HalfseenErrors."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from halfseen._base.errors import HalfseenError, unknown


class Options(BaseModel):
    """Fields are options: one definition gives validation, help, TOML and the run record."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True, protected_namespaces=()
    )

    def __init__(self, /, **options: object) -> None:
        try:
            super().__init__(**options)
        except ValidationError as error:
            raise self._explain(error.errors()[0]) from None

    @classmethod
    def label(cls) -> str:
        """What messages call this set of options."""
        return cls.model_config.get("title") or cls.__name__

    @classmethod
    def _explain(cls, problem: Mapping[str, Any]) -> HalfseenError:
        message = problem["msg"].removeprefix("Value error, ").rstrip(".")
        if not problem["loc"]:
            return HalfseenError(f"Bad options for {cls.label()}: {message}.")
        option = problem["loc"][0]
        if problem["type"] == "extra_forbidden":
            return unknown(f"option of {cls.label()}:", option, cls.model_fields)
        if problem["type"] == "missing" and len(problem["loc"]) == 1:
            return HalfseenError(f"Option {option!r} of {cls.label()} is required.")
        given = repr(problem["input"])[:80]
        return HalfseenError(f"Option {option!r} of {cls.label()} cannot be {given}: {message}.")

    def replace(self, **changes: object) -> Self:
        """A copy with some options changed; unlike `model_copy`, it validates them."""
        chosen = {name: getattr(self, name) for name in self.model_fields_set}
        return type(self)(**{**chosen, **changes})
