import numpy as np
import pandas as pd

NUMBERS = pd.DataFrame(np.random.default_rng(0).standard_normal((4000, 4)), columns=list("abcd"))
