"""Questionnaires whose constructs are known."""

import numpy as np
import pandas as pd

CUTS = [-1.2, -0.4, 0.4, 1.2]


def answered(frame, names, items=4, noise=0.8, cuts=CUTS, seed=99):
    """The frame with items in place of those columns, and the scales. Each second item is
    reversed."""
    rng, columns, scales = np.random.default_rng(seed), {}, {}
    for name in names:
        scales[name] = [f"{name}_{k + 1}" for k in range(items)]
        for k, item in enumerate(scales[name]):
            values = (frame[name] - frame[name].mean()) / frame[name].std() * (-1 if k == 1 else 1)
            columns[item] = np.digitize(
                (values + noise * rng.normal(size=len(frame))) / np.hypot(1, noise), cuts
            )
    return frame.drop(columns=[*names]).assign(**columns), scales


def chain(n=1500, slope=0.6, seed=0):
    """age -> stress -> sleep -> mood, each with a variance of 1."""
    rng, columns = np.random.default_rng(seed), {}
    last = rng.standard_normal(n)
    columns["age"] = (50 + 10 * last).round(1)
    for name, weight in (("stress", 0.4), ("sleep", slope), ("mood", slope)):
        last = columns[name] = weight * last + (1 - weight**2) ** 0.5 * rng.standard_normal(n)
    return pd.DataFrame(columns)


def wellbeing(**options):
    return answered(chain(**options), ["stress", "sleep", "mood"])


def facets(domains=3, each=3, n=800, share=0.75, seed=0, **options):
    """Narrow scales such as `ab`, of which those with one first letter share a broad factor."""
    rng, columns = np.random.default_rng(seed), {}
    for domain in "abcdefgh"[:domains]:
        broad = rng.standard_normal(n)
        for facet in "abcdefgh"[:each]:
            columns[domain + facet] = share * broad + (1 - share**2) ** 0.5 * rng.standard_normal(n)
    return answered(pd.DataFrame(columns), columns, seed=seed + 1, **options)
