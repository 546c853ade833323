from datetime import time
from itertools import combinations

import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.time_of_day.settings import TimeOfDaySettings
from scenarist.analysis.time_of_day.week import group_key, parse_groups


@pytest.mark.parametrize(
    "typed",
    ["19:00; 7:00", "7 AM, 7 p.m.", "700 1900", "7.00,19h00", [7, "7pm"], (time(7), time(19))],
)
def test_times_as_people_type_them(typed):
    assert TimeOfDaySettings().changed({"baseline.times": typed}).baseline.times == "07:00, 19:00"


def test_every_day_group_reads_back():
    for group in (days for size in range(1, 8) for days in combinations(range(7), size)):
        assert parse_groups(group_key(group)) == (group,)
    assert parse_groups("Sun-Thu, Fridays") == ((0, 1, 2, 3, 6), (4,))


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("baseline.times", "25:00", "'25:00' is not a time of day"),
        ("baseline.times", ",", "No time of day"),
        ("scope.day_groups", "weekday,fri", "Friday is in two day groups"),
        ("scope.day_groups", "t", "'t' is not a day of the week"),
        ("choice.periods", 0, "choice.periods cannot be 0"),
    ],
)
def test_bad_settings_are_named(path, value, said):
    with pytest.raises(InputError, match=said):
        TimeOfDaySettings().changed({path: value})


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("6 30, 9 15", "06:30, 09:15"),
        ("6 15 am; 3 45 PM", "06:15, 15:45"),
        ("6 9 15 19", "06:00, 09:00, 15:00, 19:00"),
        ("7 19", "07:00, 19:00"),
        ("23:45, 9, 6", "23:45, 06:00, 09:00"),
    ],
)
def test_starts_with_spaces_and_round_the_clock(typed, saved):
    settings = TimeOfDaySettings().changed({"edits.boundaries.all": typed})
    assert settings.edits.boundaries == {"all": saved}


@pytest.mark.parametrize(
    ("saved", "times"),
    [
        ({"times": "06:00, 20:00", "wrap": False}, "00:00, 06:00, 20:00"),
        ({"times": "06:00, 20:00", "wrap": True}, "06:00, 20:00"),
        ({"wrap": False}, None),
        ({"wrap": True}, "07:00, 19:00"),
    ],
)
def test_a_baseline_that_says_whether_it_wraps_keeps_its_boundaries(saved, times):
    assert TimeOfDaySettings.parse({"baseline": saved}).baseline.times == times
