import numpy as np
from support.designs import diary, schools, trial

import halfseen as hs
from halfseen._reading import examine
from halfseen._report.table_check import describe
from halfseen._storage.pipeline_file import write_pipeline


def test_check_shows_the_design_and_writes_it_down(tmp_path):
    frame = diary().assign(**trial(200).loc[np.arange(1200) // 6].reset_index()[["days", "died"]])
    frame.to_csv(tmp_path / "diary.csv", index=False)
    table, problems = examine(tmp_path / "diary.csv")
    shown = " ".join(describe(table).split())
    assert "missing ICC values" in shown
    assert "200 groups by person" in shown
    assert "days censored 0% 1.00" in shown
    result = hs.run(write_pipeline(table, problems, tmp_path))
    assert result.profile.design.parts == table.design.parts
    assert not [each for each in result.notes if each.code == "design"]
    assert hs.load(tmp_path / "results").graph.edges.equals(result.graph.edges)


def test_the_report_has_the_design_as_text_and_the_result_no_row(tmp_path):
    hs.analyze(schools().rename(columns={"school": "<i>x"}), group="<i>x").save(tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "60 groups by &lt;i&gt;x" in page
    assert "Rows are independent" not in page
    saved = hs.load(tmp_path)
    assert saved.profile.design.rows is saved.estimate.design.rows is None
