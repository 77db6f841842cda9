"""Every built-in method and preset, as an ordinary plugin."""

from pathlib import Path

from halfseen.plugin import Method, hookimpl
from halfseen_builtins import (
    ci_tests,
    clusterings,
    dissimilarities,
    ess,
    estimators,
    imputers,
    mds,
    metrics,
    missingness,
    searches,
    simulators,
)

_PIPELINE = (estimators, ess, ci_tests, searches, imputers, dissimilarities, mds, clusterings)
_STUDY = (simulators, missingness, metrics)


@hookimpl
def halfseen_methods() -> list[type[Method]]:
    return [cls for kind in (*_PIPELINE, *_STUDY) for cls in kind.METHODS]


@hookimpl
def halfseen_presets() -> list[Path]:
    return sorted((Path(__file__).parent / "presets").glob("*.toml"))
