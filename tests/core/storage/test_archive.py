import dataclasses
import zipfile

import numpy as np
import pytest
from support.levels import groups
from support.screening import bmi, bodies, holed
from support.storage import do

import halfseen as hs
from halfseen._storage import archive


def test_every_field_is_stored():
    unstored = {
        hs.Estimate: {"table"},
        hs.Partition: {"estimate"},
        hs.Imputation: {"predict"},
        hs.Table: {"terms"},
        hs.AdjustedEffect: {"result"},
    }
    for cls, stored in archive.FIELDS.items():
        fields = getattr(cls, "__dataclass_fields__", None) or cls.model_fields
        assert set(fields) - set(stored.split()) == unstored.get(cls, set())


@pytest.mark.parametrize("name", ["run.json", "result.zip"])
@pytest.mark.parametrize("damage", ["cut", "flipped", "deleted"])
def test_damage_is_named(folder, name, damage):
    path, data = folder / name, bytearray((folder / name).read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data if damage == "flipped" else data[:100])
    if damage == "deleted":
        path.unlink()
    with pytest.raises(hs.HalfseenError, match=name):
        hs.load(folder)


def test_a_pickle_is_not_opened(folder):
    with zipfile.ZipFile(folder / "result.zip", "w") as archive:
        archive.writestr("result.json", '{"array": "0.npy"}')
        with archive.open("0.npy", "w") as member:
            np.save(member, np.array([dataclasses.MISSING]), allow_pickle=True)
    with pytest.raises(hs.HalfseenError, match="damaged"):
        hs.load(folder)


def test_a_formula_comes_back_as_it_was(tmp_path):
    result = do("impute", holed(bodies().assign(BMI=bmi), 0.1), {}, imputer="em")
    loaded = hs.load(result.save(tmp_path)).imputation
    assert loaded.table.formulas == result.imputation.table.formulas != {}
    assert loaded.tables[0].equals(result.imputation.tables[0])


@pytest.mark.parametrize(("nominal", "shared"), [(["g"], True), ([], False)])
def test_a_graph_keeps_its_own_estimate_only_if_that_is_another(tmp_path, nominal, shared):
    result = do("discover", groups(), {"nominal": nominal})
    loaded = hs.load(result.save(tmp_path))
    assert (loaded.graph.estimate is loaded.estimate) == shared
    assert loaded.graph.estimate.matrix.equals(result.graph.estimate.matrix)
