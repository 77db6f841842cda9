"""Every step on tables of many shapes, with no peer: seconds, and each shape's peak memory.

python benchmarks/speed/shapes.py [SHAPE ...] [--all-methods]
"""

import argparse
import resource
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pandas as pd

import halfseen as hs


def causal(n, p, **design):
    return hs.simulate("causal", n=n, p=p, seed=77, **design).data


def binary():
    table = causal(2000, 40, discrete=0)
    return (table > table.median()).astype(float).where(table.notna())


def sparse():
    return hs.ampute(causal(2000, 30, mechanism="none"), "mcar", rate=0.6)


def hubs():
    rng = np.random.default_rng(77)
    centres = rng.standard_normal((2000, 3))
    leaves = centres.repeat(20, axis=1) * rng.uniform(0.4, 1, 60) + rng.standard_normal((2000, 60))
    return hs.ampute(pd.DataFrame(np.c_[centres, leaves]).add_prefix("x"), "mcar", rate=0.1)


def nominal():
    rng, table = np.random.default_rng(77), causal(2000, 20, mechanism="none", discrete=0)
    for name in table.columns[:10]:
        table[name] = rng.permutation(list("vwxyz"))[pd.qcut(table[name], 5, labels=False)]
    return hs.ampute(table, "mcar", rate=0.1)


SHAPES = {
    "50 x 5": partial(causal, 50, 5),
    "1,000 x 20": partial(causal, 1000, 20),
    "10,000 x 100": lambda: causal(100_000, 100).head(10_000),
    "100,000 x 100": partial(causal, 100_000, 100),
    "200 x 1,000": partial(causal, 200, 1000),
    "2,000 x 40, all binary": binary,
    "2,000 x 30, 60% missing": sparse,
    "2,000 x 63, hubs of degree 20": hubs,
    "2,000 x 20, ten nominal": nominal,
}
OTHERS = {
    hs.correlate: ("estimator", "kendall spearman pearson em"),
    hs.impute: ("imputer", "copula listwise mean em da pls"),
    hs.discover: ("search", "pc fci"),
    hs.cluster: ("clustering", "forgy hierarchical"),
}


def measure(shape, all_methods):
    warnings.simplefilter("ignore")
    seconds = {}

    def timed(name, work, *arguments, **options):
        start = time.perf_counter()
        try:
            made = work(*arguments, **options)
        except hs.HalfseenError:
            seconds[name] = "refused"
            return None
        seconds[name] = f"{time.perf_counter() - start:.2f}"
        return made

    with tempfile.TemporaryDirectory() as folder:
        hs.analyze(hs.simulate("survey").data).save(folder)  # loads the libraries and kernels
        table = timed("read", hs.read, SHAPES[shape]())
        estimate = timed("correlate", hs.correlate, table)
        graph = timed("discover", hs.discover, estimate)
        partition = timed("cluster", hs.cluster, estimate)
        record = hs.load(folder).record
        timed("save", hs.Result(record, None, estimate, graph, partition).save, folder)
    seconds["sweeps"] = str(estimate.diagnostics["sweeps"])
    for job, (kind, names) in OTHERS.items() if all_methods else ():
        for name in names.split():
            data = estimate if job in (hs.discover, hs.cluster) else table
            timed(f"{kind} {name}", job, data, **{kind: name})
    return seconds | {"peak MB": str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help="parts of the shapes' names")
    parser.add_argument("--all-methods", action="store_true")
    options = parser.parse_args()
    for shape in SHAPES:
        if not options.shapes or any(word in shape for word in options.shapes):
            with ProcessPoolExecutor(1) as pool:
                found = pool.submit(measure, shape, options.all_methods).result()
            print(f"{shape}: " + ", ".join(map(" ".join, found.items())), flush=True)
