"""Tidy readings as arrays of date x location x time of day."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.corridor import MEASURES, Measure

MOST_CELLS = 60_000_000  # 15-minute readings: ten years of 170 stations
SLOWEST_MPH = 3  # a lower reading is a standstill, and its inverse would be hours a mile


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
        if np.array_equal(places, np.arange(self.filled.shape[1])):
            return self
        values = {measure: array.take(places, 1) for measure, array in self.values.items()}
        trucks = None if self.truck_pct is None else self.truck_pct.take(places, 1)
        return replace(self, values=values, filled=self.filled.take(places, 1), truck_pct=trucks)

    @property
    def slots(self) -> int:
        return 1440 // self.minutes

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
    if 1440 % minutes:
        raise InputError("scope.odd_interval", minutes=minutes)
    return minutes


def build_grid(data: CorridorData, places: pd.DataFrame, minutes: int) -> ReadingGrid:
    """The locations follow the rows of `places`."""
    sources = []
    for kind, table, own_minutes in (
        ("station", data.detectors, data.detector_minutes),
        ("segment", data.travel_times, data.probe_minutes),
    ):
        own = np.flatnonzero(places["kind"] == kind)
        named = table[kind].astype("category").cat
        found = pd.Index(places["location"].iloc[own]).get_indexer(named.categories.astype(str))
        place = np.append(own, -1)[found][named.codes]
        if (keep := place >= 0).any():
            rows = slice(None) if keep.all() else np.flatnonzero(keep)
            times = table["time"].to_numpy()[rows]
            step = np.timedelta64(minutes, "m").astype(f"m8[{np.datetime_data(times.dtype)[0]}]")
            slot = times.view(np.int64) // step.view(np.int64)
            sources.append((table, rows, place[rows], slot, minutes // own_minutes))
    slots = 1440 // minutes
    days = np.sort(pd.unique(np.concatenate([source[3] // slots for source in sources])))
    shape = (len(days), len(places), slots)
    if np.prod(shape) > MOST_CELLS:
        raise InputError("scope.too_large", days=len(days), places=len(places), most=MOST_CELLS)
    # What turns a count of intervals since 1970 into a cell of the day's first location.
    offset = np.zeros(days[-1] - days[0] + 1, np.int64)
    offset[days - days[0]] = (np.arange(len(days)) * len(places) - days) * slots
    values: dict[str, np.ndarray] = {}
    filled = np.zeros(shape, bool)
    for table, rows, place, slot, parts in sources:
        cells = offset[slot // slots - days[0]] + slot + place * slots
        filled.flat[cells[table["filled"].to_numpy(bool)[rows]]] = True
        for name, (column, weights) in _columns(table, rows, parts).items():
            if not np.isnan(column).all():
                values[name] = _gathered(cells, column, weights, filled.size).reshape(shape)
    dates = pd.DatetimeIndex(days.astype("datetime64[D]").astype("datetime64[us]"))
    measures = {measure: values[measure] for measure in MEASURES if measure in values}
    return ReadingGrid(dates, minutes, measures, filled, values.get("truck_pct"))


def _gathered(
    cells: np.ndarray, column: np.ndarray, weights: np.ndarray | None, size: int
) -> np.ndarray:
    if weights is None:
        values = np.full(size, np.nan)
        values[cells] = column
        return values
    known = ~np.isnan(column)
    total = np.bincount(cells[known], (column * weights)[known], size)
    weight = np.bincount(cells[known], weights[known], size)
    return total / np.where(weight > 0, weight, np.nan)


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
