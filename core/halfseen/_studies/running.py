"""Running a study from its start, or from where it stopped."""

import re
import tomllib
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from importlib.metadata import version
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from halfseen._base.context import Context, start
from halfseen._base.door import plot_study
from halfseen._base.errors import HalfseenError, HalfseenWarning
from halfseen._base.workers import as_finished
from halfseen._registry import registry
from halfseen._storage.csv import to_csv
from halfseen._studies import checkpoints, replicate
from halfseen._studies.design import Design, StudyOptions, resolve
from halfseen._studies.record import describe
from halfseen._studies.result import Study, place


def study(
    source: str | PathLike[str] | Mapping[str, object] | None = None,
    *,
    out: str | PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    retry: bool = False,
    **keys: object,
) -> Study:
    """Compare methods on simulated tables.

    Every method runs on each replicate of each simulator and mechanism of missingness, and every
    metric scores it. The result is the same for any `jobs` or `scheduler`.

    Parameters
    ----------
    source : path or dict, optional
        A study file, or a dict like one.
    out : path, optional
        A folder in which replicates are saved as they finish. The same call then resumes.
    jobs : int, optional
        The number of processes. By default, one for each core.
    scheduler : str, optional
        The address of a Dask scheduler, in place of `jobs`.
    retry : bool, default False
        When resuming, run the failed replicates again.
    **keys
        Set or override the file's keys: `simulators`, `missingness`, `methods`, `metrics`,
        `replicates`, `seed` and `pool`.

    Returns
    -------
    Study
        See its `summary`, `table` and `plot`.

    Examples
    --------
    >>> import halfseen as hs
    >>> found = hs.study(
    ...     simulators={"name": "causal", "p": 4, "vary": {"n": [100, 200]}},
    ...     methods={"rank": "rank-pc"},
    ...     metrics=["shd"],
    ...     replicates=2,
    ...     jobs=1,
    ... )
    >>> found.summary[["n", "method", "metric", "count"]]
         n method metric  count
    0  100   rank    shd      2
    1  200   rank    shd      2
    """
    given, base = _given(source)
    options = StudyOptions(**{**given, **keys})
    if scheduler is not None and jobs is not None:
        raise HalfseenError("jobs would be ignored: the scheduler's workers do the work.")
    context, design = start(options.seed, jobs), resolve(options, base)
    replicate.check_truths(design)
    folder = None if out is None else Path(out).expanduser()
    record: dict[str, Any] = {
        "format": checkpoints.FORMAT,
        "design": describe(design),
        "replicates": options.replicates,
        "pool": options.pool,
        "versions": [_versions(design)],
    }
    Study(record, []).kept(options.pool)
    saved = checkpoints.reopen(folder, design) if folder else None
    done = {place(x): x for x in (saved.lines if saved else ()) if not (retry and _errors(x))}
    tasks = list(replicate.tasks(design, options.replicates))
    left = [task for task in tasks if task[:3] not in done]
    if saved:
        record["versions"] = _resumed(saved.record["versions"], _versions(design), bool(left))
        record["design"] = record["design"] if left else saved.record["design"]
    saving = checkpoints.appending(folder, record) if folder else nullcontext(lambda line: None)
    with saving as save:
        for line in _run(design, left, len(tasks), context, scheduler):
            save(line)
            done[place(line)] = line
    result = Study(record, [done[task[:3]] for task in tasks])
    if folder:
        _export(result, folder, context.jobs if left and scheduler is None else 1)
    _announce_failures(result)
    return result


def _given(source: Any) -> tuple[Mapping[str, Any], Path]:
    """The study's keys, and the folder in which its paths start."""
    if source is None or isinstance(source, Mapping):
        return source or {}, Path()
    try:
        return tomllib.loads(Path(source).read_text(encoding="utf-8-sig")), Path(source).parent
    except (OSError, ValueError, TypeError) as error:
        raise HalfseenError(f"Cannot read the study file {source}: {error}.") from None


def _run(
    design: Design, left: list[replicate.Task], total: int, context: Context, scheduler: str | None
) -> Iterator[dict[str, Any]]:
    run, lost = partial(replicate.run, design), partial(replicate.failed, design)
    with context.progress("Replicates", total) as advance:
        advance(total - len(left))
        for _, line in as_finished(run, left, context.jobs, scheduler, lost):
            yield line
            advance()


def _versions(design: Design) -> dict[str, str]:
    steps = [step for plan in design.methods.values() for step in plan.methods.values()]
    used = [*design.simulators, *design.missingness, *design.metrics.values(), *steps]
    packages = {"halfseen", "numpy", *registry().origins(used)}
    return {package: version(package) for package in sorted(packages)}


def _resumed(before: list[dict[str, str]], now: dict[str, str], adding: bool) -> list[Any]:
    if now in before or not adding:
        return before
    message = (
        f"warning: The saved replicates were made with {before[-1]}, and the rest are made with "
        f"{now}. Use a new folder to make all of them with one version."
    )
    warnings.warn(message, HalfseenWarning, stacklevel=3)
    return [*before, now]


def _export(result: Study, folder: Path, jobs: int) -> None:
    checkpoints.write(folder / checkpoints.RESULTS, to_csv(result.table).encode())
    checkpoints.write(folder / checkpoints.SUMMARY, to_csv(result.summary).encode())
    for i, picture in as_finished(partial(_png, result.summary), result.metrics, jobs):
        name = "-".join([str(i + 1), *re.findall(r"[a-z0-9]+", result.metrics[i].lower()[:60])])
        checkpoints.write(folder / checkpoints.PLOTS / f"{name}.png", picture)


def _png(summary: Any, metric: str) -> bytes:
    picture = BytesIO()
    plot_study(summary, metric).savefig(picture, format="png", dpi=130)
    return picture.getvalue()


def _errors(line: dict[str, Any]) -> set[tuple[str, str]]:
    scores = ((method, s) for method, found in line["scores"].items() for s in found.values())
    return {(method, score["error"]) for method, score in scores if isinstance(score, dict)}


def _announce_failures(result: Study) -> None:
    errors = [error for line in result.lines for error in sorted(_errors(line))]
    first = dict(reversed(errors))
    lines = [
        f"warning: {method!r} failed on {count:,} of {len(result.lines):,} tables, which its means "
        f"leave out. The first error: {first[method]}"
        for method, count in Counter(method for method, _ in errors).items()
    ]
    if lines:
        warnings.warn("\n".join(lines), HalfseenWarning, stacklevel=3)
