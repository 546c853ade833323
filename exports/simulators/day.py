"""One representative day on the model's links, as every simulator's files need it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.links import Link
from scenarist.analysis.scenarios.calibration.targets import Target
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_data import DayData, day_data
from scenarist.analysis.scenarios.modelling.day_demand import DayDemand, day_demand, measured_events
from scenarist.analysis.scenarios.modelling.edge_ids import edge_ids
from scenarist.analysis.units import MM_PER_INCH


@dataclass(frozen=True)
class ModelDay:
    key: str
    data: DayData
    fed: DayDemand
    seconds: int  # in an interval
    links: tuple[Link, ...]  # each link once, in the order driven
    entries: tuple[frozenset[str], ...]  # the stations on each, and the ramps that join before it
    length_mi: np.ndarray  # of the road that each link's places stand for; 0 where unknown
    lanes: np.ndarray  # estimated from the counts where they are unknown
    # Link x interval. Places on one link are averaged, and gaps in the warm-up are closed.
    volume: np.ndarray
    speed_mph: np.ndarray
    occupancy: np.ndarray
    demand: np.ndarray
    joining: np.ndarray  # the part of `demand` that has come on since the last link with counts
    truck_pct: np.ndarray
    discharge_vph: np.ndarray
    rain_mm_h: np.ndarray  # in each interval; NaN where unknown
    # `measured_events` with link ("" if it cannot be placed), lanes_closed, and begin_s and end_s
    # from the start.
    incidents: pd.DataFrame

    @property
    def begins(self) -> np.ndarray:
        """Each interval's start, in seconds from the start of the warm-up."""
        return np.arange(self.volume.shape[1]) * self.seconds

    @property
    def duration(self) -> int:
        return self.volume.shape[1] * self.seconds

    @property
    def counted(self) -> np.ndarray:
        """The positions of the links that have volumes."""
        return np.flatnonzero(~np.isnan(self.demand).any(axis=1))

    @property
    def edges(self) -> list[str]:
        return edge_ids([link.link for link in self.links])

    def grown(self, key: str, factors: np.ndarray) -> "ModelDay":
        """With each link's joining traffic multiplied. Nothing was observed on such a day."""
        joining, demand = self.joining * factors[:, None], self.demand.copy()
        for before, at in zip([None, *self.counted], self.counted, strict=False):
            through = self.demand[at] - self.joining[at]
            scale = 0 if before is None else demand[before] / self.demand[before].clip(min=1e-9)
            demand[at] = joining[at] + through * scale
        unseen = dict.fromkeys(("volume", "speed_mph", "occupancy"), np.full_like(demand, np.nan))
        return replace(self, key=key, demand=demand, joining=joining, **unseen)  # type: ignore[arg-type]


_LANE_VPH, _FEWEST_LANES = 1600, 2


