import numpy as np
import pandas as pd
from scipy.special import expit

BEFORE = [["risk", "weight", "clinic"], ["drug"], ["rest", "mmHg", "visits"]]


def patients(seed=0, n=3000):
    """The drug lowers mmHg by 6, of which 2 by way of rest. risk confounds; weight moves only
    mmHg, and clinic only the drug; visits follow from both drug and mmHg."""
    rng = np.random.default_rng(seed)
    risk, weight, clinic, *noise = rng.standard_normal((6, n))
    drug = 1 * (rng.random(n) < expit(risk + clinic))
    rest = drug + noise[0]
    mmhg = 130 - 4 * drug - 2 * rest + 5 * risk + 3 * weight + 3 * noise[1]
    visits = 2 * drug + 0.2 * mmhg + noise[2]
    columns = risk, weight, clinic, drug, rest, mmhg, visits
    return pd.DataFrame(dict(zip([n for tier in BEFORE for n in tier], columns, strict=True)))


def main(effect):
    return effect.contrasts.loc[0, "estimate"]


def codes(effect):
    return {note.code for note in effect.notes}
