"""Finding methods and presets in installed plugins."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy

from halfseen._base.errors import HalfseenError, unknown
from halfseen._kinds.method import Choice, Method

hookimpl = pluggy.HookimplMarker("halfseen")
_hookspec = pluggy.HookspecMarker("halfseen")
_OWN = "halfseen"


class _Hooks:
    @_hookspec
    def halfseen_methods(self) -> Iterable[type[Method]]:
        """Return method classes, of any kinds."""
        return ()

    @_hookspec
    def halfseen_presets(self) -> Iterable[Path]:
        """Return pipeline files; each is a preset named after its file."""
        return ()


@dataclass(frozen=True)
class Entry:
    """A method class, the name that selects it and the distribution that brought it."""

    name: str
    cls: type[Method]
    origin: str


class Registry:
    """Methods by kind and name. The first of a kind is its default."""

    def __init__(self) -> None:
        self.methods: dict[str, dict[str, Entry]] = {}
        self.presets: dict[str, Path] = {}
        self.broken: dict[str, str] = {}

    def add(self, plugin: object, origin: str) -> None:
        """Take in all of a plugin's methods and presets or, if any is faulty, none."""
        manager = pluggy.PluginManager("halfseen")
        manager.add_hookspecs(_Hooks)
        manager.register(plugin)
        manager.check_pending()
        classes = [_checked(cls) for found in manager.hook.halfseen_methods() for cls in found]
        paths = [Path(path) for found in manager.hook.halfseen_presets() for path in found]
        if not classes and not paths:
            raise HalfseenError("it offers nothing: mark halfseen_methods with @hookimpl")
        if len({(cls.kind, cls.name) for cls in classes}) < len(classes):
            raise HalfseenError("two of its methods of one kind have the same name")
        for cls in classes:
            entries = self.methods.setdefault(cls.kind, {})
            name = f"{origin}:{cls.name}" if cls.name in entries else cls.name
            entries[name] = Entry(name, cls, origin)
        for path in paths:
            self.presets[f"{origin}:{path.stem}" if path.stem in self.presets else path.stem] = path

    def origins(self, methods: Iterable[Method]) -> set[str]:
        """The distributions that brought these methods."""
        used = set(map(type, methods))
        return {e.origin for kind in self.methods.values() for e in kind.values() if e.cls in used}

    def add_installed(self) -> None:
        """Load every entry point, ours first. A broken one is recorded and harms nothing else."""
        points = [(p.dist.name if p.dist else p.name, p) for p in entry_points(group="halfseen")]
        for origin, point in sorted(points, key=lambda p: (p[0] != _OWN, p[0], p[1].name)):
            try:
                self.add(point.load(), origin)
            except (Exception, SystemExit) as error:
                self.broken[f"{origin} ({point.value})"] = f"{type(error).__name__}: {error}"

    def find(self, kind: str, name: str | None = None) -> type[Method]:
        """The class called `name` or `distribution:name`, or the kind's default."""
        entries = self.methods.get(kind, {})
        for entry in entries.values():
            if name in (None, entry.name, f"{entry.origin}:{entry.cls.name}"):
                return entry.cls
        raise self.with_broken(unknown(kind, name, entries))

    def with_broken(self, error: HalfseenError) -> HalfseenError:
        """The error for an unknown name, which may belong to a plugin that failed to load."""
        broken = (f" Plugin {who} failed to load: {why}." for who, why in self.broken.items())
        return HalfseenError(f"{error}{''.join(broken)}")

    def name_of(self, cls: type[Method]) -> str:
        """The name that selects `cls`. A class from no plugin never passes for one that is."""
        entries = self.methods.get(cls.kind, {})
        found = (entry.name for entry in entries.values() if entry.cls is cls)
        name = getattr(cls, "name", cls.__name__)
        return next(found, f"{cls.__module__}:{name}" if name in entries else name)


def _checked(cls: Any) -> type[Method]:
    if not (isinstance(cls, type) and issubclass(cls, Method) and hasattr(cls, "kind")):
        raise HalfseenError(f"{cls!r} is not a subclass of a kind in halfseen.plugin")
    if not isinstance(getattr(cls, "name", None), str):
        raise HalfseenError(f"{cls.__name__} has no `name`")
    if inspect.isabstract(cls):
        raise HalfseenError(f"{cls.__name__} lacks {', '.join(cls.__abstractmethods__)}()")
    return cls


@cache
def registry() -> Registry:
    """The registry of everything installed."""
    installed = Registry()
    installed.add_installed()
    return installed


def method(kind: str, choice: Choice = None) -> Method:
    """Make a method from its name and options.

    Parameters
    ----------
    kind : str
        One of "estimator", "imputer", "search", "test", "ess", "clustering", "dissimilarity",
        "mds", "simulator", "missingness" and "metric".
    choice : str, dict, class or method, optional
        A dict holds "name" and options. None, or a dict without a name, means the kind's default.

    Returns
    -------
    Method
        A frozen instance whose fields are its options. Every job takes it in place of a name.

    Examples
    --------
    >>> import halfseen as hs
    >>> search = hs.method("search", {"name": "pc", "alpha": 0.05})
    >>> search.name, search.alpha
    ('pc', 0.05)
    """
    if isinstance(choice, type) and issubclass(choice, Method):
        choice = _checked(choice)()
    if isinstance(choice, Method):
        if choice.kind != kind:
            raise HalfseenError(f"The {choice.label()} cannot serve as the {kind}.")
        return choice
    if choice is None or isinstance(choice, str):
        return registry().find(kind, choice)()
    if not isinstance(choice, Mapping):
        raise HalfseenError(f"The {kind} cannot be {choice!r}: give a name, a dict or a method.")
    options: dict[str, Any] = {str(key): value for key, value in choice.items()}
    return registry().find(kind, options.pop("name", None))(**options)


def spec(chosen: Method) -> dict[str, Any]:
    """The name and every option, as `method` takes them."""
    return {"name": registry().name_of(type(chosen)), **chosen.model_dump(mode="json")}
