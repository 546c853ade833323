"""What a simulator is to be fed on one day: demand, trucks, discharge and what events cost.

Arrays are location x interval, from the start of the warm-up. NaN is unknown.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.balance import balance, miscounts
from scenarist.analysis.scenarios.congestion.queues import QUEUED, known_quantile
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import Corridor

_OUTAGE = 0.7  # of the count to be expected


@dataclass(frozen=True)
class DayDemand:
    volume: np.ndarray  # counts, with the warm-up's gaps and outages estimated
    estimated: bool
    demand: np.ndarray  # balanced
    ramps: pd.DataFrame  # location, kind (on or off), and before: the location that follows it
    ramp_volume: np.ndarray  # these two are ramp x interval
    ramp_demand: np.ndarray
    truck_pct: np.ndarray
    discharge_vph: np.ndarray  # where a bottleneck is active, and while it is
    speed_left: np.ndarray  # interval; these two are the shares that the weather leaves
    capacity_left: np.ndarray


def day_demand(corridor: Corridor, congestion: Congestion, day: int, lead: int) -> DayDemand:
    """`lead` is the warm-up's number of intervals."""

    def warmed(values: np.ndarray) -> np.ndarray:
        return np.concatenate([values[..., :1].repeat(lead, axis=-1), values], axis=-1)

    counts, before = corridor.readings.volume, corridor.lead.volume.shape[2] - lead
    speeds = corridor.lead.speed[..., before:]
    early, estimated = _warm_up(corridor.lead.volume[..., before:], counts, speeds, day)
    volume = np.hstack([early, counts[day]])
    demand, places = volume.copy(), corridor.places("volume")
    ramps, (ramp_volume, ramp_demand) = (
        pd.DataFrame(columns=["location", "kind", "before"]),
        np.zeros((2, 0, volume.shape[1])),
    )
    if len(places):
        balanced = balance(corridor, congestion, [day]).balanced[0]
        demand[places] = np.hstack(
            [early[places] * miscounts(corridor)[:, None], balanced[: len(places)]]
        )
        if (counted := corridor.ramps) is not None:
            following = np.append(places, len(volume))[
                np.searchsorted(places, counted.table["after"], "right")
            ]
            ramps = counted.table[["location", "kind"]].assign(before=following)
            early = _warm_up(counted.lead[..., before:], counted.volume, None, day)[0]
            ramp_volume = np.hstack([early, counted.volume[day]])
            ramp_demand = np.hstack([early, balanced[len(places) :][: len(ramps)]])
    discharge = np.full(counts.shape[1:], np.nan)
    if congestion.grid is not None:
        discharge[congestion.bottlenecks["place"].to_numpy(int)] = congestion.grid.discharge_vph[
            day
        ]
    unknown = np.full(counts.shape[1:], np.nan)
    return DayDemand(
        volume,
        estimated,
        demand,
        ramps,
        ramp_volume,
        ramp_demand,
        warmed(unknown if corridor.truck_pct is None else corridor.truck_pct[day]),
        warmed(discharge),
        warmed(congestion.speed_left[day]),
        warmed(congestion.capacity_left[day]),
    )


def _warm_up(
    lead: np.ndarray, counts: np.ndarray, speeds: np.ndarray | None, day: int
) -> tuple[np.ndarray, bool]:
    """Nothing checks the time before the period, so an outage can be left in it.

    A count far below the day's own level, with no queue to explain it, is taken for one. It and
    any gap get the usual count for that time, at the day's level.
    """
    level = counts[day, :, :4].sum(axis=1) / np.median(counts[..., :4].sum(axis=2), axis=0).clip(
        min=1
    )
    expected = known_quantile(lead, 0.5, axis=0) * level[:, None]
    expected = np.where(np.isnan(expected), counts[day, :, :1], expected).round()
    wrong = ~(lead[day] >= _OUTAGE * expected - 3 * np.sqrt(expected))
    if speeds is not None:
        wrong &= np.isnan(lead[day]) | ~(speeds[day] < QUEUED * known_quantile(speeds, 0.5, axis=0))
    return np.where(wrong, expected, lead[day]), bool((wrong & ~np.isnan(expected)).any())


def measured_events(
    corridor: Corridor, congestion: Congestion, day: int, logged: pd.DataFrame
) -> pd.DataFrame:
    """The day's `logged` events with what each was seen to do, then the jams that none explains.

    Adds capacity_lost_pct, and the place and the first and last times of any blockage seen.
    """
    seen = congestion.impacts[(congestion.impacts["day"] == day) & congestion.impacts["seen"]]
    first, last = (
        corridor.dates[day] + pd.to_timedelta(seen[n], unit="min") for n in ("onset", "end")
    )
    found = seen[["event", "place", "capacity_lost_pct"]].assign(first=first, last=last)
    unexplained = found.assign(
        start=first,
        end=last,
        category="unexplained",
        position_mi=seen["position_mi"],
        milepost_mi=seen["place"].map(corridor.locations["milepost_mi"]),
    ).query("event < 0")
    events = logged.merge(found, how="left", on="event")
    return pd.concat([events, unexplained], ignore_index=True) if len(unexplained) else events
