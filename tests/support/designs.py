"""Small tables whose rows are not independent."""

import numpy as np
import pandas as pd


def schools(groups=60, size=15, seed=0):
    """Within schools a -> b, and c is unrelated. Between them, a and c go together, and `funds`,
    which is constant in a school, raises c."""
    rng = np.random.default_rng(seed)
    school = np.repeat(np.arange(groups), size)
    level, funds = rng.standard_normal((2, groups))[:, school]
    a, b, c = rng.standard_normal((3, len(school)))
    columns = {"a": a + level, "b": 0.6 * a + b - level, "c": c + level + 1.5 * funds}
    return pd.DataFrame(columns | {"funds": funds, "school": school + 100})


def diary(people=200, waves=6, carry=0.4, seed=0):
    """a -> b within a wave, a -> c at the next, and each follows its own past. The stable levels
    go together, and all rise with time."""
    rng = np.random.default_rng(seed)
    level, state, kept = rng.standard_normal((people, 1)), np.zeros((people, 3)), []
    for wave in range(-10, waves):
        noise = rng.standard_normal((people, 3))
        a = carry * state[:, 0] + noise[:, 0]
        state = carry * state + noise + np.c_[0 * a, 0.6 * a, 0.4 * state[:, 0]]
        kept.append(state + level + 0.3 * wave)
    frame = pd.DataFrame(np.stack(kept[10:], 1).reshape(-1, 3), columns=[*"abc"])
    person, wave = np.divmod(np.arange(len(frame)), waves)
    return frame.assign(person=person + 1, wave=wave + 1)


def trial(n=1500, seed=0):
    """`drug` is random and halves the hazard, which `risk` raises. Those who came `late` were
    followed for less long."""
    rng = np.random.default_rng(seed)
    risk, late = rng.standard_normal((2, n))
    drug = rng.integers(2, size=n)
    until = rng.exponential(size=n) / np.exp(0.5 * risk + np.log(0.5) * drug)
    followed = np.exp(0.3 - 0.8 * late)
    columns = {"days": 100 * np.minimum(until, followed), "died": 1 * (until < followed)}
    return pd.DataFrame({"drug": drug, "risk": risk, "late": late} | columns)


def joined(graph):
    """Each edge as its two nodes, in the order of their names."""
    return {tuple(sorted(pair)) for pair in graph.arcs[["source", "target"]].to_numpy().tolist()}


def note(part, code):
    [found] = [each.message for each in part.notes if each.code == code]
    return found
