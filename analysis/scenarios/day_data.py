"""One day's readings, events and weather as tidy tables, with time to warm a simulation up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.corridor import Corridor, Measure


@dataclass(frozen=True)
class DayData:
    start: pd.Timestamp  # of the warm-up
    period_start: pd.Timestamp
    end: pd.Timestamp
    # time, location, volume, speed_mph, occupancy_pct, travel_time_min, filled, warm_up.
    readings: pd.DataFrame
    # The rows of Corridor.incidents that touch the time from start to end; `event` is the row.
    incidents: pd.DataFrame
    weather: pd.DataFrame  # likewise


def day_data(corridor: Corridor, day: int, warm_up_minutes: int = 0) -> DayData:
    """`day` is a position in `corridor.dates`. The warm-up is rounded up to whole intervals."""
    scope, kept = corridor.scope, corridor.lead.filled.shape[2]
    lead = min(-(-warm_up_minutes // scope.minutes), kept)
    minutes = np.arange(scope.start - lead * scope.minutes, scope.end, scope.minutes)
    times = corridor.dates[day] + pd.to_timedelta(minutes, unit="min")

    def joined(before: np.ndarray, during: np.ndarray) -> np.ndarray:
        return np.hstack([before[day, :, kept - lead :], during[day]]).T.ravel()

    columns: dict[str, Measure] = {
        "volume": "volume",
        "speed_mph": "speed",
        "occupancy_pct": "occupancy",
        "travel_time_min": "travel_time",
    }
    places = corridor.locations["location"].to_numpy()
    readings = pd.DataFrame(
        {
            "time": times.repeat(len(places)),
            "location": np.tile(places, len(times)),
            **{n: joined(corridor.lead.of(m), corridor.readings.of(m)) for n, m in columns.items()},
            "filled": joined(corridor.lead.filled, corridor.readings.filled),
            "warm_up": np.repeat(minutes < scope.start, len(places)),
        }
    )
    start, end = times[0], times[-1] + pd.Timedelta(minutes=scope.minutes)

    def touching(spans: pd.DataFrame) -> pd.DataFrame:
        if spans.empty:
            return spans
        return spans[(spans["start"] < end) & (spans["end"] > start)].reset_index(drop=True)

    incidents = touching(corridor.incidents.assign(event=np.arange(len(corridor.incidents))))
    return DayData(start, times[lead], end, readings, incidents, touching(corridor.weather))
