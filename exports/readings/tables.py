"""The tidy CSV files. Measures hold what was observed; estimates have a file of their own."""

from typing import Protocol

import numpy as np
import pandas as pd

from scenarist.analysis.readers.corridor import OBSERVED, CorridorData
from scenarist.analysis.readers.sources.weather_words import SAID
from scenarist.exports.files import Files, rounded
from scenarist.presentation.readings.quality import findings_table

_HOUR = pd.Timedelta(hours=1)
_LEVELS = {1: "minor", 2: "moderate", 3: "major"}
_MEASURES = ("volume", "speed_mph", "occupancy_pct", "travel_time_s")


class HasCorridor(Protocol):
    @property
    def data(self) -> CorridorData: ...


def readings_files(study: HasCorridor) -> Files:
    """Detectors, travel times, incidents and weather, as they were read."""
    data = study.data
    has_weather = len(data.weather) or (data.findings["source"] == "weather").any()
    tables = {
        "detectors": _detectors(data.detectors),
        "stations": data.stations,
        "travel_times": _observed(data.travel_times).dropna(subset="travel_time_s"),
        "segments": data.segments,
        "incidents": _incidents(pd.concat([data.incidents, data.advisories])),
        "weather": _weather(data),
    }
    files = {}
    for name, table in tables.items():
        if len(table) or (name == "weather" and has_weather):
            on_own_clock = data.clock != "local" and {"time", "start"} & set(table)
            files[f"{name}.csv"] = rounded(
                table.assign(clock=data.clock) if on_own_clock else table, 6
            )
    return files


def quality_files(study: HasCorridor) -> Files:
    """Coverage by station and day, and each reading set to missing or filled."""
    data = study.data
    files = {"quality.csv": findings_table(data)}
    estimates = [
        _estimates(table, source)
        for source, table in (("detectors", data.detectors), ("probe", data.travel_times))
        if table["filled"].any()
    ]
    if estimates:
        files["filled.csv"] = rounded(pd.concat(estimates, ignore_index=True), 2)
    shares = [
        data.coverage[source]
        .rename_axis(index="place", columns="date")
        .stack()
        .reset_index(name="observed_share")
        .assign(source=source)
        for source in data.coverage
    ]
    if shares:
        table = pd.concat(shares, ignore_index=True)[["source", "place", "date", "observed_share"]]
        files["coverage.csv"] = rounded(table, 3)
    return files


def _observed(table: pd.DataFrame) -> pd.DataFrame:
    measures = [name for name in _MEASURES if name in table]
    values = {name: table[name].mask(table[f"{name}_interpolated"]) for name in measures}
    return table.iloc[:, :2].assign(**values)


def _detectors(table: pd.DataFrame) -> pd.DataFrame:
    """Where a station's record starts or stops inside an interval, its count stands as it is."""
    table = table[table["coverage"].notna()]
    station, time = table["station"].cat.codes.to_numpy(), table["time"].to_numpy()
    breaks = (np.diff(station) != 0) | (np.diff(time) > 2 * _HOUR)
    at_edge = np.append(True, breaks)[: len(table)] | np.append(breaks, True)[: len(table)]
    observed = _observed(table)
    volume = observed["volume"].where(table["coverage"] >= OBSERVED).mask(at_edge, table["counted"])
    return observed.assign(volume=volume).join(table.filter(["coverage", "counted", "truck_pct"]))


def _estimates(table: pd.DataFrame, source: str) -> pd.DataFrame:
    rows = table[table["filled"]]
    interpolated = rows.filter(like="_interpolated").any(axis=1)
    about = {"source": source, "place": rows.iloc[:, 0].astype("str"), "time": rows["time"]}
    how = np.where(interpolated, "interpolated", "scaled up")
    return pd.DataFrame({**about, "how": how, **{m: rows[m] for m in _MEASURES if m in rows}})


def _incidents(events: pd.DataFrame) -> pd.DataFrame:
    events = events.sort_values(["start", "end"], kind="stable", ignore_index=True)
    described = events["severity_level"].map(_LEVELS).astype("str")
    first = ["start", "end", "lanes_blocked", "severity", "severity_level"]
    events = events.assign(severity=events["severity"].mask(events["severity"] == "", described))
    return events[[*first, *events.columns.drop(first)]]


def _weather(data: CorridorData) -> pd.DataFrame:
    """A row an hour, named for the clock hour that holds most of it; longer spans as they are."""
    spans = data.weather[data.weather["precipitation_in"].notna() | (data.weather["snow_in"] > 0)]
    hours = (spans["end"] - spans["start"]) / _HOUR
    time = (
        (spans["start"] + (spans["end"] - spans["start"]) / 2)
        .dt.floor("h")
        .where(hours <= 1, spans["start"])
    )
    by_time = spans.assign(hours=hours).groupby(time.rename("time"))
    table = by_time[["precipitation_in", "snow_in", "hours"]].sum(min_count=1)
    table["resolution"] = np.select(
        [table["hours"] >= 24, table["hours"] > 1.5], ["daily", "several hours"], "hourly"
    )
    table["period_end"] = by_time["end"].max()
    said = [name for name in SAID if spans[name].notna().any()]
    return table.join(by_time[said].max()).reset_index()
