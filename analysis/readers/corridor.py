"""A corridor's data as tidy tables, whatever files it came from.

Times are naive, on the corridor's wall clock. Unknown is NaN or an absent row, never zero.
An absent source is an empty table that still has its columns.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.inputs import FileReport
from scenarist.analysis.notes import Note, caution
from scenarist.analysis.times import DAY

# Of an interval's traffic, the share that must be counted for its volume to stand as it is (polling
# jitter loses a little), to be scaled up yet pass as observed, and to be scaled up at all.
WHOLE, OBSERVED, USABLE = 0.95, 0.8, 0.5


@dataclass(frozen=True)
class CorridorData:
    # station, time (the interval's start), volume (vehicles in the interval), speed_mph,
    # occupancy_pct, filled (True where the row was estimated, not observed). Also coverage (the
    # share of the interval's traffic that was counted), counted (those vehicles) and, for each
    # measure, <measure>_interpolated. Where a file has vehicle classes, also truck_pct. Sorted by
    # station (categorical) and time.
    detectors: pd.DataFrame
    # A row per station: station, name, road, direction (N, S, E, W, another label or ""),
    # milepost_mi, latitude, longitude, length_mi, lanes, mainline (False for ramps and HOV lanes),
    # site (the intersection that an approach or movement belongs to, or ""), ramp ("on", "off" or
    # "" for any other station).
    stations: pd.DataFrame
    # segment, time, travel_time_s, filled.
    travel_times: pd.DataFrame
    # A row per segment: segment, name, road, direction, order, length_mi, latitude, longitude.
    segments: pd.DataFrame
    # start, end, category (incident, work_zone or special_event), lanes_blocked, severity (as in
    # the log), severity_level (1 minor, 2 moderate, 3 major), road, direction ("" if unknown or
    # both), milepost_mi, latitude, longitude, description. An event with no usable end has
    # end == start. Also all_lanes: the road was shut, though lanes_blocked may be unknown.
    incidents: pd.DataFrame
    # start, end, precipitation_in, snow_in, for one gauge. Dry spans are rows of zero. Also what
    # reports' words say: said_rain, said_snow, said_fog and said_ice are 1, 0, or NaN for none.
    # A span with snow or words may have no known precipitation.
    weather: pd.DataFrame
    # source (incident, work_zone or special_event), start, end: the time that the logs cover.
    log_spans: pd.DataFrame
    # A findings.Finding a row: readings set to missing, filled or unread.
    findings: pd.DataFrame
    detector_minutes: int  # 15, or the files' own interval if longer
    probe_minutes: int
    weather_is_daily: bool
    files: tuple[FileReport, ...]
    notes: tuple[Note, ...]  # what was assumed across files, such as the clock
    clock: str = "local"  # "UTC" or "standard" where times stay on the files' own clock
    timezone: str | None = None
    gauge: str = ""  # the weather station in use
    country: str | None = None  # its ISO code, where the time zone or the files show it
    # Congestion reports and advisories from the logs, with the columns of `incidents`.
    advisories: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def cautions(self) -> list[Note]:
        """What a study's own summary should repeat, such as rows that were set aside."""
        return [
            caution("columns.in_file", report.name, cause=each)
            for report in self.files
            for each in report.notes
            if each.severity == "caution"
        ]

    @cached_property
    def coverage(self) -> dict[str, pd.DataFrame]:
        """By traffic source, the observed share of each day: places in road order by dates."""
        tables = {"detectors": self.detectors, "probe": self.travel_times}
        return {name: _daily_coverage(self, name) for name, table in tables.items() if len(table)}


def _daily_coverage(data: CorridorData, source: str) -> pd.DataFrame:
    if source == "detectors":
        table, minutes, places = data.detectors, data.detector_minutes, data.stations
        place, order, measures = "station", "milepost_mi", ["volume", "speed_mph", "occupancy_pct"]
    else:
        table, minutes, places = data.travel_times, data.probe_minutes, data.segments
        place, order, measures = "segment", "order", ["travel_time_s"]
    observed = table.filter(measures).notna().any(axis=1).to_numpy() & ~table["filled"].to_numpy()
    days, dates = pd.factorize(table["time"].to_numpy().astype("datetime64[D]"), sort=True)
    names = table[place].cat.categories
    cell = table[place].cat.codes.to_numpy("int64") * len(dates) + days
    counts = np.bincount(cell[observed], minlength=len(names) * len(dates))
    shares = np.minimum(counts.reshape(len(names), -1) * minutes / DAY, 1)
    in_order = places.sort_values(["road", "direction", order], kind="stable")[place]
    return pd.DataFrame(shares, names, pd.DatetimeIndex(dates)).reindex(in_order)
