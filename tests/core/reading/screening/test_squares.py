import numpy as np
import pytest
from support.screening import chain, holed, left_out, said

import halfseen as hs


@pytest.mark.parametrize("gaps", [0, 0.3])
@pytest.mark.parametrize("decimals", [0, 2])
def test_the_square_of_a_centred_column_is_left_out(gaps, decimals):
    frame = (10 * chain()).round(decimals).assign(y=lambda f: (f.b**2 / 100).round(2))
    formulas = hs.read(holed(frame, gaps)).formulas
    assert {name: str(formula) for name, formula in formulas.items()} == {"y": "0.01 x 'b'^2"}


def test_a_kept_square_is_named():
    table = hs.read(chain().assign(y=lambda f: f.b**2), keep=["y"])
    assert (table.left_out, said(table, "dependent")) == ({}, {"b", "y"})


def test_a_u_shaped_effect_is_no_square():
    noise = np.random.default_rng(3).lognormal(0, 0.05, 500)
    assert not left_out(chain().assign(y=lambda f: f.b**2 * noise))
