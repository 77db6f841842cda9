"""The effect that the researcher asks for."""

from typing import Any

from pydantic import ConfigDict, Field, field_validator

from halfseen._base.errors import HalfseenError, listing, unknown
from halfseen._base.options import Options
from halfseen._data.design import Design
from halfseen._data.table import Table


class Question(Options):
    """By how much does `cause` move `outcome`?"""

    model_config = ConfigDict(title="the effect", coerce_numbers_to_str=True)

    cause: str
    outcome: str
    adjust: tuple[str, ...] | None = Field(
        None, description="The variables to adjust for; by default the graph's choice"
    )
    reference: str | None = Field(None, description="The level that the others are compared with")
    counts: bool | None = Field(
        None, description="Whether the outcome is a count; by default guessed from its values"
    )

    @field_validator("adjust", mode="before")
    @classmethod
    def _one(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @field_validator("reference", mode="before")
    @classmethod
    def _text(cls, given: Any) -> Any:
        return None if given is None else str(given)

    @property
    def named(self) -> tuple[str, ...]:
        return self.cause, self.outcome, *(self.adjust or ())

    def check(self, table: Table) -> None:
        """Refuse what cannot be asked of this table."""
        cause, outcome, adjust = self.cause, self.outcome, self.adjust or ()
        if cause == outcome:
            raise HalfseenError(f"{cause!r} is both cause and outcome. Name two variables.")
        for role, name in (("cause", cause), ("outcome", outcome)):
            if name in adjust:
                raise HalfseenError(f"{name!r} is the {role}, so remove it from adjust.")
        roles = [("cause", cause), ("outcome", outcome), *(("adjustment", a) for a in adjust)]
        if table.copies.get(cause) == outcome or table.copies.get(outcome) == cause:
            raise HalfseenError(
                f"Perfect separation: one of {cause!r} and {outcome!r} follows from the other "
                "without error, so there is no effect to estimate. Check how it was computed."
            )
        for role, name in roles:
            if name in table.left_out and name == table.design.time:
                raise HalfseenError(
                    f"The {role} {name!r} is the design's time, whose trend is always allowed for. "
                    "For its own effect, give only the group."
                )
            if name in table.left_out:
                raise HalfseenError(
                    f"The {role} {name!r} was left out of the table: {table.left_out[name]}. If it "
                    "varies, put it back with keep (--keep)."
                )
            if name not in table.names:
                raise unknown(f"{role}:", name, table.names)
        self._check_design(table.design)
        if table.untestable[table.names.index(cause), table.names.index(outcome)]:
            raise HalfseenError(
                f"The data say nothing about {listing([cause, outcome])}: they are hardly seen "
                "together, or one decides who is asked the other."
            )

    def _check_design(self, design: Design) -> None:
        before = (self.cause, *(self.adjust or ()))
        for name in (name for name in before if name in design.censored):
            raise HalfseenError(
                f"{name!r} is censored, so it can only be the outcome of an effect."
            )
        if self.outcome in design.lagged:
            raise HalfseenError(
                f"The outcome {self.outcome!r} is in the past. Ask for a later one."
            )
        if self.outcome in design.constant and design.past(before).any():
            raise HalfseenError(f"{self.outcome!r} has one value in each group, so no lag applies.")
