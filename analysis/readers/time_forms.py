"""The one test of whether cells hold dates or times, and in which form."""

import re
from collections.abc import Sequence
from enum import Flag, auto
from functools import lru_cache

import numpy as np

from scenarist.analysis.readers.dates import (
    AFTER_HOUR,
    DOT_NET,
    MONTHS,
    WEEKDAY,
    parse_date,
    plainly,
)


class TimeForm(Flag):
    NONE = 0
    DATE = auto()  # 31/03/2024, March 31 2024
    STAMP = auto()  # a date with its time of day
    CLOCK = auto()  # 7:30, 7:30 pm, 07:30-07:45
    COMPACT = auto()  # 20240331, 202403310730
    COUNT = auto()  # Unix time, or a spreadsheet's days with their fraction
    DAY_COUNT = auto()  # a spreadsheet's whole days, which could as well be seconds of a day
    WRITTEN = DATE | STAMP  # a date whatever its column's name; the numbers might be ids
    DATED = WRITTEN | COMPACT | COUNT  # a date in a column that is known to say when


SOME = 0.15  # of the cells: most of a column of end times may say "ongoing"

_NUMBERS = {
    TimeForm.COMPACT: r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d\d){0,3}",
    TimeForm.DAY_COUNT: r"[34]\d{4}([.,]0+)?",
    TimeForm.COUNT: r"[34]\d{4}[.,]\d+|(\d{9,10}|\d{12,13}|1\d{15}|1\d{18})(\.\d*)?",
}
_CLOCK = re.compile(
    rf"(\d+ days? )?\d\d?:{AFTER_HOUR.pattern}( ?(-|–|to) ?\d\d?(:\d\d)+( ?[ap]m)?)?"
)
_DOTTED_CLOCK = re.compile(r"([01]?\d|2[0-4])(\.[0-5]\d){2}")
# Wider than what can be read, so that a stamp with an odd date is never taken for a time of day.
_STAMP = re.compile(rf"(\d+\W+\w+\W+\d|\d{{8}}|(\d+\W*)?({'|'.join(MONTHS)})\w*\W+\d).*\d:\d\d")
# The parser knows a month by three letters, and would make a date of Junction 12-13.
_NAME = re.compile(r"(?!\w*(ary|rch|ril|ust|ber)\b|\w+\W+\d\d?\W+\d{4})[a-z]{5}")
_DATE_AND_BARE_TIME = re.compile(r"(.*\d)(,? +|[t_:])[\d.h]{1,8}( ?[ap]\.?m\.?|z)?")


def holds_times(cells: Sequence[str], forms: TimeForm, share: float = 0.5) -> bool:
    """Whether this share of the cells, and one at least, is in one of these forms."""
    found = [time_form(cell[:80]) for cell in cells]
    if TimeForm.NONE in found and all(map(_DOTTED_CLOCK.fullmatch, cells)):
        return TimeForm.CLOCK in forms  # though some, as 07.15.00, could be dates
    count = sum(bool(form & forms) for form in found)
    return count > 0 and count >= share * len(cells)


@lru_cache(maxsize=1 << 14)
def time_form(cell: str) -> TimeForm:
    text = WEEKDAY.sub("", " ".join(plainly(cell).lower().split()).lstrip('[("'))
    if re.fullmatch(r"\d+([.,]\d*)?", text):
        return next((f for f, form in _NUMBERS.items() if re.fullmatch(form, text)), TimeForm.NONE)
    if _NAME.match(text):
        return TimeForm.NONE
    if _CLOCK.fullmatch(text) or re.fullmatch(r"[0-2]\d[0-5]\d ?(utc|z)", text):
        return TimeForm.CLOCK
    if _is_date(text):
        return TimeForm.DATE
    bare = _DATE_AND_BARE_TIME.fullmatch(text)
    timed = _STAMP.match(text) or re.fullmatch(DOT_NET, text) or (bare and _is_date(bare[1]))
    if not timed and ":" in text:  # such as 31. März 2024 7:30
        timed = _is_date(text.partition(":")[0].rpartition(" ")[0])
    return TimeForm.STAMP if timed else TimeForm.NONE


def _is_date(text: str) -> bool:
    return not np.isnan(parse_date(text)).all()