def model_day(
    corridor: Corridor, congestion: Congestion, target: Target, links: Sequence[Link], warm_up: int
) -> ModelDay:
    """Each link's place is a position in the corridor's locations."""
    day, seconds = corridor.dates.get_loc(pd.Timestamp(target.date)), corridor.scope.minutes * 60
    data = day_data(corridor, day, warm_up)
    fed = day_demand(corridor, congestion, day, warm_up // corridor.scope.minutes)
    places, names = [link.place for link in links], np.array([link.link for link in links])
    distinct = tuple(links[at] for at in np.sort(np.unique(names, return_index=True)[1]))

    def on_links(values: np.ndarray) -> np.ndarray:
        return pd.DataFrame(values[places]).groupby(names, sort=False).mean().to_numpy()

    def read(column: str) -> np.ndarray:
        values = data.readings[column].to_numpy().reshape(-1, len(corridor.locations))
        return on_links(pd.DataFrame(values).bfill().to_numpy().T)

    volume, demand = on_links(fed.volume), on_links(fed.demand)
    counted = np.flatnonzero(~np.isnan(demand).any(axis=1))
    ids = corridor.locations["location"].to_numpy()[places]
    entries, joining = [set(ids[names == link.link]) for link in distinct], np.zeros_like(demand)
    onto = np.searchsorted(
        [distinct[at].place for at in counted], fed.ramps["before"].to_numpy(int)
    )
    for ramp, at, flow in zip(fed.ramps.itertuples(), onto, fed.ramp_demand, strict=True):
        if ramp.kind == "on" and at < len(counted):
            entries[counted[at]].add(ramp.location)
            joining[counted[at]] += flow
    rise = np.diff(demand[counted], axis=0, prepend=0)
    joining[counted] = joining[counted].clip(rise, demand[counted])
    peak = np.nan_to_num(volume).max(axis=1) * 3600 / seconds
    needed = np.ceil(peak / _LANE_VPH).clip(min=_FEWEST_LANES)
    lanes = np.array([link.lanes or n for link, n in zip(distinct, needed, strict=True)], int)
    events = measured_events(corridor, congestion, day, data.incidents)
    lanes_on = {link.link: n for link, n in zip(distinct, lanes, strict=True)}
    return ModelDay(
        key=target.key,
        data=data,
        fed=fed,
        seconds=seconds,
        links=distinct,
        entries=tuple(map(frozenset, entries)),
        length_mi=corridor.locations["length_mi"]
        .iloc[places]
        .groupby(names, sort=False)
        .sum()
        .to_numpy(float),
        lanes=lanes,
        volume=volume,
        speed_mph=read("speed_mph"),
        occupancy=read("occupancy_pct"),
        demand=demand,
        joining=joining,
        truck_pct=on_links(fed.truck_pct),
        discharge_vph=on_links(fed.discharge_vph),
        rain_mm_h=_rain(corridor, data, volume.shape[1], seconds),
        incidents=_closing(corridor, data, events, links, lanes_on),
    )


def from_start(
    spans: pd.DataFrame, data: DayData, columns: tuple[str, str] = ("start", "end")
) -> pd.DataFrame:
    """With begin_s and end_s: the part of each span that lies in the run."""
    length = (data.end - data.start).total_seconds()

    def seconds(column: str) -> np.ndarray:
        elapsed = spans[column].to_numpy("datetime64[ms]") - data.start.to_datetime64()
        return (elapsed / np.timedelta64(1, "s")).clip(0, length).round().astype(int)

    return spans.assign(begin_s=seconds(columns[0]), end_s=seconds(columns[1]))


def _rain(corridor: Corridor, data: DayData, intervals: int, seconds: int) -> np.ndarray:
    rates = np.full(intervals, np.nan)
    if corridor.weather_is_daily:  # a day's total says nothing of any interval
        return rates
    middles = (np.arange(intervals) + 0.5) * seconds
    for span in from_start(data.weather, data).itertuples():
        hours = (span.end - span.start).total_seconds() / 3600
        during = (middles >= span.begin_s) & (middles < span.end_s)
        rates[during] = span.precipitation_in * MM_PER_INCH / hours
    return rates


def _closing(
    corridor: Corridor,
    data: DayData,
    events: pd.DataFrame,
    links: Sequence[Link],
    lanes: dict[str, int],
) -> pd.DataFrame:
    """An event whose lanes are not logged closes those that it was seen to cost, where and when."""
    measured = ~(events["lanes_blocked"] > 0) & (events["capacity_lost_pct"] > 0)
    along = corridor.locations["position_mi"]
    where = events["position_mi"].mask(measured, events["place"].map(along)).to_numpy(float)
    apart = np.abs(where[:, None] - along.to_numpy(float)[[link.place for link in links]])
    nearest = np.nan_to_num(apart, nan=np.inf).argmin(axis=1)
    names = pd.Series([links[at].link for at in nearest], events.index, dtype="str")
    names = names.mask(np.isnan(apart).all(axis=1), "")
    there = names.map(lanes).astype(float)
    lost = (events["capacity_lost_pct"] / 100 * there).round().clip(lower=1)
    # One stays open, as a closed road would leave no route.
    closed = np.minimum(np.ceil(events["lanes_blocked"].mask(measured, lost)), there - 1)
    times = {
        n: events[own].mask(measured, events[n]) for n, own in (("first", "start"), ("last", "end"))
    }
    events = events.assign(link=names, lanes_closed=closed.fillna(0).astype(int), **times)
    return from_start(events, data, ("first", "last"))
