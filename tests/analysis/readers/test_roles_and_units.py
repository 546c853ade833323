"""Columns without a usual name, and the units that names state."""

import pytest

from scenarist.analysis import units
from scenarist.analysis.readers.roles import Column, Layout, unit_in
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.presentation.file_reports import choice_labels
from scenarist.presentation.messages import worded

LOG = Layout("log", (Column("time", "time"), Column("end", "end")))
ROWS = "time,ref,ShutAt,wind\n" + "2024-03-05 07:00,12-NB-3,2024-03-05 08:00,5\n" * 3


@pytest.mark.parametrize(
    ("name", "known", "held"),
    [
        ("Speed (km/hr)", units.SPEEDS, 0.621371),
        ("speed_km_per_hour", units.SPEEDS, 0.621371),
        ("Speed [m/s]", units.SPEEDS, 2.236936),
        ("MilesPerHour", units.SPEEDS, 1),
        ("duration_hrs", units.DURATIONS, 3600),
        ("Length (ft)", units.DISTANCES, 0.000189394),
        ("rain cm", units.DEPTHS, 0.393701),
        ("occupancy fraction", units.OCCUPANCIES, 100),
    ],
)
def test_a_name_states_its_unit(name, known, held):
    assert known[unit_in(name, known)].size == pytest.approx(held, rel=1e-5)


def test_a_name_may_state_none():
    assert unit_in("peak hour travel time", units.DURATIONS) is None
    assert unit_in("precipitation", units.DEPTHS) is None


def test_a_spare_column_fills_a_role_unless_the_analyst_says_there_is_none(desk):
    def end(table):
        table.match([LOG])
        table.offer("end", table.spare(holding=TimeForm.WRITTEN))
        return table.roles.get("end")

    assert desk.table(ROWS, end)[0] == "ShutAt"
    assert desk.table(ROWS, end, columns={"end": ""})[0] is None


def test_an_unstated_unit_is_asked_of_each_reader_in_their_terms(desk):
    def unit(table):
        return table.ask_unit("wind_unit", "wind", units.SPEEDS, None)

    report = desk.table(ROWS, unit)[1]
    assert "--answer wind_unit=mph" in worded(report.problem, "command")
    assert "--" not in worded(report.problem, "page")
    labels = {"mph": "mph", "kmh": "km/h", "mps": "m/s", "fps": "ft/s"}
    assert choice_labels(report.questions[-1]) == labels
    assert desk.table(ROWS, unit, answers={"wind_unit": "kmh"})[0] is units.SPEEDS["kmh"]
