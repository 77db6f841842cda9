"""Tables whose rows are not independent: wrong edges, coverage, cost, and real tables.

python benchmarks/accuracy/designs.py worlds|effects|cost [--tables 40] [--first-seed 100]
python benchmarks/accuracy/designs.py real FOLDER     (colon, brandsma and nhanes_design, as CSV)
"""

import argparse
import time
import tracemalloc
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import expit

import halfseen as hs

warnings.simplefilter("ignore", hs.HalfseenWarning)


def wrong(made, **options):
    found, true = (
        {frozenset(pair) for pair in graph.arcs[["source", "target"]].to_numpy().tolist()}
        for graph in (hs.discover(made.data, jobs=1, **options), made.graph)
    )
    return len(found ^ true)


def series(rng, *carry, trend=0, noise=0):
    values = lfilter([1], [1, *np.negative(carry)], rng.standard_normal((350, 6)), axis=0)[50:]
    values += trend * np.linspace(0, 1, 300)[:, None] + noise * rng.standard_normal(values.shape)
    frame = pd.DataFrame(values).assign(date=pd.date_range("2020-01-01", periods=300))
    return len(hs.discover(frame, jobs=1).edges.query("source != target"))


def worlds(seed):
    grouped = hs.simulate("grouped", groups=80, size=25, seed=seed)
    weighted, rng = hs.simulate("weighted", n=6000, seed=seed), np.random.default_rng(seed)
    errors = [
        np.abs(hs.correlate(weighted.data, drop=drop).correlations - weighted.correlations).max()
        for drop in ([], ["weight"])
    ]
    return {
        "grouped": wrong(grouped),
        "grouped, ignored": wrong(grouped, drop=["school"]),
        "panel": wrong(hs.simulate("panel", seed=seed)),
        "weighted": errors[0],
        "weighted, ignored": errors[1],
        "series, autocorrelated": series(rng, 0.9),
        "series, with a trend": series(rng, 0.5, trend=8),
        "series, a random walk": series(rng, 1),
        "series, measured with error": series(rng, 0.95, noise=2),
    }


def studies(rng):
    """Each table, its question, and the true main contrast. `z` confounds, and has gaps."""
    unit = np.repeat(np.arange(50), 30)
    z, x, y, chance = rng.standard_normal((4, len(unit)))
    level, arm = rng.standard_normal((2, 50))[:, unit]
    frame = pd.DataFrame({"z": np.where(rng.random(len(z)) < 0.2, np.nan, z)})
    dose, drug = level + 0.5 * z + x, rng.random(len(z)) < expit(z + 0.5 * arm)
    grouped = frame.assign(x=dose, arm=arm > 0, y=0.5 * dose + z - 2 * level + (arm > 0) + y)
    yield "within groups", grouped.assign(school=unit), "x", 0.5
    yield "between groups", grouped.assign(school=unit), "arm", 1
    outcome = drug * (1 + z) + z + 0.5 * level + y
    drawn = np.where(outcome > 1, 1, 0.3)
    survey = frame.assign(x=drug, y=outcome, psu=unit % 2, stratum=unit // 2, pweight=1 / drawn)
    yield "a survey", survey[rng.random(len(z)) < drawn], "x", 1
    until, followed = rng.exponential(size=len(z)) / np.exp(0.7 * z - 0.5 * drug), np.exp(chance)
    ended = frame.assign(x=drug, days=np.minimum(until, followed), died=until < followed)
    yield "a hazard ratio", ended, "x", np.exp(-0.5)
    cause, noise = lfilter([1], [1, -0.5], rng.standard_normal((2, 300, 26)))
    later = lfilter([0, 0.3], [1, -0.5], cause) + noise
    own = rng.standard_normal((300, 1))
    person, wave = np.divmod(np.arange(1800), 6)
    columns = {"x": (cause + own)[:, 20:].ravel(), "y": (later + own)[:, 20:].ravel()}
    yield "a lag", pd.DataFrame(columns).assign(person=person, wave=wave), "x[t-1]", 0.3


def effects(seed):
    found = {}
    for name, frame, cause, truth in studies(np.random.default_rng(seed)):
        outcome, adjust = "y" if "y" in frame else "days", ["z"] if "z" in frame else None
        main = hs.effect(frame, cause, outcome, adjust=adjust, jobs=1).contrasts.iloc[0]
        found[f"{name}: bias"] = main["estimate"] / truth - 1
        found[f"{name}: coverage"] = float(main["lower"] <= truth <= main["upper"])
    return found


def spent(job, frame, **options):
    times = []
    for _ in range(4):
        start = time.perf_counter()
        job(frame, **options)
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    job(frame, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([min(times), peak])


def cost():
    """Beside the same variables without the design; a panel, beside them and their lags."""
    for name, options in (
        ("grouped", {"groups": 80, "size": 25}),
        ("grouped", {"p": 20, "groups": 5000, "size": 8}),
        ("weighted", {"n": 6000}),
        ("panel", {}),
        ("panel", {"p": 20, "people": 3000}),
    ):
        frame = hs.simulate(name, **options).data
        wide = hs.read(frame).with_lags()
        plain = pd.DataFrame(wide.values, columns=wide.names)
        for job in (hs.correlate, hs.discover, hs.analyze):
            ratios = spent(job, frame) / spent(job, plain, independent=True)
            print(name, options, job.__name__, "time {:.1f}x, memory {:.1f}x".format(*ratios))


def real(folder):
    print(hs.effect(folder / "colon.csv", "rx", "time").contrasts.round(3).to_string())
    for file, outcome, causes, nominal in (
        ("brandsma.csv", "lpo", ["iqv", "ses", "sex", "ssi"], []),
        ("nhanes_design.csv", "HI_CHOL", ["agecat", "RIAGENDR"], ["race"]),
    ):
        frame = pd.read_csv(folder / file)
        for cause in causes:
            adjust = [other for other in causes if other != cause]
            for rows in (frame, frame.dropna(subset=[outcome, *causes])):
                found = hs.effect(rows, cause, outcome, adjust=adjust, nominal=nominal).contrasts
                found = found[found["scale"] == found["scale"].iloc[-1]].round(3)
                print(cause, len(rows), "rows", found.to_string(header=False), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("worlds", "effects", "cost", "real"))
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=100)
    given = parser.parse_args()
    if given.part == "cost":
        cost()
    elif given.part == "real":
        real(given.folder)
    else:
        seeds = range(given.first_seed, given.first_seed + given.tables)
        with ProcessPoolExecutor(2) as pool:
            runs = pd.DataFrame(pool.map({"worlds": worlds, "effects": effects}[given.part], seeds))
        print(runs.agg(["mean", "max"]).T.round(3).to_string())
