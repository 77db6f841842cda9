"""The command that lists what is installed, and checks it."""

import json
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

from typer import Argument, Exit, Option

from halfseen._base.errors import HalfseenError, unknown

if TYPE_CHECKING:
    from halfseen._registry import Entry, Registry


def plugins(
    names: Annotated[
        list[str] | None,
        Argument(help="Only these kinds, methods or distributions.", metavar="[NAME]..."),
    ] = None,
    check: Annotated[
        bool, Option("--check", help="Run the conformance checks; exit 1 if one fails.")
    ] = False,
) -> None:
    """List every method with its options and origin, the presets, and broken plugins."""
    from halfseen._registry import registry

    installed = registry()
    entries = [entry for kind in installed.methods.values() for entry in kind.values()]
    entries = _named(installed, entries, names or [])
    failed = check and not _check(entries)
    if not check:
        presets = [] if names else ["", "preset", *_presets(installed)]
        print("\n".join([*_methods(installed, entries), *presets]).lstrip())
    for plugin, error in installed.broken.items():
        print(f"\nbroken plugin {plugin}\n{textwrap.indent(error, '  ')}")
    if failed:
        raise Exit(1)


def _named(installed: "Registry", entries: list["Entry"], names: list[str]) -> list["Entry"]:
    known = [word for entry in entries for word in _words(entry)]
    for name in (name for name in names if name not in known):
        error = unknown("kind, method or distribution", name, (w for w in known if ":" not in w))
        raise installed.with_broken(error)
    return [entry for entry in entries if not names or set(names) & set(_words(entry))]


def _words(entry: "Entry") -> tuple[str, ...]:
    return entry.cls.kind, entry.name, entry.origin, f"{entry.origin}:{entry.cls.name}"


def _methods(installed: "Registry", entries: list["Entry"]) -> Iterator[str]:
    for kind in dict.fromkeys(entry.cls.kind for entry in entries):
        yield f"\n{kind}"
        for entry in (entry for entry in entries if entry.cls.kind == kind):
            default = ", the default" if entry.cls is installed.find(kind) else ""
            yield f"  {entry.name} (from {entry.origin}{default})"
            yield from _wrapped(entry.cls.description(), 4)
            for option, field in entry.cls.model_fields.items():
                yield from _wrapped(_option(option, field), 6)


def _option(name: str, field: Any) -> str:
    if field.is_required():
        value = "(required)"
    else:
        default = field.get_default(call_default_factory=True)
        value = "(optional)" if default is None else f"= {json.dumps(default, default=str)}"
    signs = {"gt": ">", "ge": ">=", "lt": "<", "le": "<="}
    allowed = [
        f"{sign} {getattr(bound, key)}"
        for bound in field.metadata
        for key, sign in signs.items()
        if getattr(bound, key, None) is not None
    ]
    if get_origin(field.annotation) is Literal:
        allowed = [" | ".join(map(str, get_args(field.annotation)))]
    limits = f" [{', '.join(allowed)}]" if allowed else ""
    return f"{name} {value}{limits}  {field.description or ''}"


def _presets(installed: "Registry") -> Iterator[str]:
    from halfseen._pipeline.plan import KINDS, load_preset

    for name in installed.presets:
        try:
            steps = {kind: step for kind, step in load_preset(name).items() if kind in KINDS}
        except HalfseenError as error:
            yield f"  {name}: broken. {error}"
            continue
        chosen = (f"{k} {s if isinstance(s, str) else s.get('name')}" for k, s in steps.items())
        yield from _wrapped(f"{name}: {', '.join(chosen)}", 2)


def _wrapped(text: str, indent: int) -> list[str]:
    margin = " " * indent
    return textwrap.wrap(text, 100, initial_indent=margin, subsequent_indent=margin + "    ")


def _check(entries: list["Entry"]) -> bool:
    from halfseen.testing import check_method

    counts = dict.fromkeys(("passed", "failed", "skipped"), 0)
    for entry in entries:
        print(f"{entry.cls.kind} {entry.name}", flush=True)
        for outcome in check_method(entry.cls):
            counts[outcome.verdict] += 1
            reason = f": {outcome.reason}" if outcome.reason else ""
            print(f"  {outcome.verdict:8}{outcome.check}{reason}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    return counts["passed"] > 0 and counts["failed"] == 0
