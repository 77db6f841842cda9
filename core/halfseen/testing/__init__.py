"""Conformance checks for the authors of methods.

    @parametrize_with_checks(MyTest, MyTest(strict=True))
    def test_conforms(method, check):
        check(method)

`halfseen plugins --check NAME` runs the same checks on installed methods.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from unittest import SkipTest

from halfseen._base.context import serial_blas
from halfseen._base.errors import ContractError, HalfseenError
from halfseen._kinds.method import Method
from halfseen._registry import method as resolve
from halfseen.testing import _clusters, _common, _graphs, _queries, _scores, _studies, _tables

__all__ = ["Check", "Outcome", "check_method", "checks_for", "parametrize_with_checks"]

_MODULES = (_tables, _queries, _scores, _graphs, _clusters, _studies)
_BY_KIND = {kind: checks for module in _MODULES for kind, checks in module.CHECKS.items()}


@dataclass(frozen=True)
class Check:
    """One check. Call it on a method.

    It raises AssertionError on a fault, and SkipTest if it cannot apply.

    Attributes
    ----------
    name : str
        What is checked, such as "repeats_for_a_seed".
    function : callable
        The check itself, which takes an instance.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.testing import checks_for
    >>> method = hs.method("dissimilarity")
    >>> check = checks_for(method)[0]
    >>> check.name, check(method)
    ('is_described', None)
    """

    function: Callable[[Any], None]

    @property
    def name(self) -> str:
        """What is checked."""
        return self.function.__name__

    def __call__(self, method: Method | type[Method]) -> None:
        try:
            with serial_blas():
                self.function(_instance(method))
        except ContractError as error:
            raise AssertionError(str(error)) from None
        except HalfseenError as error:
            if isinstance(error, ImportError):  # the method says that it lacks a dependency
                raise SkipTest(str(error).partition("\n")[0]) from None
            raise


@dataclass(frozen=True)
class Outcome:
    """How one check went.

    Attributes
    ----------
    check : str
        The check's name.
    verdict : {"passed", "failed", "skipped"}
        A check is skipped if the method refuses its input with a HalfseenError.
    reason : str
        Why it failed or was skipped.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.testing import check_method
    >>> check_method(hs.method("dissimilarity"))[0]
    Outcome(check='is_described', verdict='passed', reason='')
    """

    check: str
    verdict: Literal["passed", "failed", "skipped"]
    reason: str = ""


def checks_for(method: Method | type[Method]) -> list[Check]:
    """List the checks that apply to a method.

    Parameters
    ----------
    method : Method or its class
        A class is checked with its default options.

    Returns
    -------
    list of Check
        Those of every method, and then those of its kind.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.testing import checks_for
    >>> "obeys_k" in [check.name for check in checks_for(hs.method("clustering"))]
    True
    """
    own = _BY_KIND[_kind(method)]
    nominal = (_common.takes_nominal_variables,) if _common.claims_nominal(method) else ()
    return [Check(function) for function in (*_common.CHECKS, *own, *nominal)]


def check_method(method: Method | type[Method]) -> list[Outcome]:
    """Run every check of a method.

    Parameters
    ----------
    method : Method or its class
        A class is checked with its default options.

    Returns
    -------
    list of Outcome
        One for each check. A failure raises nothing.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.testing import check_method
    >>> {outcome.verdict for outcome in check_method(hs.method("dissimilarity"))}
    {'passed'}
    """
    outcomes = []
    for check in checks_for(method):
        try:
            check(method)
            outcomes.append(Outcome(check.name, "passed"))
        except SkipTest as reason:
            outcomes.append(Outcome(check.name, "skipped", str(reason)))
        except Exception as error:
            what = "" if isinstance(error, AssertionError) else f"{type(error).__name__}: "
            outcomes.append(Outcome(check.name, "failed", f"{what}{error}"))
    return outcomes


def parametrize_with_checks(*methods: Method | type[Method]) -> Callable[..., object]:
    """Make each check of each method a pytest test.

    Parameters
    ----------
    *methods : Method or its class
        The methods to check.

    Returns
    -------
    callable
        A decorator for a test that takes `method` and `check`.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.testing import parametrize_with_checks
    >>> @parametrize_with_checks(hs.method("dissimilarity"))
    ... def test_conforms(method, check):
    ...     check(method)
    """
    import pytest

    cases = [
        pytest.param(m, check, id=f"{m.kind}-{getattr(m, 'name', 'unnamed')}-{check.name}")
        for m in methods
        for check in checks_for(m)
    ]
    return pytest.mark.parametrize(("method", "check"), cases)


def _kind(method: Any) -> str:
    cls = method if isinstance(method, type) else type(method)
    if not issubclass(cls, Method) or getattr(cls, "kind", None) not in _BY_KIND:
        raise HalfseenError(
            f"{method!r} is not a method. Give a subclass of a kind in halfseen.plugin, or an "
            "instance of one, such as `halfseen.method(kind, name)` returns."
        )
    return cls.kind


def _instance(method: Method | type[Method]) -> Method:
    if isinstance(method, type) and any(f.is_required() for f in method.model_fields.values()):
        raise SkipTest("It has a required option: check an instance, from Python.")
    return resolve(_kind(method), method)
