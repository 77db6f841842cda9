"""A design as plain JSON values, which tell whether two studies are the same."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from halfseen._kinds.method import Method
from halfseen._pipeline.plan import Plan
from halfseen._registry import registry, spec
from halfseen._studies.design import Design

_FORMER_DEFAULTS = [("copula", "max_sweeps", 2048), ("order", "restarts", 10)]


def describe(design: Design) -> dict[str, Any]:
    return {
        "seed": design.seed,
        "simulators": [identity(one) for one in design.simulators],
        "missingness": [identity(one) for one in design.missingness],
        "methods": {label: _steps(plan) for label, plan in design.methods.items()},
        "metrics": {label: identity(one) for label, one in design.metrics.items()},
    }


def _steps(plan: Plan) -> dict[str, Any]:
    given = plan.choices.model_dump(
        mode="json", include={"k", "levels", "knowledge"}, exclude_defaults=True
    )
    if plan.choices.preset and given.get("knowledge", {}).get("exogenous") == []:
        del given["knowledge"]["exogenous"]  # a preset's default
    given = {key: value for key, value in given.items() if value != {}}
    return given | {kind: identity(one) for kind, one in plan.methods.items()}


def with_defaults_of(old: dict[str, Any], design: Design) -> dict[str, Any]:
    """The description, with whatever the user left open as an `old` one has it. A release may add
    a step or move a default, and that makes no other study."""
    new = describe(design)
    for label, plan in design.methods.items():
        steps, before = new["methods"][label], old["methods"].get(label, {})
        for key in steps.keys() - before.keys():
            if key == "levels" or getattr(plan.choices, key) is None:
                del steps[key]
        for kind in plan.methods.keys() & before.keys():
            for option in (
                steps[kind].keys() - {"name", "#code"} - plan.methods[kind].model_fields_set
            ):
                if option not in before[kind]:
                    del steps[kind][option]
                elif (steps[kind]["name"], option, before[kind][option]) in _FORMER_DEFAULTS:
                    steps[kind][option] = before[kind][option]
    return new


def identity(method: Method) -> dict[str, Any]:
    """The name and options. A file stands for its content, and a class from no plugin for its
    code, since either can change under the same name."""
    found = spec(method)
    for key, value in method:
        if isinstance(value, Path) and value.is_file():
            found[key] = f"{value.name} #{_digest(value.read_bytes())}"
    cls = type(method)
    if all(entry.cls is not cls for entry in registry().methods.get(cls.kind, {}).values()):
        own = [f for base in cls.__mro__ for f in vars(base).values() if _written_with(f, cls)]
        found["#code"] = _digest(repr([_plain(f.__code__) for f in own]).encode())
    return found


def differences(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """Where two descriptions differ, in words."""
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old, 1)), dict(enumerate(new, 1))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield f"{path[1:]} was {old!r} and is now {new!r}"
        return
    for key in {**old, **new}:
        if key in old and key in new:
            yield from differences(old[key], new[key], f"{path}.{key}")
        else:
            yield f"{path}.{key} was {'added' if key in new else 'removed'}"[1:]


def _written_with(function: Any, cls: type) -> bool:
    return isinstance(function, FunctionType) and function.__module__ == cls.__module__


def _plain(value: Any) -> Any:
    """Code without its file name, line numbers or anything else that differs between runs."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_plain(constant) for constant in value.co_consts]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else value


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
