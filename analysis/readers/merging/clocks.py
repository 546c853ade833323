"""Bring every file's times to the corridor's wall clock."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.dates import as_datetimes, as_seconds
from scenarist.analysis.readers.sources.stamps import Clock

_COMMON_ZONES = (
    "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
    "America/Phoenix", "America/Anchorage", "Pacific/Honolulu", "America/Halifax", "Europe/London",
    "Europe/Berlin", "Europe/Helsinki", "Australia/Sydney", "Pacific/Auckland",
)  # fmt: skip


def zone_named(name: str) -> str:
    """The zone's proper name, whatever the letter case."""
    if is_zone(name):
        return name
    wanted = name.strip().lower().replace(" ", "_")
    for zone in sorted(available_timezones()):
        if wanted in (zone.lower(), zone.lower().rpartition("/")[2]):
            return zone
    raise InputError("corridor.no_zone", name=name)


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def from_utc(seconds: np.ndarray, zone: str) -> np.ndarray:
    codes, distinct = pd.factorize(seconds)
    utc = pd.DatetimeIndex(as_datetimes(distinct.astype(float)), tz="UTC")
    return as_seconds(utc.tz_convert(zone).tz_localize(None))[codes]


def zone_with_offsets(written: np.ndarray, offsets: np.ndarray) -> str | None:
    """A zone whose clock reads as these stamps do."""
    utc = written - offsets
    fitting = (z for z in _COMMON_ZONES if np.array_equal(from_utc(utc, z), written))
    if zone := next(fitting, None):
        return zone
    hours = set(offsets / 3600)
    whole = len(hours) == 1 and (ahead := hours.pop()) in range(-12, 15)
    return f"Etc/GMT{-int(ahead):+d}" if whole else None


def in_northern_winter(seconds: Sequence[float]) -> bool:
    """Whether standard time is the wall clock throughout, wherever in the United States."""
    first, last = (pd.Timestamp(second, unit="s") for second in (min(seconds), max(seconds)))
    year = first.year - (first.month < 7)
    return first >= pd.Timestamp(year, 11, 8) and last < pd.Timestamp(year + 1, 3, 8)


@dataclass(frozen=True)
class WallClock:
    zone: str | None  # with none, times stay as they were written

    def times(self, seconds: np.ndarray, offsets: np.ndarray, clock: Clock) -> np.ndarray:
        if self.zone is None or clock.kind == "local" or not len(seconds):
            return seconds
        if clock.kind == "standard":
            offsets = np.full(len(seconds), self._standard_offset(seconds[0]))
        elif clock.kind == "utc":
            offsets = np.zeros(len(seconds))
        converted = from_utc(seconds - np.nan_to_num(offsets), self.zone)
        return np.where(np.isnan(offsets), seconds, converted).astype(seconds.dtype)

    def _standard_offset(self, seconds: float) -> float:
        zone, year = ZoneInfo(str(self.zone)), pd.Timestamp(seconds, unit="s").year
        offsets = (zone.utcoffset(dt.datetime(year, month, 15)) for month in (1, 7))
        return min(offset.total_seconds() for offset in offsets if offset is not None)
