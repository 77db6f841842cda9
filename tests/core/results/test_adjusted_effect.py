import pandas as pd
import pytest
from support.patients import patients
from support.written_csv import from_csv

import halfseen as hs

MARKUP = "<script>$x$"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    table = patients(n=500).rename(columns={"risk": MARKUP})
    table = table.assign(drug=table["drug"].map({0: "placebo", 1: f"={MARKUP}"}))
    table.loc[::9, "weight"] = None
    folder = tmp_path_factory.mktemp("effect")
    table.assign(mmHg=table["mmHg"] > 128).to_csv(folder / "table.csv", index=False)
    effect = hs.effect(folder / "table.csv", "drug", "mmHg", adjust=[MARKUP, "weight"])
    return effect, effect.save(folder / "out")


def test_it_is_saved_loaded_and_repeated(saved, tmp_path):
    effect, folder = saved
    for again in (hs.load(folder), hs.run(folder, output=tmp_path)):
        assert str(again.effect) == str(effect)
        pd.testing.assert_frame_equal(again.effect.table, effect.table)
    written = from_csv((folder / "effect.csv").read_text())
    pd.testing.assert_frame_equal(written.iloc[:, 1:], effect.contrasts.iloc[:, 1:])
    with pytest.raises(hs.HalfseenError, match="part of a Result"):
        hs.load(folder).effect.save(tmp_path)


def test_the_report_has_its_sentence_and_plot_with_text_as_text(saved):
    page = (saved[1] / "report.html").read_text()
    assert "lowers the chance of mmHg = True by" in page
    assert 'data-name="forest"' in page
    assert "E-value" in page
    assert MARKUP not in page
    assert "\n=" not in (saved[1] / "effect.csv").read_text()


def test_the_forest_has_a_panel_for_each_scale(saved):
    panels = saved[0].plot().axes[0].child_axes
    assert [panel.get_xscale() for panel in panels] == ["linear", "log", "log"]
    drawn = [panel.collections[1].get_offsets()[0, 0] for panel in panels]
    assert drawn == saved[0].contrasts["estimate"].tolist()
