import numpy as np
import pandas as pd
import pytest
from support.pages import PAGE_NAMES, chain
from support.pictures import NAMES

import halfseen as hs
from halfseen._report.page import render


@pytest.fixture(scope="session")
def page_frame():
    page_frame = chain(PAGE_NAMES)
    levels = np.array(["<i>one</i>", 'two & "2"', "$three$"])
    return page_frame.assign(
        site=levels[np.arange(len(page_frame)) % 3], code=np.arange(len(page_frame)) + 77000
    )


@pytest.fixture(scope="session")
def page_result(page_frame):
    return hs.analyze(page_frame, k=2, drop=["code"], jobs=1)


@pytest.fixture(scope="session")
def page_html(page_result):
    return render(page_result)


@pytest.fixture(scope="session")
def pictured_result():
    rng = np.random.default_rng(2)
    values = rng.normal(size=(200, 6)) + 1.5 * np.repeat(rng.normal(size=(200, 2)), 3, axis=1)
    values[:, 1] *= -1
    values[rng.random(values.shape) < 0.1] = np.nan
    return hs.analyze(pd.DataFrame(values, columns=NAMES), clustering="hierarchical", jobs=1)
