"""Time halfseen beside each installed peer, on the same input in the same run.

    python benchmarks/speed/run.py [WORD ...]

Only the cases whose names hold one of the words run. Each case gets a process of its own, in which
ours and the peers take turns after a warm-up; the figure is each one's fastest run. Work of under
0.1 s runs three times a turn, since the first finds the caches full of the other's data. Peak
memory is that of the process once ours has run, imports and input included, before any peer loads.
"""

import argparse
import importlib
import multiprocessing
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from harness import R_LIMIT

MODULES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if path.stem not in ("run", "harness", "shapes")
)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(module, number, budget):
    """The fastest turn of each contestant, and our peak memory in MB."""
    warnings.simplefilter("ignore")
    case = importlib.import_module(module).CASES[number]
    with redirect_stderr(StringIO()):
        works = {"ours": case.ours()}
        best = {"ours": seconds(works["ours"])}
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        for name, build in case.peers.items():
            try:
                works[name] = build()
            except ImportError:
                continue
            best[name] = seconds(works[name])
        end = time.perf_counter() + budget
        while True:
            for name, work in works.items():
                if name == "ours" or best[name] < 3 * budget:
                    runs = 3 if best[name] < 0.1 else 1
                    best[name] = min(best[name], *(seconds(work) for _ in range(runs)))
            if time.perf_counter() > end:
                return best, peak / (2**20 if sys.platform == "darwin" else 2**10)


def row(case, best, peak):
    ours = best.pop("ours")
    peer = verdict = ""
    if best:
        name = min(best, key=best.get)
        ratio = best[name] / ours
        over = "over " if name.startswith("R ") and best[name] >= R_LIMIT else ""
        peer = f"{name} {over}{best[name]:.3g} s"
        verdict = f"{over}{ratio:,.{2 if ratio < 2 else 1 if ratio < 20 else 0}f}x" + (
            "" if ratio >= case.target else " (missed)"
        )
    elif case.peers:
        peer = "not installed"
    target = f"{case.target:.3g}x" if case.peers else ""
    return f"| {case.name} | {ours:.3g} s | {peer} | {verdict} | {target} | {peak:.0f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="of a case's or its module's name")
    parser.add_argument("--seconds", type=float, default=3, help="of turns for each case")
    options = parser.parse_args()
    print("| Job | halfseen | Fastest peer | Ratio | Target | Peak MB |\n|---|---|---|---|---|---|")
    spawn = multiprocessing.get_context("spawn")
    for module in MODULES:
        for number, case in enumerate(importlib.import_module(module).CASES):
            if options.words and not any(w == module or w in case.name for w in options.words):
                continue
            with ProcessPoolExecutor(1, spawn) as pool:
                measured = pool.submit(measure, module, number, options.seconds).result()
            print(row(case, *measured), flush=True)


if __name__ == "__main__":
    main()
