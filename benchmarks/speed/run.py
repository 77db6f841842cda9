"""Time halfseen beside each installed peer, on the same input in the same run.

    python benchmarks/speed/run.py [WORD ...]

Only the cases whose names hold one of the words run. Each case gets a process of its own, in which
ours and the peers take turns after a warm-up; the figure is each one's fastest run. Work of under
0.1 s runs three times a turn, since the first finds the caches full of the other's data. Peak
memory is that of the process once ours has run, imports and input included, before any peer loads.
A peer whose result is not the same as ours gets no ratio.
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

MODULES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if path.stem not in ("run", "harness", "order", "shapes")
)


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def measure(module, number, budget):
    """The fastest turn of each contestant, the peers that found something else, and our peak
    memory in MB."""
    warnings.simplefilter("ignore")
    case = importlib.import_module(module).CASES[number]
    with redirect_stderr(StringIO()):
        works, best, unlike = {"ours": case.ours()}, {}, []
        best["ours"], found = timed(works["ours"])
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        found = found if case.same else None
        for name, build in case.peers.items():
            try:
                works[name] = build()
            except ImportError:
                continue
            best[name], theirs = timed(works[name])
            if case.same and not case.same(found, theirs):
                unlike.append(name)
        end = time.perf_counter() + budget
        while True:
            for name, work in works.items():
                if name == "ours" or best[name] < 3 * budget:
                    runs = 3 if best[name] < 0.1 else 1
                    best[name] = min(best[name], *(timed(work)[0] for _ in range(runs)))
            if time.perf_counter() > end:
                return best, unlike, peak / (2**20 if sys.platform == "darwin" else 2**10)


def row(case, best, unlike, peak):
    ours = best.pop("ours")
    peer, verdict = "not installed" if case.peers else "", ""
    if best:
        name = min(best, key=best.get)
        ratio = best[name] / ours
        peer = f"{name} {best[name]:.3g} s"
        verdict = f"{ratio:,.{2 if ratio < 2 else 1 if ratio < 20 else 0}f}x"
        if name in unlike:
            verdict = "none: the results differ"
    return f"| {case.name} | {ours:.3g} s | {peer} | {verdict} | {peak:.0f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="of a case's or its module's name")
    parser.add_argument("--seconds", type=float, default=3, help="of turns for each case")
    options = parser.parse_args()
    print("| Job | halfseen | Fastest peer | Ratio | Peak MB |\n|---|---|---|---|---|")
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
