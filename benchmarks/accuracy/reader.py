"""How often screening finds a planted fault, and how often it objects to a sound table.

python benchmarks/accuracy/reader.py --replicates 50
"""

import argparse
import warnings

import numpy as np

import halfseen as hs

ALARMS = {"copy", "dependent", "subgroup", "identifier", "missing-code"}
SOUND = {
    "MAR, 1000 x 20": {"name": "causal"},
    "MCAR, 200 x 50": {"name": "causal", "n": 200, "p": 50, "mechanism": "mcar"},
    "dense, 1000 x 20": {"name": "causal", "degree": 6, "mechanism": "none"},
    "all discrete, 50 x 5": {"name": "causal", "n": 50, "p": 5, "discrete": 1},
    "wide, 40 x 200": {"name": "causal", "n": 40, "p": 200, "mechanism": "none"},
    "groups, rho 2": {"name": "groups", "rho": 2},
}


def objects(frame):
    try:
        return any(note.code in ALARMS for note in hs.read(frame).notes)
    except hs.HalfseenError:
        return True


def finds(fault, p, gaps, seed):
    """Add a derived column, then make gaps at random in every column."""
    rng = np.random.default_rng(seed)
    frame = hs.simulate({"name": "causal", "p": p, "mechanism": "none"}, seed=seed).data
    parts = rng.choice(frame.columns, 1 if fault == "copy" else 4, replace=False)
    derived = np.sqrt(frame[parts[0]]) if fault == "copy" else frame[parts].sum(axis=1)
    frame = frame.assign(z=derived)
    gone = set(hs.read(frame.mask(rng.random(frame.shape) < gaps)).left_out)
    return gone == {"z"} or (fault == "copy" and gone == {parts[0]})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=50)
    seeds = range(parser.parse_args().replicates)
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    for name, design in SOUND.items():
        alarms = sum(objects(hs.simulate(design, seed=seed).data) for seed in seeds)
        print(f"{name}: false alarms in {alarms} of {len(seeds)} tables")
    for fault in ("copy", "total"):
        for p in (20, 100):
            for gaps in (0, 0.1, 0.3):
                found = sum(finds(fault, p, gaps, seed) for seed in seeds)
                print(f"{fault}, 1000 x {p}, {gaps:.0%} missing: found in {found} of {len(seeds)}")


if __name__ == "__main__":
    main()
