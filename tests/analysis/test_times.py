from datetime import time

import pytest

from scenarist.analysis import times
from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import Settings


class Form(Settings):
    start: times.TimeOfDay | None = None
    period: times.TimeRange | None = None
    weekdays: times.Weekdays = ()
    days: times.DayType = "all"


@pytest.mark.parametrize(
    "typed", ["19:30", "1930", "19.30", "19h30", "19:30:00", "7:30pm", "730 P.M.", time(19, 30)]
)
def test_a_time_may_be_written_in_many_ways(typed):
    assert times.parse_time(typed) == 19 * 60 + 30


def test_every_minute_reads_back():
    assert [times.parse_time(times.clock(m)) for m in range(1440)] == list(range(1440))
    assert times.parse_times("7 pm; 630 12am, 24:00 12 p.m.") == [0, 390, 720, 1140]


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("7am-9am", (420, 540)),
        ("7 to 9:30", (420, 570)),
        ("0700 – 0900", (420, 540)),
        ("22:00-02:00", (1320, 1560)),
        ("18-24", (1080, 1440)),
        ("00:00-24:00", (0, 1440)),
    ],
)
def test_ranges(typed, ends):
    assert times.parse_range(typed) == ends


@pytest.mark.parametrize("typed", ["weekday", "Weekdays", "mon-fri", "m,tu;w+th,Fridays"])
def test_weekdays_by_any_name(typed):
    form = Form.parse({"weekdays": typed, "days": typed})
    assert (form.weekdays, form.days) == (("mon", "tue", "wed", "thu", "fri"), "weekday")


def test_settings_keep_times_as_typed_and_take_python_values():
    form = Form.parse({"start": "4am", "period": ("7am", "9am"), "weekdays": ["fri-mon"]})
    assert (form.start, form.period) == ("4am", "7am-9am")
    assert form.weekdays == ("mon", "fri", "sat", "sun")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"start": "25"}, "not a time of day"),
        ({"start": "13pm"}, "not a time of day"),
        ({"period": "7"}, "not two times"),
        ({"period": "7:60-9"}, "not two times"),
        ({"period": "4-6pm"}, "one end only"),
        ({"period": "7-7"}, "is empty"),
        ({"weekdays": "t"}, "not a day of the week"),
        ({"weekdays": 3}, "not a day of the week"),
        ({"weekdays": []}, "No day of the week"),
        ({"days": "mon"}, "Use all, weekdays or weekends"),
    ],
)
def test_refusals_name_the_cause(values, cause):
    with pytest.raises(InputError, match=cause):
        Form.parse(values)
