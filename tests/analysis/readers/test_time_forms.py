"""One test of "is this a date" serves every study, and agrees with what the parser can read."""

import datetime as dt

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.readers.dates import parse_stamps
from scenarist.analysis.readers.time_forms import TimeForm, holds_times, time_form

DATES = [
    "%Y-%m-%d",
    "%d/%m/%Y",
    "%m/%d/%y",
    "%d.%m.%Y",
    "%d-%b-%y",
    "%A, %B %d, %Y",
    "%Y年%m月%d日",
]
CLOCKS = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%H:%M:%S.%fZ", "%H:%M:%S-05:00"]
MOMENTS = st.datetimes(dt.datetime(1990, 1, 1), dt.datetime(2035, 1, 1))


@given(MOMENTS, st.sampled_from(DATES), st.sampled_from(CLOCKS))
def test_what_the_parser_reads_has_its_form(moment, date, clock):
    date, clock = moment.strftime(date), moment.strftime(clock)
    parsed = parse_stamps(pa.array([date, f"{date} {clock}"]))
    assert not np.isnan(np.fmax(parsed.day_first, parsed.month_first)).any()
    assert time_form(date) is TimeForm.DATE
    assert time_form(clock) is TimeForm.CLOCK
    assert time_form(f"{date} {clock}") is TimeForm.STAMP


@pytest.mark.parametrize(
    ("form", "cells"),
    [
        (
            TimeForm.STAMP,
            ["2024-03-31T07", "20240331 0730", "31/03/2024 7.30", "31-ene-2024 07:30"],
        ),
        (TimeForm.CLOCK, ["07:00-07:15", "7:00 am - 7:15 am", "27:30", "0 days 07:30:00"]),
        (TimeForm.COMPACT, ["20240331", "2024033107", "20240331073000"]),
        (TimeForm.COUNT, ["1711870200", "1711870200000", "45382.3125", "45382,5"]),
        (TimeForm.DAY_COUNT, ["45382", "45382.0"]),
        (TimeForm.NONE, ["", "730", "27000.5", "12-NB-3", "I-5 at 07:30", "March"]),
        (TimeForm.NONE, ["Market 07:30", "Junction 12-13", "Marker 12 closed at 07:30"]),
        (TimeForm.DATE, ["March 5, 24", "Sept 5 2024", "janvier 5, 2024", "5th March 2024"]),
    ],
)
def test_forms(form, cells):
    assert {cell: time_form(cell) for cell in cells} == dict.fromkeys(cells, form)


def test_a_column_holds_times_by_their_share():
    ends = ["ongoing", "ongoing", "2024-03-31 07:30"]
    assert holds_times(ends, TimeForm.WRITTEN, share=0)
    assert not holds_times(ends, TimeForm.WRITTEN)
    assert not holds_times([], TimeForm.WRITTEN, share=0)
