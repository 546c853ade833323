"""What an agency would have on file about a simulated year, errors and outages included."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from scenarist.analysis.readers.corridor import CorridorData
from scenarist.examples.freeway.road import CELL_MI, LENGTH_MI
from scenarist.examples.freeway.truth import run_year
from scenarist.examples.freeway.year import SimulatedYear

# Outages, in days from the first: of every detector, and of the third station alone.
BLACKOUT = range(129, 132)
STATION_OUTAGE = range(190, 204)
_VEHICLE_FEET = 20  # with the loop's own length


def write_records(year: SimulatedYear, stations: int, folder: Path) -> None:
    plain = csv.WriteOptions(quoting_style="none", quoting_header="none")
    csv.write_csv(_detectors(year, stations), folder / "simulated_detectors.csv", plain)
    for name, table in (("incidents", _log(year)), ("weather", _gauge(year))):
        table.to_csv(folder / f"simulated_{name}.csv", index=False, lineterminator="\n")


def corridor_data(year: SimulatedYear, stations: int) -> CorridorData:
    """The tables that reading those files gives, without the files or the reader's repairs."""
    rows = _detectors(year, stations).to_pandas(strings_to_categorical=True)
    rows = rows.rename(columns={"timestamp": "time", "milepost": "milepost_mi"})
    rows = rows.sort_values("station", kind="stable", ignore_index=True)
    unknown = {"road": "", "latitude": np.nan, "longitude": np.nan}
    places = rows.drop_duplicates("station", ignore_index=True)
    places = places[["station", "direction", "milepost_mi", "lanes"]]
    places = places.astype({"station": str, "direction": str, "lanes": float})
    readings = rows[["station", "time", "volume", "speed_mph", "occupancy_pct"]]
    log, gauge = _log(year).rename(columns={"milepost": "milepost_mi"}), _gauge(year)
    hour, day = pd.Timedelta(hours=1), pd.Timedelta(days=1)
    return CorridorData(
        detectors=readings.astype({"volume": float}).assign(filled=False),
        stations=places.assign(**unknown, name="", length_mi=np.nan, mainline=True, site=""),
        travel_times=pd.DataFrame(columns=["segment", "time", "travel_time_s", "filled"]),
        segments=pd.DataFrame(
            columns=["segment", "name", "direction", "order", "length_mi", *unknown]
        ),
        incidents=log.assign(
            **unknown,
            category="incident",
            lanes_blocked=np.nan,
            severity_level=np.where(log["severity"] == "Major", 3, 1),
            description="",
        ),
        weather=pd.DataFrame(
            {
                "start": gauge["hour_ending"] - hour,
                "end": gauge["hour_ending"],
                "precipitation_in": gauge["precipitation_in"],
                "snow_in": np.nan,
            }
        ),
        log_spans=pd.DataFrame(
            {"source": ["incident"], "start": year.dates[0], "end": year.dates[-1] + day}
        ),
        findings=pd.DataFrame(columns=["file", "source", "station", "finding", "count", "example"]),
        detector_minutes=15,
        probe_minutes=15,
        weather_is_daily=False,
        files=(),
        notes=(),
    )


def _detectors(year: SimulatedYear, stations: int) -> pa.Table:
    random, traffic = np.random.default_rng([year.seed, 1]), run_year(year)
    slots = np.arange(stations) + random.uniform(0.25, 0.55, stations)
    mileposts = (slots * LENGTH_MI / stations).round(2)
    cells = (mileposts / CELL_MI).astype(int)
    lanes = year.road.lanes[cells]
    # Day x interval x station: the order of the file's rows.
    flow, density = (a[:, cells].transpose(2, 0, 1) for a in (traffic.flow, traffic.density))

    def measured(values: np.ndarray, bias: float, error: float | np.ndarray) -> np.ndarray:
        noise = 1 + error * random.standard_normal(values.shape, np.float32)
        return (values * random.normal(1, bias, stations) * noise).clip(min=0)

    working = random.random(flow.shape) > 0.0002
    working[BLACKOUT.start : BLACKOUT.stop] = False
    working[STATION_OUTAGE.start : STATION_OUTAGE.stop, :, 2:3] = False
    day, interval, station = np.nonzero(working)
    times = year.dates.to_numpy("datetime64[s]")[day] + interval * np.timedelta64(15, "m")
    speed = flow / density
    # Stop-and-go traffic is harder to time, and a small count varies more.
    speed = measured(speed, 0.025, np.where(speed < 45, 0.07, 0.025))
    volume = measured(flow / 4, 0.03, np.sqrt(0.02**2 + 1 / flow))
    occupancy = measured(100 * density / lanes * _VEHICLE_FEET / 5280, 0.04, 0.04)
    return pa.table(
        {
            "timestamp": times,
            "station": pa.array([f"S{number + 1:02d}" for number in range(stations)]).take(station),
            "direction": pa.repeat("N", len(station)),
            "milepost": mileposts[station],
            "lanes": lanes[station],
            "volume": volume.round().astype(int)[working],
            "speed_mph": speed.round(1)[working],
            "occupancy_pct": occupancy.round(1)[working],
        }
    )


def _log(year: SimulatedYear) -> pd.DataFrame:
    """Entries are late and roughly placed, and their severity is a poor guide to their harm."""
    random = np.random.default_rng([year.seed, 2])
    ours = year.incidents[year.incidents["logged"]].assign(direction="N")
    other = ours.sample(frac=0.4, random_state=random).assign(direction="S")
    other["minute"] = other["minute"] % 1440 + 1440 * random.integers(
        0, len(year.dates), len(other)
    )
    rows = pd.concat([ours, other], ignore_index=True)
    start = rows["minute"] + random.exponential(4, len(rows))
    end = np.maximum(rows["minute"] + rows["minutes"] + random.normal(3, 5, len(rows)), start + 2)
    major = random.random(len(rows)) < np.interp(rows["capacity_left"], [0.5, 1], [0.7, 0.05])
    milepost = rows["milepost"] + random.normal(0, 0.25, len(rows))
    log = pd.DataFrame(
        {
            "start": year.dates[0] + pd.to_timedelta(start.round(), unit="min"),
            "end": year.dates[0] + pd.to_timedelta(end.round(), unit="min"),
            "direction": rows["direction"],
            "milepost": milepost.clip(0, LENGTH_MI).round(1),
            "severity": np.where(major, "Major", "Minor"),
        }
    )
    return log.sort_values("start", kind="stable", ignore_index=True)


def _gauge(year: SimulatedYear) -> pd.DataFrame:
    """It stands some way from the road."""
    caught = np.random.default_rng([year.seed, 3]).lognormal(0, 0.3, year.rain.size)
    hours = pd.date_range(year.dates[0], periods=year.rain.size + 1, freq="h")[1:]
    depths = (year.rain.ravel() * caught).round(2)
    return pd.DataFrame({"hour_ending": hours, "precipitation_in": depths})
