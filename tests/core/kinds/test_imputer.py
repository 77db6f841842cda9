import numpy as np
from support.careless import GAPPY, ROWS, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import Imputer

FILLED = ROWS.to_numpy()


def giving(completed, **more):
    return lambda table: hs.Imputation(table, completed, **more)


@wrong_outputs(
    {
        "nothing": (lambda table: None, "NoneType, not Imputation"),
        "an array": (lambda table: FILLED, "ndarray, not Imputation"),
        "no tuple": (giving(FILLED), "no tuple"),
        "no table": (giving(()), "no tuple"),
        "a frame": (giving((ROWS,)), "not an array"),
        "too few rows": (giving((FILLED[1:],)), "not an array"),
        "a gap left": (giving((FILLED, GAPPY.to_numpy())), "NaN"),
        "rounded cells": (giving((FILLED.round(3),)), "observed cell changed"),
        "rows past the end": (giving((FILLED[:1],), rows=np.array([80])), "`rows`"),
        "rows as floats": (giving((FILLED[:9],), rows=np.arange(9.0)), "`rows`"),
        "rows as a mask": (giving((FILLED[4:],), rows=np.arange(80) >= 4), "`rows`"),
    }
)
def test_a_wrong_imputation_names_the_imputer(output, fault):
    with blamed("imputer", fault):
        hs.impute(GAPPY, imputer=careless(Imputer, "impute", lambda table, _: output(table)))


def test_a_level_that_does_not_exist_names_the_imputer():
    def halves(table, _):
        return hs.Imputation(table, (np.nan_to_num(table.values, nan=0.5),))

    frame = ROWS.assign(site=["north", "east", "west", None] * 20)
    with blamed("imputer", "a level that 'site' lacks"):
        hs.impute(frame, imputer=careless(Imputer, "impute", halves, takes_nominal=True))
