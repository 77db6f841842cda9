"""What a user can say about a table: the keywords of `read`, and a pipeline file's `[data]`."""

import codecs
import math
from itertools import combinations
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, field_validator, model_validator

from halfseen._base.errors import listing
from halfseen._base.options import Options
from halfseen._data.design import ROLES
from halfseen._reading.cells import number, plain, tidy

Value = str | bool | int | float


def _plain(given: Any) -> Any:
    """Numpy's and pandas' containers and scalars, sets and ranges as what TOML can hold."""
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, float) and not math.isfinite(given):
        return str(given)
    if isinstance(given, dict):
        return {tidy(name): _listed(values) for name, values in given.items()}
    if isinstance(given, set | frozenset):
        given = sorted(given, key=str)
    return [_plain(item) for item in given] if isinstance(given, list | tuple | range) else given


def _listed(given: Any) -> Any:
    given = _plain(given)
    return given if isinstance(given, list | dict) else [given]


def _names(given: Any) -> Any:
    given = _listed(given)
    return [tidy(name) for name in given] if isinstance(given, list) else given


def _codes(given: Any) -> Any:
    given = _listed(given)
    return given if isinstance(given, dict) else {"*": given}


def _orders(given: Any) -> Any:
    given = _names(given)
    return given if isinstance(given, dict) else {name: [] for name in given}


def _name(given: Any) -> Any:
    return tidy(given) if isinstance(given, str | int) and not isinstance(given, bool) else given


def _pairs(given: Any) -> Any:
    return {_name(k): _name(v) for k, v in given.items()} if isinstance(given, dict) else given


Names = Annotated[list[str], BeforeValidator(_names)]
Name = Annotated[str | None, BeforeValidator(_name)]


class ReadOptions(Options):
    model_config = ConfigDict(title="the table")

    na: Annotated[dict[str, list[Value]], BeforeValidator(_codes)] = Field(
        {}, description="Codes for a missing value: a list, or one by column with '*' for all"
    )
    valid: Annotated[dict[str, list[Value]], BeforeValidator(_codes)] = Field(
        {}, description="Real values that look like missing codes, given in the same way"
    )
    ordinal: Annotated[dict[str, list[Value]], BeforeValidator(_orders)] = Field(
        {}, description="Ordered columns, each with its levels from the lowest up if it has text"
    )
    nominal: Names = Field([], description="Columns of unordered categories")
    latent: Names = Field([], description="Discrete columns in which a continuum behind acts")
    continuous: Names = Field([], description="Columns of measurements or dates")
    drop: Names = Field([], description="Columns to leave out")
    keep: Names = Field([], description="Columns to use even if screening would leave them out")
    group: Name = Field(None, description="The column that names each row's group or person")
    time: Name = Field(None, description="The column of waves or dates; 'row' for the rows' order")
    weight: Name = Field(None, description="The column of sampling weights")
    strata: Name = Field(None, description="The column of a survey's strata")
    censored: Annotated[dict[str, str], BeforeValidator(_pairs)] = Field(
        {}, description="For each censored time its column of events, such as 'died' or 'status=2'"
    )
    independent: bool = Field(False, description="Guess no groups, times, weights or censoring")
    encoding: str | None = Field(None, description="A text file's encoding, if not UTF-8")
    separator: str | None = Field(
        None, pattern=r"^[\t !#-~]$", description="The character between a text file's cells"
    )
    decimal: Literal[".", ","] | None = Field(None, description="The decimal mark")
    header: int | None = Field(
        None, ge=0, description="The row that holds the names, from 1; 0 if there is none"
    )
    skip: Annotated[list[Annotated[int, Field(ge=1)]], BeforeValidator(_listed)] = Field(
        [], description="Rows of the file that are not data, from 1"
    )
    sheet: str | int | None = Field(None, description="A workbook's sheet: name, or number from 1")

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode(name or "utf-8")
        except LookupError:
            raise ValueError("no such encoding; common ones are cp1252 and utf-16") from None
        return "utf-8-sig" if name and codecs.lookup(name).name == "utf-8" else name

    def codes(self, option: Literal["na", "valid"], column: str) -> list[Value]:
        """The entries of that option that apply to `column`."""
        given: dict[str, list[Value]] = getattr(self, option)
        return [*given.get("*", ()), *given.get(column, ())]

    def unsettled(self, column: str, suspects: list[float]) -> list[float]:
        """The suspected missing codes that the user has not called valid."""
        real = [number(code) for code in self.codes("valid", column)]
        return [plain(code) for code in suspects if code not in real]

    def mentioned(self) -> set[str]:
        """Every column that an option names."""
        typed = {*self.ordinal, *self.nominal, *self.latent, *self.continuous}
        return typed | {*self.drop, *self.keep} | {*self.na, *self.valid} - {"*"}

    def roles(self) -> dict[str, str]:
        """The columns that are declared to be the group, time, weight or strata, by that word."""
        given = {role: getattr(self, role) for role in ROLES}
        return {role: name for role, name in given.items() if name is not None}

    def insists_on(self, column: str) -> bool:
        """Whether the user has said that `column` is a variable."""
        return any(column in g for g in (self.keep, self.ordinal, self.nominal, self.continuous))

    @model_validator(mode="after")
    def _agree(self) -> Self:
        exclusive = [*combinations(("ordinal", "nominal", "continuous"), 2), ("drop", "keep")]
        exclusive.append(("nominal", "latent"))
        for one, other in exclusive:
            if both := set(getattr(self, one)) & set(getattr(self, other)):
                raise ValueError(
                    f"{listing(sorted(both))} is in both {one} and {other}; choose one"
                )
        for (one, name), (other, again) in combinations(self.roles().items(), 2):
            if name == again:
                raise ValueError(f"{name!r} is both {one} and {other}; choose one")
        for role, name in self.roles().items():
            if name in (*self.keep, *self.censored):
                raise ValueError(f"{name!r} is the {role}, so it cannot be a variable too")
        if self.time is not None and (self.weight or self.strata):
            raise ValueError(
                "lags cannot be weighted, so time cannot go with weight or strata. Leave out time "
                "for the population's relations, or the others for those over time"
            )
        return self
