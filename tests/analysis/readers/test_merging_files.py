"""What is counted and said when files or rows do not fit together."""

import numpy as np
import pandas as pd

from scenarist.analysis.readers import findings
from scenarist.analysis.readers.merging import traffic
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.readings import quality

QUARTERS = pd.date_range("2024-03-14", periods=96, freq="15min")
VOLUMES = 100 + np.arange(96) * 7 % 90
HOURS = pd.date_range("2024-01-02", periods=48, freq="h")


def test_a_stray_row_is_counted_and_costs_no_other(desk):
    table = pd.DataFrame({"station": "A", "time": QUARTERS, "volume": VOLUMES})
    lines = table.to_csv(index=False).splitlines(keepends=True)
    data = desk.read({"c.csv": "".join([*lines[:40], "connection lost\n", *lines[40:]])})
    assert data.detectors["volume"].tolist() == list(VOLUMES)
    assert desk.counts(data) == {findings.UNREAD: 1}


def test_files_that_disagree_are_not_called_repeats(desk):
    first = pd.DataFrame({"station": "A", "time": QUARTERS, "volume": VOLUMES})
    second = first.assign(volume=VOLUMES + 50 * (np.arange(96) < 10))
    data = desk.read({"a.csv": first, "b.csv": second})
    assert desk.counts(data) == {findings.CONFLICT: 10, findings.REPEATED: 86}
    assert data.detectors["volume"].tolist() == list(VOLUMES)


def test_a_source_from_other_dates_is_pointed_out(desk):
    counts = pd.DataFrame({"time": QUARTERS, "volume": VOLUMES})
    data = desk.read({"c.csv": counts, "w.csv": pd.DataFrame({"time": HOURS, "rain_mm": 0.2})})
    assert "covering none of the traffic data's 1 day" in quality.source_lines(data)[-1]


def test_stations_merged_one_at_a_time_give_the_same_table(desk, monkeypatch):
    files = {
        "a.csv": pd.DataFrame({"station": "A", "time": QUARTERS, "speed_mph": VOLUMES / 3}),
        "b.csv": pd.DataFrame({"station": "B", "time": QUARTERS, "volume": VOLUMES}).drop(index=9),
    }
    together = desk.read(files).detectors
    monkeypatch.setattr(traffic, "_BATCH_ROWS", 10)
    pd.testing.assert_frame_equal(desk.read(files).detectors, together)


def test_a_file_for_each_direction_gives_two_directed_stations(desk):
    north = pd.DataFrame({"time": QUARTERS, "volume": VOLUMES})
    data = desk.read({"I5_NB.csv": north, "I5_SB.csv": north.assign(volume=VOLUMES + 30)})
    assert data.stations["direction"].tolist() == ["N", "S"]


def test_a_mistyped_answer_or_file_name_is_pointed_out(desk):
    files = {"c.csv": pd.DataFrame({"time": QUARTERS, "volume": VOLUMES})}
    assert "stmps" in worded(desk.read(files, answers={"stmps": "end"}).notes[0])
    misnamed = desk.read(files, files={"d.csv": {"answers": {"stamps": "end"}}})
    assert "d.csv" in worded(misnamed.notes[0])
    assert "stamps" not in "".join(sentences(desk.read(files, answers={"stamps": "end"}).notes))
