"""Columns that are each a time: a slot of the day, or a date."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

from scenarist.analysis.readers.roles import words
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm, time_form

_CLOCK = r"(\d{1,2})(?:[:._]?(\d\d))?(?::00)? ?([ap])?\.?m?\.?"
_NUMBERED = re.compile(r"([a-z ]*)(\d{1,3})( \d\d?| ?(h|uhr|[時时시]))?")  # V00, Hour 1, 07_08
_RANGE = re.compile(
    rf"(?:h|hr|hour|t|v|vol|volume)?[ _]?{_CLOCK}(?:[ _]?(?:-|–|to|_| )[ _]?{_CLOCK})?"
)


def day_slots(columns: Sequence[str]) -> dict[str, int]:
    """Each column that is a slot of the day, with its start in seconds after midnight."""
    numbered = defaultdict(list)
    for name in columns:
        if ":" not in name and (match := _NUMBERED.fullmatch(" ".join(words(name)))):
            numbered[match[1]].append((int(match[2]), name))
    for slots in map(sorted, numbered.values()):
        first, count = slots[0][0], len(slots)
        if count in (24, 48, 96, 288) and first <= 1 and slots[-1][0] == first + count - 1:
            return {name: (number - first) * 86_400 // count for number, name in slots}
    starts = {name: _slot_start(name.lower()) for name in columns}
    timed = {name: start for name, start in starts.items() if start is not None}
    ordered = sorted(timed.values())
    steps = {later - earlier for earlier, later in pairwise(ordered)}
    return timed if len(timed) >= 4 and min(steps) in (300, 600, 900, 1800, 3600) else {}


def _slot_start(name: str) -> int | None:
    match = _RANGE.fullmatch(name)
    if not match or (name.isdigit() and len(name) != 4):
        return None
    hour, minute, half, end_hour, end_minute, end_half = match.groups()
    start = int(hour) * 60 + int(minute or 0)
    if half:
        start = start % 720 + 720 * (half == "p")
    elif end_half:  # in "11:00-12:00PM" the mark belongs to the end of the range
        end = (int(end_hour) * 60 + int(end_minute or 0)) % 720 + 720 * (end_half == "p")
        start = (end - (end - start) % 720) % 1440
    return start * 60 if start <= 1440 and int(minute or 0) in range(0, 60, 5) else None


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
