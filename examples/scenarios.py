"""The built-in example: a simulated year on a northbound freeway, as ordinary input files."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from scenarist.analysis.errors import InputError
from scenarist.examples.freeway_flow import CELL_MI, LANES, LENGTH_MI, run_freeway
from scenarist.examples.freeway_year import Year, plant_year

MOST_STATIONS = 160  # one every tenth of a mile
MOST_READINGS = 20_000_000
# Outages, in days from the first: of every detector, and of the third station alone.
BLACKOUT = range(129, 132)
STATION_OUTAGE = range(190, 204)
_VEHICLE_FEET = 20  # with the loop's own length


def write_example(
    folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
) -> None:
    days, stations = days or 365, stations or 8
    if stations > MOST_STATIONS or days * stations * 96 > MOST_READINGS:
        raise InputError("running.example_size", stations=MOST_STATIONS, readings=MOST_READINGS)
    random = np.random.default_rng(seed)
    year = plant_year(days, random)
    plain = csv.WriteOptions(quoting_style="none", quoting_header="none")
    csv.write_csv(_detectors(year, stations, random), folder / "simulated_detectors.csv", plain)
    hours = pd.date_range(year.dates[0], periods=year.rain.size + 1, freq="h")[1:]
    weather = pd.DataFrame({"hour_ending": hours, "precipitation_in": year.rain.ravel()})
    for name, table in (("incidents", year.incidents), ("weather", weather)):
        table.to_csv(folder / f"simulated_{name}.csv", index=False, lineterminator="\n")


def _detectors(year: Year, stations: int, random: np.random.Generator) -> pa.Table:
    traffic = run_freeway(year.demand, year.capacity, year.pace)
    mileposts = ((np.arange(stations) + 0.4) * LENGTH_MI / stations).round(2)
    cells = (mileposts / CELL_MI).astype(int)
    # Day x interval x station: the order of the file's rows.
    flow, density = (a[:, cells].transpose(2, 0, 1) for a in (traffic.flow, traffic.density))

    def measured(values: np.ndarray, error: float) -> np.ndarray:
        return values * random.normal(1, error, values.shape)

    working = random.random(flow.shape) > 0.0002
    working[BLACKOUT.start : BLACKOUT.stop] = False
    working[STATION_OUTAGE.start : STATION_OUTAGE.stop, :, 2:3] = False
    day, interval, station = np.nonzero(working)
    times = year.dates.to_numpy("datetime64[s]")[day] + interval * np.timedelta64(15, "m")
    speed = measured(flow / density * random.normal(1, 0.015, stations), 0.015)
    occupancy = measured(100 * density / LANES[cells] * _VEHICLE_FEET / 5280, 0.03)
    return pa.table(
        {
            "timestamp": times,
            "station": pa.array([f"S{number + 1:02d}" for number in range(stations)]).take(station),
            "direction": pa.repeat("N", len(station)),
            "milepost": mileposts[station],
            "lanes": LANES[cells].astype(int)[station],
            "volume": measured(flow / 4, 0.02).round().astype(int)[working],
            "speed_mph": speed.round(1)[working],
            "occupancy_pct": occupancy.round(1)[working],
        }
    )
