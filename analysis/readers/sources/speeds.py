"""Figures among a file's speeds that are not like the rest: codes, and those in another unit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.intervals import Readings, run_starts
from scenarist.analysis.readers.numbers import stands_for_none
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.sources.stamps import shown
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.units import KM_PER_MILE, SPEEDS, Unit

_CODES, _ROUND = np.array([99, 99.9, 199]), 100
_NO_ROAD_MPH = 90  # day after day, even where the limit is 85
_FAST_ROAD_MPH = 75
_FEWEST_DAYS = 3  # a storm slows a road as much, but not for so long
_SAMPLE = 400_000
_OWN_PACE = r"\d*(hov|hot)\d*|express|managed|carpool|\w*ramp\d*|slip|exit|trucks?|hgv|weigh|bus"


def coded_speeds(readings: Readings, thorough: bool) -> np.ndarray:
    """Figures that stand for no speed."""
    speed, series = readings["speed"], readings["series"]
    coded = stands_for_none(speed, _CODES)
    if not thorough:
        return coded
    if "volume" in readings and len(idle := speed[(readings["volume"] == 0) & (speed > 0)]) > 9:
        usual = np.median(idle)  # what a detector writes when it had nothing to time
        if np.mean(idle == usual) > 0.9 > 2 * np.mean(speed == usual):
            coded |= (readings["volume"] == 0) & (speed == usual)
    top = np.fmax.reduce(speed)
    for code in {_ROUND, top} if top >= _ROUND else ():
        if (found := stands_for_none(speed, np.array([code]), reach=0.15)).any():
            # A limit at which speeds are capped has many just below it, and none above.
            near = (speed > 0.85 * code) & (speed < code)
            at, below, above = (np.bincount(series, n) for n in (found, near, speed > code))
            own = ((above > 0) | (below < at / 10)) & (at < np.bincount(series) / 2)
            coded |= found & (own & (at > 0.01 * np.bincount(series)))[series]
    return coded


class _Stretch(NamedTuple):
    """When a series ran as much faster than at other times as km/h are than mph."""

    series: int
    start: float
    end: float


def _outrunning(usual: pd.Series, places: pd.DataFrame) -> pd.Index:
    """The series of the one station that is faster than all others by the ratio of km/h to mph."""
    places = places.loc[usual.index]
    levels = usual.groupby(places["station"]).median().sort_values()
    if len(levels) > 2 and levels.iloc[-1] > 1.4 * levels.iloc[0]:
        about = places["station"].str.cat(places[["name", "lane"]], sep=" ")
        apart = (places["mainline"] == 0) | about.map(lambda text: says(text, _OWN_PACE))
        levels = levels[~apart.groupby(places["station"]).all().reindex(levels.index)]
        ratios = levels.max() / levels.iloc[:-1] / KM_PER_MILE
        if len(ratios) > 1 and abs(ratios.median() - 1) < 0.08 and ratios.min() > 0.87:
            return usual.index[places["station"] == levels.index[-1]]
    return usual.index[:0]


class SpeedLevels:
    """Each series' free-flowing speed, day by day."""

    def __init__(self, pieces: Sequence[Readings]) -> None:
        self._pieces = pieces
        rows = pd.concat(
            pd.DataFrame(
                {n: p[n][:: len(p["time"]) // _SAMPLE | 1] for n in ("series", "time", "speed")}
            )
            for p in pieces
        ).dropna()
        days = rows.groupby([rows["series"], rows["time"] // DAY])["speed"]
        self._daily = days.quantile(0.75)[days.size() > 5]
        self._by_series = self._daily.groupby("series")
        spread = self._by_series.max() / self._by_series.min()
        self.stretches = [s for each in spread.index[spread > 1.5] for s in self._stretches(each)]
        self.stretches += self._likewise()

    @property
    def stepped(self) -> list[int]:
        return sorted({stretch.series for stretch in self.stretches})

    def _stretches(self, series: int, too_fast: bool = False) -> list[_Stretch]:
        """A series that is at times `too_fast` for its unit needs no other sign."""
        daily = self._daily[series]
        levels, days = daily.to_numpy(), daily.index.to_numpy()
        high = levels > (middle := np.quantile(levels, 0.98, method="higher") / KM_PER_MILE**0.5)
        starts = run_starts(high)
        if len(starts) == 1:
            return []
        low, top = np.median(levels[~high]), np.median(levels[high])
        steady = np.mean(np.abs(levels / np.where(high, top, low) - 1) < 0.08) > 0.8
        lasts = np.diff(starts, append=len(days)) >= _FEWEST_DAYS
        lasts |= high[starts] & (top > _NO_ROAD_MPH) & (np.mean(high) <= 0.5)
        lasts |= len(starts) == 2 and top > _NO_ROAD_MPH and len(days) < 3 * _FEWEST_DAYS
        plain = (
            steady and len(starts) < 5 and lasts.all() and abs(top / low / KM_PER_MILE - 1) < 0.05
        )
        if not (plain or (too_fast and np.mean(high) < 0.8)):
            return []
        fast = np.concatenate(
            [p["time"][(p["series"] == series) & (p["speed"] > middle)] for p in self._pieces]
        )
        found = []
        for first, last in zip(starts, [*starts[1:] - 1, len(days) - 1], strict=True):
            # The change may come within the day before or after.
            own = fast[(fast // DAY >= days[first] - 1) & (fast // DAY <= days[last] + 1)]
            if high[first]:
                end = own.max() if last < len(days) - 1 else np.inf
                found.append(_Stretch(series, own.min() if first else -np.inf, end))
        return found

    def _likewise(self) -> list[_Stretch]:
        """Where most series changed together, an unsteady one that also changed is among them."""
        plain = pd.DataFrame(self.stretches, columns=_Stretch._fields)
        if len(plain) < max(self._by_series.ngroups / 2, 2) or not plain["series"].is_unique:
            return []
        start, end = (plain[edge].sort_values().iloc[len(plain) // 2] for edge in ("start", "end"))
        noons = (self._daily.index.get_level_values("time") + 0.5) * DAY
        inside = (noons >= start) & (noons <= end)
        high, low = (self._daily[own].groupby("series").median() for own in (inside, ~inside))
        rose = (high / low).loc[lambda ratio: ratio > KM_PER_MILE**0.5].index
        return [_Stretch(each, start, end) for each in rose.difference(plain["series"])]

    def factors(
        self, table: InputTable, unit: Unit, places: pd.DataFrame
    ) -> list[np.ndarray] | None:
        """What brings each piece's speeds to mph, if they are not all in the file's `unit`."""
        usual, in_miles = self._by_series.median(), unit == SPEEDS["mph"]
        names = places["station"].tolist()
        days = (self._daily > _NO_ROAD_MPH).groupby("series").sum()
        for each in days.index[(days >= _FEWEST_DAYS) & in_miles].difference(self.stepped):
            self.stretches += self._stretches(each, too_fast=True)
        fast = usual.index[(usual > _NO_ROAD_MPH) & in_miles].difference(self.stepped)
        if alone := in_miles and not (self.stepped or len(fast)):
            fast = _outrunning(usual, places)
        if unit not in (SPEEDS["mph"], SPEEDS["kmh"]) or not (self.stepped or len(fast)):
            return None
        stations = list(dict.fromkeys(filter(None, (names[n] for n in self.stepped or fast))))
        why = note("units.outruns" if alone else "units.too_fast", stations=stations)
        if self.stepped:
            first = self.stretches[0]
            moment = first.start if np.isfinite(first.start) else first.end
            why = note("units.speeds_step", stations=stations, time=shown(moment))
        # Works slow one place as much, but not a whole road at once.
        sure = len(fast) > 0 or len(self.stepped) == len(usual) > 1
        sure |= in_miles and self._daily[self.stepped].max() > _NO_ROAD_MPH
        if alone:  # beside just two slower roads, a freeway is likelier
            sure = usual[fast].median() > _FAST_ROAD_MPH or len(set(names)) > 3
        text, kinds = note("units.speed_mix"), ("convert", "as-written")
        if table.ask("speed_mix", text, kinds, why=why, proposed=kinds[not sure]) != "convert":
            return None
        factors = []
        for piece in self._pieces:
            series, time = piece["series"], piece["time"]
            metric = np.isin(series, fast) if in_miles else ~np.isin(series, self.stepped)
            for each, start, end in self.stretches:
                metric |= (series == each) & (time >= start) & (time <= end)
            factors.append(np.where(metric, np.float32(1 / KM_PER_MILE), np.float32(1)))
        return factors
