"""Every public function and result teaches its own use, with an example that runs."""

import dataclasses
import doctest
import inspect
import re
from functools import cached_property

import pytest

import halfseen as hs
from halfseen import metrics, plugin, sklearn, testing
from halfseen._api.reading import ReadKeywords
from halfseen._reading.options import ReadOptions
from halfseen._studies.result import Study


def exported(*modules):
    return {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}


def members(classes):
    """The public methods and properties that halfseen gives the classes, by qualified name."""
    found = {}
    for cls in filter(inspect.isclass, classes):
        for base in (b for b in cls.__mro__ if b.__module__.startswith("halfseen")):
            for name, member in vars(base).items():
                is_property = isinstance(member, property | cached_property)
                if not name.startswith("_") and (is_property or inspect.isroutine(member)):
                    found[f"{base.__name__}.{name}"] = getattr(base, name)
    return found


def routines(named):
    return {name: f for name, f in named.items() if inspect.isfunction(f) or inspect.ismethod(f)}


def each(named):
    return pytest.mark.parametrize("subject", named.values(), ids=named)


PUBLIC = exported(hs, metrics, sklearn, testing) | {"Study": Study, "Simulation": plugin.Simulation}
MEMBERS = members(PUBLIC.values())
FUNCTIONS = routines(PUBLIC | MEMBERS)
CLASSES = {n: c for n, c in PUBLIC.items() if inspect.isclass(c) and not issubclass(c, Exception)}
FOR_AUTHORS = routines(exported(plugin) | members(exported(plugin).values()))
del FOR_AUTHORS["halfseen.plugin.kernel"]  # numba has no types for what it returns


def entries(subject, section):
    """The names that one section of a numpydoc docstring describes."""
    pattern = rf"^{section}\n-+\n(.*?)(?:\n\n|\Z)"
    found = re.search(pattern, inspect.getdoc(subject) or "", re.MULTILINE | re.DOTALL)
    heads = re.findall(r"^(\S.*?)(?: : .*)?\n    \S", found[1] if found else "", re.MULTILINE)
    return {name.strip(" *") for head in heads for name in head.split(",")}


def parameters(subject):
    return set(inspect.signature(subject).parameters) - {"self"}


def example(subject):
    return doctest.DocTestParser().get_doctest(inspect.getdoc(subject) or "", {}, "", None, 0)


@each(PUBLIC)
def test_has_an_example(subject):
    assert "\nExamples\n--------\n>>> " in inspect.getdoc(subject)


@each({name: subject for name, subject in (PUBLIC | MEMBERS).items() if example(subject).examples})
def test_example_runs(subject, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(example(subject), out=report.append).failed, "".join(report)


@each(MEMBERS)
def test_member_has_a_docstring(subject):
    assert inspect.getdoc(subject)


@each(FUNCTIONS)
def test_function_describes_its_parameters_and_what_it_returns(subject):
    keywords = set(ReadKeywords.__annotations__) if subject is hs.read else set()
    assert entries(subject, "Parameters") == parameters(subject) | keywords
    assert entries(subject, "Returns")


@each(CLASSES)
def test_class_describes_its_fields(subject):
    section = "Attributes" if dataclasses.is_dataclass(subject) else "Parameters"
    assert entries(subject, section) >= parameters(subject)
    assert entries(subject, "Attributes")


@each(FUNCTIONS | FOR_AUTHORS | {n: c for n, c in CLASSES.items() if ".sklearn." in n})
def test_signature_is_typed_without_any(subject):
    signature = inspect.signature(subject)
    hints = [signature.parameters[name].annotation for name in parameters(subject)]
    assert signature.empty not in [*hints, signature.return_annotation]
    # The source, since numpy's own aliases expand to types that mention Any.
    source = inspect.getsource(subject.__init__ if inspect.isclass(subject) else subject)
    header = re.search(r"def .*?\) -> .*?:\s", source, re.DOTALL)[0]
    assert not re.search(r"\bAny\b", header)


def test_the_keywords_of_read_are_its_options():
    assert list(ReadKeywords.__annotations__) == list(ReadOptions.model_fields)
