import numpy as np
import pandas as pd


def mixed(seed, n=300, rate=0.2):
    rng = np.random.default_rng(seed)
    z = rng.standard_normal((n, 5)) + 0.7 * rng.standard_normal((n, 1))
    z[:, 1], z[:, 2], z[:, 3] = z[:, 1] > 0, np.round(z[:, 2]), np.round(z[:, 3] * 12) / 10
    z[:, 1:][rng.random((n, 4)) < rate] = np.nan
    return pd.DataFrame(z, columns=list("edcba"))
