import re

from support.careless import NAMES, ROWS
from typer.testing import CliRunner

from halfseen._cli import app


def test_the_check_names_each_column_and_why_one_is_left_out(tmp_path):
    ROWS.add_prefix("item_").assign(same=1).to_csv(tmp_path / "table.csv", index=False)
    said = CliRunner().invoke(app, ["check", str(tmp_path / "table.csv")]).stdout
    assert all(f"item_{name}" in said for name in NAMES)
    assert re.search(r"same.*only one value", said)
