import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
from support.storage import do
from support.written_csv import from_csv

import halfseen as hs
from halfseen._storage.views import main_csv


def test_imputations_come_back_in_their_dtypes(frame_to_save, tmp_path):
    rich = frame_to_save.assign(
        grade=pd.cut(frame_to_save["NA"] + frame_to_save["001"].abs(), 3),
        count=pd.array(np.arange(200) % 7, "Int64"),
        when=pd.date_range("2020-01-01", periods=200, tz="Europe/Paris"),
        odd=[datetime.date(2020, 1, 2), Decimal("1.10"), None, ("t", 1), np.inf] * 40,
    ).set_index(pd.Index([f"row {k}" for k in range(200)], name="id"))
    rich.loc["row 3", ["site", "count"]] = None
    result = do("impute", rich, {"drop": ["odd"]}, imputer={"name": "copula", "m": 2})
    loaded = hs.load(result.save(tmp_path))
    for back, table in zip(loaded.imputation.tables, result.imputation.tables, strict=True):
        pd.testing.assert_frame_equal(back, table, check_exact=True)
    written = from_csv((tmp_path / "imputed-2.csv").read_text(encoding="utf-8"))
    assert list(written.columns) == ["id", *rich.columns]
    assert written["site"].tolist() == table["site"].tolist()
    assert from_csv(main_csv(result))["imputation"].tolist() == [1] * 200 + [2] * 200
