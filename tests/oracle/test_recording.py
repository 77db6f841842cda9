"""The stored answers."""

from halfseen_oracle import recording
from halfseen_oracle.checks import CHECKS


def test_a_recording_is_small_and_survives_a_round_trip(tmp_path):
    versions, exchanges = recording.read(recording.SHIPPED)
    assert set(versions) == {"R"} | {check.package for check in CHECKS} - {"base"}
    recording.write(tmp_path / "again.json", versions, exchanges)
    assert (tmp_path / "again.json").read_text() == recording.SHIPPED.read_text()
    assert recording.SHIPPED.stat().st_size < 500_000
