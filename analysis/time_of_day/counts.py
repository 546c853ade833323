"""Detector readings as complete days: a row of volumes for each detector and date."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.times import DAY

LONGEST_INTERVAL = 120
_CHUNK = 1 << 18  # readings at a time, which keeps the working arrays in the cache
_BOUND = {"N": "Northbound", "S": "Southbound", "E": "Eastbound", "W": "Westbound"}
# As in "HIGH_ST N of BARKERS_RD": the approach on that side of the junction.
_SIDE = re.compile(r"\b([NS][EW]?|[EW]) of\b", re.IGNORECASE)


@dataclass(frozen=True)
class Counts:
    interval: int  # minutes
    # detector, name, direction ("" if unknown), and its days: complete, incomplete, all_zero.
    detectors: pd.DataFrame
    dates: pd.DatetimeIndex  # every date from the first to the last
    volumes: np.ndarray  # a row per detector-day and a column per interval
    detector: np.ndarray  # each row's position in `detectors`
    day: np.ndarray  # and in `dates`
    complete: np.ndarray  # whether every interval of the row was observed, and any traffic


def count_days(data: CorridorData, progress: Progress) -> Counts:
    interval, readings = data.detector_minutes, data.detectors
    names = [report.name for report in data.files if report.rows]
    if not readings["volume"].count():
        raise InputError("time_of_day.no_volumes", files=names)
    if interval > LONGEST_INTERVAL or DAY % interval:
        raise InputError("time_of_day.too_coarse", files=names, minutes=interval)
    station = readings["station"].astype("category").cat
    dates, cells, volumes = _lay_out(readings, station.codes.to_numpy(), interval, progress)
    detector, day = np.divmod(cells, len(dates))
    totals = volumes.sum(axis=1)
    if not (complete := totals > 0).any():
        fullest = int((~np.isnan(volumes)).sum(axis=1).max())
        raise InputError(
            "time_of_day.no_whole_day", files=names, fullest=fullest, of=volumes.shape[1]
        )
    table = _describe(data.stations, station.categories)
    kinds = {"complete": complete, "incomplete": np.isnan(totals), "all_zero": totals == 0}
    for name, rows in kinds.items():
        table[name] = np.bincount(detector[rows], minlength=len(table))
    return Counts(interval, table, dates, volumes, detector, day, complete)


def _lay_out(
    readings: pd.DataFrame, codes: np.ndarray, interval: int, progress: Progress
) -> tuple[pd.DatetimeIndex, np.ndarray, np.ndarray]:
    """The dates; each row's detector times their number plus its day; and the rows' volumes."""
    times = readings["time"].to_numpy()
    ticks, unit = times.view(np.int64), np.datetime_data(times.dtype)[0]
    per_interval = int(np.timedelta64(interval, "m") / np.timedelta64(1, unit))  # type: ignore[call-overload]
    per_day = DAY // interval
    first, last = (int(tick) // (per_interval * per_day) for tick in (ticks.min(), ticks.max()))
    dates = pd.DatetimeIndex(np.arange(first, last + 1).astype("datetime64[D]"))
    chunks = [slice(start, start + _CHUNK) for start in range(0, len(ticks), _CHUNK)]

    def places(chunk: slice) -> np.ndarray:
        """Positions in a table of every detector, date and interval."""
        progress(chunk.start / len(ticks), note("progress.complete_days"))
        days_before = codes[chunk].astype(np.int64) * len(dates) - first
        return days_before * per_day + ticks[chunk] // per_interval

    # Short counts at many sites over many years would leave most of that table empty.
    counted = np.zeros((int(codes.max()) + 1) * len(dates), bool)
    for chunk in chunks:
        counted[places(chunk) // per_day] = True
    skipped = np.cumsum(~counted) * per_day
    volumes = np.full(int(counted.sum()) * per_day, np.nan, np.float32)
    observed = readings["volume"].to_numpy()
    for chunk in chunks:
        at = places(chunk)
        volumes[at - skipped[at // per_day]] = observed[chunk]
    return dates, np.flatnonzero(counted), volumes.reshape(-1, per_day)


def _describe(stations: pd.DataFrame, ids: pd.Index) -> pd.DataFrame:
    known = stations.set_index("station")[["name", "direction"]].reindex(ids.astype(str))
    known = known.astype("str").fillna("")
    side = ("From the " + known["name"].str.extract(_SIDE)[0].str.upper()).fillna("")
    known["direction"] = known["direction"].replace(_BOUND).where(known["direction"] != "", side)
    return known.rename_axis("detector").reset_index()
