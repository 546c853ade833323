"""Tidy readings as arrays of date x location x time of day."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.corridor import MEASURES, Measure
from scenarist.analysis.times import DAY

MOST_CELLS = 60_000_000  # 15-minute readings: ten years of 170 stations
SLOWEST_MPH = 3  # a lower reading is a standstill, and its inverse would be hours a mile
_BLOCK_ROWS = 100_000  # few enough readings for the working arrays to stay in the cache


@dataclass(frozen=True)
class ReadingGrid:
    dates: pd.DatetimeIndex  # those with any reading
    minutes: int
    values: dict[Measure, np.ndarray]  # only the measures that the files hold
    filled: np.ndarray
    truck_pct: np.ndarray | None = None

    def window(self, dates: pd.DatetimeIndex, start: int, end: int) -> "ReadingGrid":
        """The intervals from `start` to `end` minutes after each midnight, on any day."""
        shift, slots = np.divmod(np.arange(start, end, self.minutes) // self.minutes, self.slots)
        shifts, which = np.unique(shift, return_inverse=True)
        rows = [self.dates.get_indexer(dates + pd.Timedelta(days=int(days))) for days in shifts]

        def cut(array: np.ndarray, blank: float) -> np.ndarray:
            parts = []
            for number, row in enumerate(rows):
                own = slots[which == number]
                part = array[row, :, own[0] : own[-1] + 1]
                part[row < 0] = blank
                parts.append(part)
            return np.concatenate(parts, axis=2) if len(parts) > 1 else parts[0]

        values = {measure: cut(array, np.nan) for measure, array in self.values.items()}
        trucks = None if self.truck_pct is None else cut(self.truck_pct, np.nan)
        return ReadingGrid(dates, self.minutes, values, cut(self.filled, False), trucks)

    def take(self, places: np.ndarray) -> "ReadingGrid":
        """A stretch of neighbours, in either order, shares this grid's memory."""

        def cut(array: np.ndarray) -> np.ndarray:
            for step in (1, -1):
                if len(places) and (np.diff(places) == step).all():
                    return array[:, places.min() : places.max() + 1][:, ::step]
            return array.take(places, 1)

        values = {measure: cut(array) for measure, array in self.values.items()}
        trucks = None if self.truck_pct is None else cut(self.truck_pct)
        return replace(self, values=values, filled=cut(self.filled), truck_pct=trucks)

    @property
    def slots(self) -> int:
        return DAY // self.minutes

    def level(self, measure: Measure) -> np.ndarray | None:
        """Date x time of day: the average location's reading over that location's own mean."""
        if measure not in self.values:
            return None
        values = self.values[measure]
        usual = known_mean(values, (0, 2))
        return known_mean(values / np.where(usual > 0, usual, np.nan)[:, None], 1)

    def slowness(self) -> np.ndarray | None:
        if "speed" in self.values and "travel_time" not in self.values:
            return replace(self, values={"speed": 1 / self.values["speed"]}).level("speed")
        return self.level("travel_time")


def known_mean(values: np.ndarray, axis: int | tuple[int, ...]) -> np.ndarray:
    """The mean of what is known; NaN, and no warning, where nothing is."""
    known = ~np.isnan(values)
    count = known.sum(axis=axis)
    return values.sum(axis=axis, where=known) / np.where(count > 0, count, np.nan)


def interval_of(data: CorridorData, places: pd.DataFrame) -> int:
    """In minutes: that of the coarser source among the places that have readings."""
    own = {"station": data.detector_minutes, "segment": data.probe_minutes}
    minutes = int(np.lcm.reduce([own[kind] for kind in {*places.loc[places["reporting"], "kind"]}]))
    if DAY % minutes:
        raise InputError("scope.odd_interval", minutes=minutes)
    return minutes


