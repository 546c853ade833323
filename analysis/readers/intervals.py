"""Readings as parallel arrays, and the few things done to them: sort, merge, roll up.

Every set of readings has "series" (a lane, station or segment) and "time" (seconds since 1970, at
the start). The rest are measures, NaN where unknown, and "share": how much of the interval its
volume covers.
"""

from collections.abc import Sequence

import numpy as np

Readings = dict[str, np.ndarray]

KEYS = ("series", "time")
_ABSENT = {"share": 1}  # readings that carry no share are whole


def measures_of(readings: Readings) -> list[str]:
    return [name for name in readings if name not in (*KEYS, "share")]


def take(readings: Readings, rows: np.ndarray | slice) -> Readings:
    return {name: values[rows] for name, values in readings.items()}


def joined(pieces: Sequence[Readings]) -> Readings:
    if len(pieces) == 1:
        return dict(pieces[0])
    growing = GrowingReadings(sum(len(piece["time"]) for piece in pieces))
    for piece in pieces:
        growing.add(piece)
    return growing.whole()


class GrowingReadings:
    """Pieces joined as they come, so that a large result is never held twice."""

    def __init__(self, likely_rows: int) -> None:
        self._columns: Readings = {}
        self._room, self._rows = likely_rows, 0

    def add(self, piece: Readings) -> None:
        start, self._rows = self._rows, self._rows + len(piece["time"])
        if self._rows > self._room:
            self._resize()
        for name in dict.fromkeys((*self._columns, *piece)):
            absent = _ABSENT.get(name, np.nan)
            if name not in self._columns:
                self._columns[name] = np.empty(self._room, piece[name].dtype)
                if start:
                    self._columns[name][:start] = absent
            self._columns[name][start : self._rows] = piece.get(name, absent)

    def whole(self) -> Readings:
        self._resize()
        return self._columns

    def _resize(self) -> None:
        self._room = self._rows
        for column in self._columns.values():
            column.resize(self._rows, refcheck=False)


def in_order(readings: Readings) -> Readings:
    """By series, then time. Rows that tie keep their order."""
    series, time = readings["series"], readings["time"]
    if _is_ordered(series[:1000], time[:1000]) and _is_ordered(series, time):
        return readings
    # Most files run in time order, and 16-bit keys are sorted in linear time.
    order = np.argsort(series.astype("uint16") if series.max() < 2**16 else series, kind="stable")
    ordered = take(readings, order)
    if _is_ordered(ordered["series"], ordered["time"]):
        return ordered
    keys = (series.astype("int64") << 35) + (time - time.min())
    return take(readings, np.argsort(keys, kind="stable"))


def _is_ordered(series: np.ndarray, time: np.ndarray) -> bool:
    rises, same = series[1:] > series[:-1], series[1:] == series[:-1]
    return bool((rises | (same & (time[1:] >= time[:-1]))).all())


def run_starts(*keys: np.ndarray) -> np.ndarray:
    """Where each run of rows with equal keys begins."""
    changes = np.zeros(len(keys[0]), bool)
    changes[:1] = True
    for key in keys:
        changes[1:] |= key[1:] != key[:-1]
    return np.flatnonzero(changes)


def run_lengths(starts: np.ndarray, rows: int) -> np.ndarray:
    return np.diff(starts, append=rows)


def spans(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`counts[i]` numbers in a row from each `starts[i]`, end to end."""
    return np.arange(counts.sum()) + np.repeat(starts - (np.cumsum(counts) - counts), counts)


def combine(readings: Readings, time: np.ndarray) -> Readings:
    """One row for each series and `time`. Volumes and shares add up; speeds weigh by volume."""
    starts = run_starts(readings["series"], time)
    if len(starts) == len(time):
        return {**readings, "time": time}

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts, dtype="float64")

    result = {"series": readings["series"][starts], "time": time[starts]}
    sizes = run_lengths(starts, len(time))
    vehicles = np.fmax(readings["volume"], 0) if "volume" in readings else None
    for name in readings.keys() - set(KEYS):
        values, known, count = readings[name], readings[name] >= 0, sizes
        if not known.all():
            values = np.fmax(values, 0)  # no measure is negative, so this only zeroes NaN
            count = total(known)
        with np.errstate(invalid="ignore", divide="ignore"):
            merged = total(values) / (count > 0 if name in ("volume", "share") else count)
            if name in ("speed", "truck_pct") and vehicles is not None:
                weight = total(vehicles * known)
                merged = np.where(weight > 0, total(values * vehicles) / weight, merged)
        result[name] = merged.astype("float32")
    return result


def roll_up(readings: Readings, step: int, length: int) -> Readings:
    """Ordered readings of `step` seconds to intervals of `length` seconds."""
    shared = dict(readings)
    if "volume" in readings:
        share = readings.get("share", np.float32(1)) * np.float32(step / length)
        shared["share"] = (readings["volume"] >= 0) * share
    return combine(shared, readings["time"] // length * length)


def fullest(readings: Readings) -> tuple[Readings, np.ndarray, np.ndarray]:
    """One row for each series and time; which of those had a repeat; and which, one that differs.

    Each measure comes from the first row that has it, rows with a fuller count first.
    """
    readings = in_order(readings)
    rows = len(readings["time"])
    starts = run_starts(readings["series"], readings["time"])
    if len(starts) == rows:
        return readings, np.zeros(rows, bool), np.zeros(rows, bool)
    group = np.repeat(np.arange(len(starts)), run_lengths(starts, rows))
    if "share" in readings:
        share = np.clip(readings["share"], 0, 1) * (readings["volume"] >= 0)
        lack = np.round(100 - 100 * share).astype("int64")
        readings = take(readings, np.argsort(group * 128 + lack, kind="stable"))
    result, copies = take(readings, starts), np.zeros(len(starts), "int64")
    differs = np.zeros(len(starts), bool)
    # A download that stops inside an interval holds a part of its reading, not another one.
    whole = readings["share"] > 0.99 if "share" in readings else True
    for name in measures_of(readings):
        known = np.flatnonzero(~np.isnan(readings[name]))
        first = known[run_starts(group[known])]
        result[name][group[first]] = readings[name][first]
        copies = np.maximum(copies, np.bincount(group[known], minlength=len(starts)) - 1)
        kept = result[name][group]
        differs[group[whole & (np.abs(readings[name] - kept) > 0.01 * kept + 0.05)]] = True
    return result, copies > 0, differs
