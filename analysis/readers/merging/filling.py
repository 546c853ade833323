"""What is done about missing readings, and the table that results."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.readers import findings
from scenarist.analysis.readers.corridor import OBSERVED, USABLE, WHOLE
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.intervals import KEYS, Readings, in_order, joined, spans, take
from scenarist.analysis.readers.sources.stamps import clocks_may_change

LONGEST_GAP = 3600
COLUMNS = {
    "detectors": {"volume": "volume", "speed": "speed_mph", "occupancy": "occupancy_pct"},
    "probe": {"travel_time": "travel_time_s"},
}
_SINGLE_PRECISION_ROWS = 5_000_000  # beyond this, measures stay float32 to halve the memory


def observed_counts(readings: Readings, length: int, tally: Tally) -> Readings:
    """Volumes alone, and only those observed: a third of the memory, for a city's detectors."""
    volume = _scaled(readings, OBSERVED)[0]
    keys = {key: readings[key] for key in KEYS}
    return keys | {"volume": volume, "filled": np.zeros(len(volume), bool)}


def completed(source: str, readings: Readings, length: int, tally: Tally) -> Readings:
    """Partly counted intervals scaled up, short gaps filled, and both marked."""
    measures, blank = list(COLUMNS[source]), _blank(readings)
    readings = {**dict.fromkeys(measures, blank), **readings, "in_file": np.ones_like(blank)}
    if source == "detectors":
        volume, share = _scaled(readings, USABLE)
        readings |= {"volume": volume, "counted": readings["volume"], "coverage": share}
        readings.pop("share", None)
        where = readings["series"], readings["time"]
        tally.add(findings.SCALED, *where, (share >= USABLE) & (share < OBSERVED))
        tally.add(findings.TOO_FEW, *where, (share > 0) & (share < USABLE))
    readings = fill_short_gaps(readings, measures, length)
    if source == "detectors":
        # An interval with no vehicles has no speed to observe, and occupancy is no key measure.
        moving = readings["volume"] != 0
        gap = readings["volume_interpolated"] | (readings["speed_interpolated"] & moving)
        scaled = (readings["coverage"] >= USABLE) & (readings["coverage"] < OBSERVED)
        readings["filled"] = gap | scaled
    else:
        gap = readings["filled"] = readings["travel_time_interpolated"]
    tally.add(findings.INTERPOLATED, readings["series"], readings["time"], gap)
    kept = gap | (readings.pop("in_file") == 1)
    return readings if kept.all() else take(readings, kept)


def _blank(readings: Readings) -> np.ndarray:
    return np.full(len(readings["time"]), np.nan, "float32")


def _scaled(readings: Readings, least: float) -> tuple[np.ndarray, np.ndarray]:
    """Volumes for whole intervals where at least this share was counted, and the shares."""
    blank = _blank(readings)
    share = np.fmin(np.fmax(readings.get("share", blank), 0), 1)
    counted = readings.get("volume", blank)
    volume = np.where(share >= WHOLE, counted, counted / np.maximum(share, least))
    return np.where(share >= least, volume, blank), share


def fill_short_gaps(readings: Readings, measures: list[str], length: int) -> Readings:
    """Straight lines across gaps of up to an hour, each marked in <measure>_interpolated."""
    series, time = readings["series"], readings["time"]
    absent = np.where(series[1:] == series[:-1], np.diff(time) // length - 1, 0)
    before = np.flatnonzero((absent > 0) & (absent * length <= LONGEST_GAP))
    if len(before):
        counts = absent[before]
        nth = spans(np.ones_like(counts), counts)
        new = np.repeat(before, counts)
        added = {"series": series[new], "time": time[new] + nth * length}
        readings = in_order(joined([readings, added]))
        series, time = readings["series"], readings["time"]
    filled = dict(readings)
    for name in measures:
        values = readings[name].copy()
        missing = np.isnan(values)
        if missing.all() or not missing.any():
            filled[f"{name}_interpolated"] = np.zeros(len(values), bool)
            continue
        known, gaps = np.flatnonzero(~missing), np.flatnonzero(missing)
        following = np.searchsorted(known, gaps)
        inside = (following > 0) & (following < len(known))
        gaps, left, right = gaps[inside], known[following[inside] - 1], known[following[inside]]
        span = time[right] - time[left]
        # The hour that the clocks skip in spring is no gap.
        short = (series[left] == series[right]) & (span <= LONGEST_GAP + length)
        short[short] = ~clocks_may_change(time[gaps[short]])
        gaps, left, right = gaps[short], left[short], right[short]
        along = (time[gaps] - time[left]) / span[short]
        values[gaps] = values[left] + along * (values[right] - values[left])
        filled[name], filled[f"{name}_interpolated"] = values, missing & ~np.isnan(values)
    return filled


def as_table(source: str, readings: Readings, names: Sequence[str]) -> pd.DataFrame:
    place = "station" if source == "detectors" else "segment"
    time = readings.pop("time")
    huge = len(time) > _SINGLE_PRECISION_ROWS
    columns = {
        place: pd.Categorical.from_codes(readings.pop("series"), pd.Index(names, dtype="str")),
        "time": (np.multiply(time, 1_000_000, out=time)).view("datetime64[us]"),
    }
    first = [name for name in (*COLUMNS[source], "filled") if name in readings]
    for name in [*first, *sorted(readings.keys() - set(first))]:
        values = readings.pop(name)
        measure = name.removesuffix("_interpolated")
        label = name.replace(measure, COLUMNS[source].get(measure, measure))
        columns[label] = values if values.dtype == bool or huge else values.astype(float).round(4)
    return pd.DataFrame(columns, copy=False)
