"""Asking R, or a recording of it, and judging halfseen by the answers."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import halfseen as hs
from halfseen.plugin import Context, HalfseenError, listing, unknown
from halfseen_oracle import bridge, cases, recording
from halfseen_oracle.check import Check, Measure, Methods, Questions, Unsuitable
from halfseen_oracle.checks import CHECKS
from halfseen_oracle.recording import Exchange
from halfseen_oracle.report import Finding, Report, Verdict

File = str | PathLike[str]


def compare(
    data: Any = None,
    *,
    only: Iterable[str] = (),
    swap: Mapping[str, Any] | None = None,
    record: File | None = None,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """Compare halfseen with live R, on the built-in cases or on `data`.

    `only` names checks or R packages. `swap` puts a method of your own in the place of a
    built-in, as in `{"estimator.kendall": MyKendall}`, and runs the checks of that built-in.
    `record` is a file for R's answers, with their inputs. Other keywords go to `halfseen.read`.
    """
    checks, methods = _choose(only, swap or {})
    if data is None and reading:
        raise HalfseenError(f"{listing(reading)} would be ignored: give a table to read.")
    if seed < 0:
        raise HalfseenError(f"seed cannot be {seed}: give 0 or more.")
    versions, context = {"R": bridge.version("base")}, Context(seed, quiet=False)
    notes: list[str] = []
    if data is None:
        tables = cases.built_in(context.rng())
    else:
        own, notes = cases.from_user(data, reading, context.rng())
        tables = [own]
    findings: list[Finding] = []
    exchanges: list[Exchange] = []
    with context.progress("Comparing with R", len(checks)) as advance:
        for check in checks:
            questions = _questions(check, tables, context if data is None else None)
            try:
                versions[_shown(check.package)] = bridge.version(check.package)
                findings += _ask(check, questions, methods, exchanges, advance)
            except (bridge.NotInstalled, Unsuitable) as reason:
                findings.append(_unmeasured(check, "", "skipped", str(reason)))
            advance()
    if record is not None:
        notes.append(_record(Path(record), checks, versions, exchanges))
    return _report(findings, versions, "live R", methods, notes)


def replay(
    path: File | None = None, *, only: Iterable[str] = (), swap: Mapping[str, Any] | None = None
) -> Report:
    """Compare halfseen with a recording, by default the one that it ships. This needs no R."""
    checks, methods = _choose(only, swap or {})
    versions, exchanges = recording.read(Path(path or recording.SHIPPED))
    findings: list[Finding] = []
    with Context(quiet=False).progress("Replaying", len(checks)) as advance:
        for check in checks:
            found = [
                f for e in exchanges if e.check == check.name for f in _judge(check, e, methods)
            ]
            findings += found or [_unmeasured(check, "", "skipped", "It is not in the recording.")]
            advance()
    return _report(findings, versions, "recording", methods, [])


def _choose(only: Iterable[str], swap: Mapping[str, Any]) -> tuple[list[Check], Methods]:
    wanted = {only} if isinstance(only, str) else set(only)
    known = [word for check in CHECKS for word in (check.name, check.package)]
    for word in wanted.difference(known):
        raise unknown("check or package", word, known)
    checks = [c for c in CHECKS if not wanted or wanted & {c.name, c.package}]
    tested = [key for check in checks for key in check.methods]
    for key in set(swap).difference(tested):
        raise unknown("method to swap in these checks:", key, tested)
    return [c for c in checks if not swap or set(swap) & set(c.methods)], Methods(swap)


def _questions(check: Check, tables: list[cases.Case], built_in: Context | None) -> Questions:
    for case in tables:
        for label, given in check.about(case):
            yield ", ".join(filter(None, (case.name, label))), given
    if built_in is not None:
        yield from check.special(built_in.child(check.name).rng())


def _ask(
    check: Check, questions: Questions, methods: Methods, exchanges: list[Exchange], advance: Any
) -> list[Finding]:
    findings, function = [], f"check_{check.name}".replace("-", "_")
    for label, given in questions:
        try:
            answer = bridge.call(check.package, function, advance, **given)
        except bridge.RError as error:
            findings.append(_unmeasured(check, label, "ERROR", str(error)))
            continue
        exchanges.append(Exchange(check.name, label, given, answer))
        findings += _judge(check, exchanges[-1], methods)
    return findings or [_unmeasured(check, "", "skipped", f"It needs {check.needs}.")]


def _judge(check: Check, asked: Exchange, methods: Methods) -> Iterator[Finding]:
    try:
        with warnings.catch_warnings(action="ignore", category=hs.HalfseenWarning):
            measures = list(check.judge(asked.given, asked.answer, methods))
    except Unsuitable as reason:
        yield _unmeasured(check, asked.case, "skipped", str(reason))
    except Exception as error:  # a fault in the method under test is a finding like any other
        yield _unmeasured(check, asked.case, "ERROR", f"{type(error).__name__}: {error}")
    else:
        yield from (_finding(check, asked.case, measure) for measure in measures)


def _finding(check: Check, case: str, measure: Measure) -> Finding:
    numbers = float(measure.difference), float(measure.tolerance)
    within: Verdict = "by design" if measure.by_design else "agrees"
    verdict = within if measure.difference <= measure.tolerance else "DISAGREES"
    why = measure.by_design
    return Finding(check.name, check.package, case, verdict, measure.quantity, *numbers, why)


def _unmeasured(check: Check, case: str, verdict: Verdict, remark: str) -> Finding:
    return Finding(check.name, check.package, case, verdict, remark=remark)


def _shown(package: str) -> str:
    return "R" if package == "base" else package


def _record(
    path: Path, checks: list[Check], versions: dict[str, str], exchanges: list[Exchange]
) -> str:
    if lacking := {check.package for check in checks if _shown(check.package) not in versions}:
        raise HalfseenError(
            f"Nothing was recorded, since R lacks {listing(sorted(lacking))}. Install what is "
            "missing, or choose checks with `only`."
        )
    recording.write(path, versions, exchanges)
    return f"Recorded {len(exchanges)} answers, with their inputs, in {path}."


def _report(
    findings: list[Finding], known: dict[str, str], source: Any, methods: Methods, notes: list[str]
) -> Report:
    swaps = [f"In the place of {key}: {chosen.label()}." for key, chosen in methods.swap.items()]
    return Report(tuple(findings), {**known, "halfseen": hs.__version__}, source, (*swaps, *notes))
