"""One representative day on the model's links, as every simulator's files need it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.links import Link
from scenarist.analysis.scenarios.calibration.targets import Target
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_data import DayData, day_data
from scenarist.analysis.units import MM_PER_INCH


@dataclass(frozen=True)
class ModelDay:
    target: Target
    data: DayData
    seconds: int  # in an interval
    links: tuple[Link, ...]  # each link once, in the order driven
    length_mi: np.ndarray  # of the road that each link's places stand for; 0 where unknown
    # Link x interval. Places on one link are averaged, and gaps in the warm-up are closed.
    volume: np.ndarray
    speed_mph: np.ndarray
    occupancy: np.ndarray
    rain_mm_h: np.ndarray  # in each interval; NaN where unknown
    # DayData.incidents with link ("" if it cannot be placed), begin_s and end_s from the start.
    incidents: pd.DataFrame
    warm_up_estimated: bool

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
        return np.flatnonzero(~np.isnan(self.volume).any(axis=1))


def model_day(study: Corridor, target: Target, links: Sequence[Link], warm_up: int) -> ModelDay:
    data = day_data(study, study.dates.get_loc(pd.Timestamp(target.date)), warm_up)
    places, names = [link.place for link in links], [link.link for link in links]
    distinct: dict[str, Link] = {}
    for link in links:
        distinct.setdefault(link.link, link)
    estimated = False

    def on_links(column: str) -> np.ndarray:
        nonlocal estimated
        values = pd.DataFrame(data.readings[column].to_numpy().reshape(-1, len(study.locations)))
        whole = values[places].bfill()
        estimated |= bool((whole.count() > values[places].count()).any())
        return whole.T.groupby(np.array(names), sort=False).mean().to_numpy()

    volume, speed, occupancy = map(on_links, ("volume", "speed_mph", "occupancy_pct"))
    seconds = study.scope.minutes * 60
    lengths = study.locations["length_mi"].iloc[places].groupby(np.array(names), sort=False).sum()
    return ModelDay(
        target=target,
        data=data,
        seconds=seconds,
        links=tuple(distinct.values()),
        length_mi=lengths.to_numpy(float),
        volume=volume,
        speed_mph=speed,
        occupancy=occupancy,
        rain_mm_h=_rain(study, data, volume.shape[1], seconds),
        incidents=_on_links(study, data, links),
        warm_up_estimated=estimated,
    )


def from_start(spans: pd.DataFrame, data: DayData) -> pd.DataFrame:
    """With begin_s and end_s: the part of each span that lies in the run."""
    length = (data.end - data.start).total_seconds()

    def seconds(column: str) -> np.ndarray:
        elapsed = spans[column].to_numpy("datetime64[ms]") - data.start.to_datetime64()
        return (elapsed / np.timedelta64(1, "s")).clip(0, length).round().astype(int)

    return spans.assign(begin_s=seconds("start"), end_s=seconds("end"))


def _rain(study: Corridor, data: DayData, intervals: int, seconds: int) -> np.ndarray:
    rates = np.full(intervals, np.nan)
    if study.weather_is_daily:  # a day's total says nothing of any interval
        return rates
    middles = (np.arange(intervals) + 0.5) * seconds
    for span in from_start(data.weather, data).itertuples():
        hours = (span.end - span.start).total_seconds() / 3600
        during = (middles >= span.begin_s) & (middles < span.end_s)
        rates[during] = span.precipitation_in * MM_PER_INCH / hours
    return rates


def _on_links(study: Corridor, data: DayData, links: Sequence[Link]) -> pd.DataFrame:
    """Each event goes to the link of the nearest place."""
    events = from_start(data.incidents, data)
    along = study.locations["position_mi"].to_numpy(float)[[link.place for link in links]]
    apart = np.abs(events["position_mi"].to_numpy(float)[:, None] - along)
    nearest = np.nan_to_num(apart, nan=np.inf).argmin(axis=1)
    placed = ~np.isnan(apart).all(axis=1)
    names = [links[at].link if known else "" for at, known in zip(nearest, placed, strict=True)]
    return events.assign(link=pd.Series(names, events.index, dtype="str"))
