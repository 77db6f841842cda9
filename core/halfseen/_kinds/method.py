"""What methods of every kind share."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from halfseen._base.errors import ContractError, require
from halfseen._base.notes import Note
from halfseen._base.options import Options
from halfseen._data.table import Table

T = TypeVar("T")


class Method(Options):
    """A frozen model whose fields are the method's options.

    Subclass one of the kinds, set `name`, and write the kind's one function. The first line of
    the docstring is the method's help, and `citation` goes into the report. Variables arrive
    sorted by name, so no result depends on the user's column order.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    citation: ClassVar[str] = ""
    takes_nominal: ClassVar[bool] = False
    """Whether the method handles nominal variables. If not, the pipeline refuses them for it."""
    takes_design: ClassVar[bool] = False
    """Whether it honours `table.design`. If not, the pipeline refuses a design for an estimator or
    imputer, and hands any other method an estimate without its table."""

    @classmethod
    def label(cls) -> str:
        return f"{cls.kind} {getattr(cls, 'name', cls.__name__)!r}"

    @classmethod
    def description(cls) -> str:
        """The first line of the docstring."""
        return (cls.__doc__ or "").strip().partition("\n")[0]


Choice = str | Mapping[str, object] | Method | type[Method] | None
"""A method's name, a dict of `name` and options, its class or an instance. None is the default."""


@contextmanager
def blame(method: Method) -> Iterator[None]:
    """Turn a broken contract into an error that names the method."""
    try:
        yield
    except ContractError as error:
        if error.method is not None:  # it came from a method that this one called
            raise
        raise ContractError(
            f"The {method.label()} returned {error}. That is a fault in {type(method).__module__}: "
            f"tell its author, or choose another {method.kind}.",
            method.label(),
        ) from None


def returned(found: object, expected: type[T]) -> T:
    """`found`, if it is what was `expected`."""
    require(isinstance(found, expected), f"{type(found).__name__}, not {expected.__name__}")
    notes = getattr(found, "notes", ()) if is_dataclass(found) else ()
    require(
        np.iterable(notes) and all(isinstance(n, Note) for n in notes), "notes that are no Notes"
    )
    require(isinstance(getattr(found, "diagnostics", {}), dict), "`diagnostics` that are no dict")
    return cast(T, found)


def as_array(found: object) -> np.ndarray:
    """`found` as an array. Ragged lists give one of objects, which no check accepts."""
    try:
        return np.asarray(found)
    except ValueError:
        return np.array(None)


def is_mask(matrix: object, size: int) -> bool:
    return isinstance(matrix, np.ndarray) and matrix.shape == (size, size) and matrix.dtype == bool


def is_symmetric(matrix: np.ndarray, size: int) -> bool:
    """Whether `matrix` is a finite and symmetric array of numbers with `size` rows."""
    fits = isinstance(matrix, np.ndarray) and matrix.shape == (size, size)
    if not (fits and matrix.dtype.kind in "fiu" and np.isfinite(matrix.sum())):
        return False
    return bool((matrix == matrix.T).all() or np.allclose(matrix, matrix.T))


def column_names(method: Method, found: object, table: Table) -> set[str]:
    """What a method returned as some names of the table's columns."""
    with blame(method):
        names: list[Any] = list(found) if isinstance(found, Iterable) else [None]
        require(all(name in table.names for name in names), "names that are not the table's")
    return set(names)
