"""The tidy CSV files. Measures hold what was observed; estimates have a file of their own."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.readers import quality
from scenarist.analysis.readers.corridor import OBSERVED, CorridorData
from scenarist.analysis.readers.sources.event_words import LEVEL_NAMES
from scenarist.analysis.settings import StudySettings
from scenarist.exports.csv_file import write_csv
from scenarist.presentation.wording import counted

_HOUR = pd.Timedelta(hours=1)
_MEASURES = ("volume", "speed_mph", "occupancy_pct", "travel_time_s")


def write_readings(data: CorridorData, *, settings: StudySettings, folder: Path) -> None:
    has_weather = len(data.weather) or (data.findings["source"] == "weather").any()
    tables = {
        "detectors": _detectors(data.detectors),
        "stations": data.stations,
        "travel_times": _observed(data.travel_times).dropna(subset="travel_time_s"),
        "segments": data.segments,
        "incidents": _incidents(data.incidents),
        "weather": _weather(data),
    }
    for name, table in tables.items():
        if len(table) or (name == "weather" and has_weather):
            on_own_clock = data.clock != "local" and {"time", "start"} & set(table)
            write_csv(
                table.assign(clock=data.clock) if on_own_clock else table, folder / f"{name}.csv"
            )


def write_quality(data: CorridorData, *, settings: StudySettings, folder: Path) -> None:
    write_csv(data.findings, folder / "quality.csv")
    estimates = [
        _estimates(table, source)
        for source, table in (("detectors", data.detectors), ("probe", data.travel_times))
        if table["filled"].any()
    ]
    if estimates:
        write_csv(pd.concat(estimates), folder / "filled.csv", 2)
    shares = [
        data.coverage[source]
        .rename_axis(index="place", columns="date")
        .stack()
        .reset_index(name="observed_share")
        .assign(source=source)
        for source in data.coverage
    ]
    if shares:
        table = pd.concat(shares)[["source", "place", "date", "observed_share"]]
        write_csv(table, folder / "coverage.csv", 3)


def summarise(data: CorridorData, *, settings: StudySettings, progress: object) -> list[str]:
    formats = pd.Series([r.format for r in data.files if r.content != "skip"]).value_counts()
    skipped = [f"{r.name}: {r.notes[0]}" for r in data.files if r.content == "skip"]
    return [
        *(f"Read {counted(count, 'table')} as: {name}" for name, count in formats.items()),
        *skipped[:5],
        *quality.source_lines(data),
        quality.headline(data),
        *(
            f"  {row[0]}: {row[1]}, {row[3]:,} ({row[2].lower()})"
            for row in quality.findings_summary(data).to_numpy()
        ),
        *quality.assumptions(data)[:20],
    ]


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
    return observed.assign(volume=volume, coverage=table["coverage"], counted=table["counted"])


def _estimates(table: pd.DataFrame, source: str) -> pd.DataFrame:
    rows = table[table["filled"]]
    interpolated = rows.filter(like="_interpolated").any(axis=1)
    about = {"source": source, "place": rows.iloc[:, 0].astype("str"), "time": rows["time"]}
    how = np.where(interpolated, "interpolated", "scaled up")
    return pd.DataFrame({**about, "how": how, **{m: rows[m] for m in _MEASURES if m in rows}})


def _incidents(events: pd.DataFrame) -> pd.DataFrame:
    described = events["severity_level"].map(LEVEL_NAMES).astype("str")
    first = ["start", "end", "lanes_blocked", "severity", "severity_level"]
    events = events.assign(severity=events["severity"].mask(events["severity"] == "", described))
    return events[[*first, *events.columns.drop(first)]]


def _weather(data: CorridorData) -> pd.DataFrame:
    """A row an hour, named for the clock hour that holds most of it; longer spans as they are."""
    spans = data.weather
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
    return table.reset_index()
