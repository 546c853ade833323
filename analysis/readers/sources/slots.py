"""Columns that are each a time: a slot of the day, or a date."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

import numpy as np
import pyarrow as pa

from scenarist.analysis.readers.dates import DAY, slot_start
from scenarist.analysis.readers.roles import words
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm, time_form

# V00, Hour 1, 07_08, R2H07, Interval_24_4
_NUMBERED = re.compile(r"([a-z ]*|[a-z]+\d ?[a-z][a-z ]*)(\d{1,3})( \d\d?| ?(h|uhr|[時时시]))?")
# Beside a row for each hour
_QUARTER = r"(?:^| )(\d(?:st|nd|rd|th)$|:\d\d)"
_QUARTERS = (["1st", "2nd", "3rd", "4th"], [":00", ":15", ":30", ":45"])


def day_slots(columns: Sequence[str]) -> dict[str, int]:
    """Each column that is a slot of the day, with its start in seconds after midnight."""
    numbered = defaultdict(list)
    for name in columns:
        if ":" not in name and (match := _NUMBERED.fullmatch(" ".join(words(name)))):
            numbered[match[1]].append((int(match[2]), name))
    timed: dict[str, int] = {}
    for slots in (sorted(each, key=itemgetter(0)) for each in numbered.values()):
        first, last, count = slots[0][0], slots[-1][0], len(slots)
        if count in (24, 48, 96, 288) and first <= 1 and last - first + 1 in (count, 24):
            timed |= {name: at * DAY // count for at, (_, name) in enumerate(slots)}
    if timed:
        return timed
    quarters = [name for name in columns if re.search(_QUARTER, name)]
    if [re.findall(_QUARTER, name)[0] for name in quarters] in _QUARTERS:
        return {name: at * 900 for at, name in enumerate(quarters)}
    starts = {name: slot_start(name.lower()) for name in columns}
    timed = {name: start for name, start in starts.items() if start is not None}
    ordered = sorted(timed.values())
    steps = {later - earlier for earlier, later in pairwise(ordered)}
    if len(timed) < 4 or (step := min(steps)) not in (300, 600, 900, 1800, 3600):
        return {}
    # A day that runs from 1:00 round to midnight is headed by its intervals' ends.
    (name, first), *_, (_, last) = timed.items()
    ends = first == step and last % DAY == 0 and not re.search("-|–|to", name)
    return {name: (start - step) % DAY for name, start in timed.items()} if ends else timed


def dates_across(columns: Sequence[str]) -> list[str]:
    dates = [name for name in columns if time_form(name[:80]) & TimeForm.WRITTEN]
    return dates if len(dates) >= max(2, len(columns) / 3) else []


def times_across(table: InputTable) -> dict[str, int]:
    """Each column that is a time, with the seconds to add to its row's own."""
    if not (dates := dates_across(table.columns)):
        return day_slots(table.columns)
    table.stated["midnight"] = "0"
    seconds = table.times("headings", pa.table({"headings": dates})).seconds
    return {name: int(s) for name, s in zip(dates, seconds, strict=True) if not np.isnan(s)}


def spread_columns(columns: Sequence[str]) -> list[str]:
    """Those that are each a time, and hold its readings."""
    return dates_across(columns) or list(day_slots(columns))