def build_grid(data: CorridorData, places: pd.DataFrame, minutes: int) -> ReadingGrid:
    """The locations follow the rows of `places`."""
    slots = DAY // minutes
    held = [pd.unique(block.slot // slots) for block in _blocks(data, places, minutes)]
    days = np.unique(np.concatenate(held))
    shape = (len(days), len(places), slots)
    if np.prod(shape) > MOST_CELLS:
        raise InputError("scope.too_large", days=len(days), places=len(places), most=MOST_CELLS)
    # What turns a count of intervals since 1970 into a cell of the day's first location.
    offset = np.zeros(days[-1] - days[0] + 1, np.int64)
    offset[days - days[0]] = (np.arange(len(days)) * len(places) - days) * slots
    filled = np.zeros(np.prod(shape), bool)
    values = defaultdict[str, np.ndarray](lambda: np.full(filled.size, np.nan))
    sums = defaultdict[str, np.ndarray](lambda: np.zeros((2, filled.size)))
    for table, rows, place, slot, parts in _blocks(data, places, minutes):
        cells = offset[slot // slots - days[0]] + slot + place * slots
        filled[cells[table["filled"].to_numpy(bool)[rows]]] = True
        for name, (column, weights) in _columns(table, rows, parts).items():
            if not (known := ~np.isnan(column)).any():
                continue
            if weights is None:
                values[name][cells] = column
            else:
                np.add.at(sums[name][0], cells[known], (column * weights)[known])
                np.add.at(sums[name][1], cells[known], weights[known])
    for name, (total, weight) in sums.items():
        values[name] = total / np.where(weight > 0, weight, np.nan)
    dates = pd.DatetimeIndex(days.astype("datetime64[D]").astype("datetime64[us]"))
    measures = {m: values[m].reshape(shape) for m in MEASURES if m in values}
    trucks = values["truck_pct"].reshape(shape) if "truck_pct" in values else None
    return ReadingGrid(dates, minutes, measures, filled.reshape(shape), trucks)


class Grids:
    """Each roadway's latest grid, which most changes of scope leave as it is."""

    def __init__(self, data: CorridorData) -> None:
        self._data, self._held = data, dict[str, tuple[object, ReadingGrid]]()

    def of(self, roadway: str, places: pd.DataFrame, minutes: int) -> ReadingGrid:
        asked = minutes, places[["kind", "location"]].to_numpy().tolist()
        held = self._held.get(roadway)
        if held is None or held[0] != asked:
            held = self._held[roadway] = asked, build_grid(self._data, places, minutes)
        return held[1]


class _Block(NamedTuple):
    table: pd.DataFrame
    rows: slice | np.ndarray  # those of the grid's locations
    place: np.ndarray
    slot: np.ndarray  # in the grid's intervals since 1970
    parts: int  # how many of the table's intervals make one of those


def _blocks(data: CorridorData, places: pd.DataFrame, minutes: int) -> Iterator[_Block]:
    for kind, whole, own_minutes in (
        ("station", data.detectors, data.detector_minutes),
        ("segment", data.travel_times, data.probe_minutes),
    ):
        own = np.flatnonzero(places["kind"] == kind)
        named = whole[kind].astype("category").cat
        found = pd.Index(places["location"].iloc[own]).get_indexer(named.categories.astype(str))
        place_of, codes = np.append(own, -1)[found], named.codes.to_numpy()
        for start in range(0, len(whole), _BLOCK_ROWS):
            place = place_of[codes[start : start + _BLOCK_ROWS]]
            if (keep := place >= 0).any():
                table = whole.iloc[start : start + _BLOCK_ROWS]
                rows = slice(None) if keep.all() else np.flatnonzero(keep)
                times = table["time"].to_numpy()[rows]
                step = np.timedelta64(minutes, "m") // np.timedelta64(1, table["time"].dt.unit)
                slot = times.view(np.int64) // step
                yield _Block(table, rows, place[rows], slot, minutes // own_minutes)


def _columns(
    table: pd.DataFrame, rows: slice | np.ndarray, parts: int
) -> dict[str, tuple[np.ndarray, np.ndarray | None]]:
    """Each measure's readings and, where several `parts` make up an interval, their weights."""

    def column(name: str) -> np.ndarray:
        return table[name].to_numpy(float)[rows]

    if "travel_time_s" in table:
        seconds = column("travel_time_s")
        even = None if parts == 1 else np.ones(len(seconds))
        return {"travel_time": (np.where(seconds > 0, seconds / 60, np.nan), even)}
    volume, speed = column("volume"), column("speed_mph")
    even = None if parts == 1 else np.ones(len(volume))
    vehicles = None if parts == 1 else np.where(volume > 0, volume, 1)
    return {
        "volume": (volume * parts, even),
        "speed": (np.where(speed > 0, np.maximum(speed, SLOWEST_MPH), np.nan), vehicles),
        "occupancy": (column("occupancy_pct"), even),
        **({"truck_pct": (column("truck_pct"), vehicles)} if "truck_pct" in table else {}),
    }
