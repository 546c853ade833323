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
            return np.concatenate(parts, axis=2)

        values = {measure: cut(array, np.nan) for measure, array in self.values.items()}
        return ReadingGrid(dates, self.minutes, values, cut(self.filled, False))

    def take(self, places: np.ndarray) -> "ReadingGrid":
        values = {measure: array[:, places] for measure, array in self.values.items()}
        return replace(self, values=values, filled=self.filled[:, places])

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


def build_grid(data: CorridorData, places: pd.DataFrame) -> ReadingGrid:
    """The locations follow the rows of `places`. The interval is the coarser source's."""
    sources = []
    for kind, table, own_minutes in (
        ("station", data.detectors, data.detector_minutes),
        ("segment", data.travel_times, data.probe_minutes),
    ):
        wanted = places.index[places["kind"] == kind]
        codes, names = pd.factorize(table[kind])
        place = pd.Index(places.loc[wanted, "location"]).get_indexer(names.astype(str))[codes]
        if (keep := place >= 0).any():
            minute = table["time"].to_numpy("datetime64[m]").astype(np.int64)[keep]
            sources.append((table[keep], wanted.to_numpy()[place[keep]], minute, own_minutes))
    minutes = int(np.lcm.reduce([source[3] for source in sources]))
    if 1440 % minutes:
        raise InputError("scope.odd_interval", minutes=minutes)
    days = np.sort(pd.unique(np.concatenate([source[2] // 1440 for source in sources])))
    shape = (len(days), len(places), 1440 // minutes)
    if np.prod(shape) > MOST_CELLS:
        raise InputError("scope.too_large", days=len(days), places=len(places), most=MOST_CELLS)
    values: dict[Measure, np.ndarray] = {}
    filled = np.zeros(shape, bool)
    for table, place, minute, own_minutes in sources:
        day = np.searchsorted(days, minute // 1440)
        cells = np.ravel_multi_index((day, place, minute % 1440 // minutes), shape)
        filled.flat[cells[table["filled"].to_numpy(bool)]] = True
        for measure, (column, weights) in _columns(table, minutes // own_minutes).items():
            if (known := ~np.isnan(column)).any():
                total = np.bincount(cells[known], (column * weights)[known], filled.size)
                weight = np.bincount(cells[known], weights[known], filled.size)
                values[measure] = (total / np.where(weight > 0, weight, np.nan)).reshape(shape)
    if not values.keys() - {"occupancy"}:
        raise InputError("scope.no_measures")
    dates = pd.DatetimeIndex(days.astype("datetime64[D]").astype("datetime64[us]"))
    return ReadingGrid(dates, minutes, {m: values[m] for m in MEASURES if m in values}, filled)


def _columns(table: pd.DataFrame, parts: int) -> dict[Measure, tuple[np.ndarray, np.ndarray]]:
    """Each measure's readings and their weights, where `parts` rows make up an interval."""

    def column(name: str) -> np.ndarray:
        return table[name].to_numpy(float, na_value=np.nan)

    even = np.ones(len(table))
    if "travel_time_s" in table:
        seconds = column("travel_time_s")
        return {"travel_time": (np.where(seconds > 0, seconds / 60, np.nan), even)}
    volume, speed = column("volume"), column("speed_mph")
    speed = np.where(speed > 0, np.maximum(speed, SLOWEST_MPH), np.nan)
    return {
        "volume": (volume * parts, even),
        "speed": (speed, even if parts == 1 else np.where(volume > 0, volume, 1)),
        "occupancy": (column("occupancy_pct"), even),
    }
