"""Rows so far from the rest of their file that they would rewrite a study."""

from collections.abc import Mapping

import numpy as np

from scenarist.analysis.notes import caution, note
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.questions import FileReading

_APART_DAYS, _AGE_DAYS = 45, 3650
_FEW_STAMPS = 3
# An event may last this many days, or this many times as long as its log's usual one.
_LONGEST_DAYS: Mapping[str, int] = {"incident": 2, "special_event": 21, "work_zone": 730}
_TIMES_USUAL = 30


def far_from_rest(seconds: np.ndarray, sparse: bool = False) -> np.ndarray:
    """A few stamps weeks from any others, or a small part of the file that is ten years off.

    In a `sparse` file, such as a log of events, only the second is a stray.
    """
    stray = np.zeros(len(seconds), bool)
    if not len(seconds) or seconds.max() - seconds.min() < _APART_DAYS * DAY:
        return stray
    day = ((seconds - seconds.min()) // DAY).astype("int32")
    rows = np.bincount(day)
    days = np.flatnonzero(rows)
    for gap in (_AGE_DAYS,) if sparse else (_AGE_DAYS, _APART_DAYS):
        for run in np.split(days, np.flatnonzero(np.diff(days) >= gap) + 1):
            if rows[run].sum() <= 0.05 * len(day) or (rows[run].sum() == 1 and len(day) > 4):
                inside = (day >= run[0]) & (day <= run[-1])
                if gap == _AGE_DAYS or len(np.unique(seconds[inside])) <= _FEW_STAMPS:
                    stray |= inside
    return stray & (stray.mean() < 0.25)  # else the file is a scatter of short counts


def overlong(seconds: np.ndarray, categories: np.ndarray) -> np.ndarray:
    """Events that last far longer than their kind does, and than the others in their log."""
    stray = np.zeros(len(seconds), bool)
    for category, days in _LONGEST_DAYS.items():
        own = (categories == category) & (seconds > 0)
        usual = np.quantile(seconds[own], 0.5, method="lower") if own.sum() > 1 else 0
        stray |= own & (seconds > max(days * DAY, _TIMES_USUAL * usual))
    return stray


def set_aside(file: FileReading, spans: np.ndarray) -> bool:
    """Name these rows (start, end), and say whether they go: the analyst may keep them."""
    if not len(spans):
        return False
    goes = file.ask("strays", note("corridor.strays"), ("set-aside", "keep"), "set-aside") != "keep"
    if goes:
        rows = spans.astype("int64").astype("datetime64[s]").astype("datetime64[m]").astype(str)
        file.note(caution("corridor.set_aside", n=len(spans), rows=rows[:5].tolist()))
    return goes
