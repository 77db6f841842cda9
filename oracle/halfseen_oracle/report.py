"""What the oracle found."""

import json
import math
from collections import Counter
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

Verdict = Literal["agrees", "by design", "skipped", "DISAGREES", "ERROR"]
_FAILURES = ("DISAGREES", "ERROR")


@dataclass(frozen=True)
class Finding:
    """One quantity of one case, set beside R's. `remark` explains any verdict but agreement."""

    check: str
    package: str
    case: str
    verdict: Verdict
    quantity: str = ""
    difference: float | None = None
    tolerance: float | None = None
    remark: str = ""

    def __str__(self) -> str:
        if self.difference is None:
            return f"  {self.verdict:10}{': '.join(filter(None, (self.case, self.remark)))}"
        numbers = f"difference {self.difference:<8.2g} tolerance {self.tolerance:.2g}"
        line = f"  {self.verdict:10}{self.case + ': ' + self.quantity:64} {numbers}"
        return f"{line}\n{'':12}{self.remark}" if self.remark else line


@dataclass(frozen=True, repr=False)
class Report:
    """`versions` has halfseen's and those of R and its packages; `source` says who answered."""

    findings: tuple[Finding, ...]
    versions: dict[str, str]
    source: Literal["live R", "recording"]
    notes: tuple[str, ...] = ()

    @property
    def counts(self) -> Counter[str]:
        return Counter(finding.verdict for finding in self.findings)

    @property
    def verdict(self) -> Literal["passed", "failed", "nothing checked"]:
        if any(self.counts[verdict] for verdict in _FAILURES):
            return "failed"
        return "passed" if self.counts["agrees"] + self.counts["by design"] else "nothing checked"

    def __bool__(self) -> bool:
        """True only if something was compared, and nothing disagreed or broke."""
        return self.verdict == "passed"

    def __repr__(self) -> str:
        lines, heading = [], None
        for finding in self.findings:
            if finding.check != heading:
                heading = finding.check
                lines.append(f"{finding.check} ({finding.package})")
            lines.append(str(finding))
        versions = ", ".join(f"{name} {version}" for name, version in self.versions.items())
        counts = ", ".join(f"{verdict.lower()} {count}" for verdict, count in self.counts.items())
        failed = dict.fromkeys(f.check for f in self.findings if f.verdict in _FAILURES)
        where = f" See {', '.join(failed)}." if failed else ""
        ending = f"Against {self.source}: {versions}.", f"{self.verdict.upper()}: {counts}.{where}"
        return "\n".join([*lines, "", *self.notes, *ending])

    def save(self, path: str | PathLike[str]) -> None:
        """Write the report as JSON, in which a difference that is not finite is null."""
        findings = [asdict(finding) for finding in self.findings]
        for finding in findings:
            if not math.isfinite(finding["difference"] or 0):
                finding["difference"] = None
        head = {"format": 1, "verdict": self.verdict, "counts": dict(self.counts)}
        whole = {**head, **asdict(self), "findings": findings}
        Path(path).write_text(json.dumps(whole, indent=1, allow_nan=False), encoding="utf-8")
