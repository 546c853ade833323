"""Inputs for Vissim and Aimsun."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from scenarist.analysis.units import UnitSystem, speed_unit
from scenarist.exports.csv_file import write_csv
from scenarist.exports.simulators.day import ModelDay
from scenarist.exports.simulators.xml_file import child, write_xml

_INPUTS = (
    "demand_vph",
    "joining_vph",
    "truck_pct",
    "discharge_vph",
    "speed_factor",
    "capacity_factor",
)
# Vissim 2020's. Old enough for the versions in use to read.
_VISSIM = {"version": "702", "vissimVersion": "2020.00 - 14 [95957]"}


def speed_column(system: UnitSystem) -> str:
    return "speed_mph" if system == "us" else "speed_kmh"


def write_vissim(day: ModelDay, system: UnitSystem, folder: Path) -> None:
    """Vissim counts seconds from the start of the run, and volumes are always hourly rates."""
    folder.mkdir()
    rows = _link_rows(day, system)
    columns = ["link", "begin_s", "end_s", "volume_vph", speed_column(system), "precipitation_mm_h"]
    write_csv(rows[[*columns, *_INPUTS]], folder / "volumes.csv", 3, ids="link")
    write_csv(_events(day), folder / "incidents.csv", ids="link")
    if len(day.counted):
        write_xml(_vehicle_inputs(day), folder / "vehicle_inputs.inpx")


def write_aimsun(day: ModelDay, system: UnitSystem, folder: Path) -> None:
    folder.mkdir()
    measures = ["count", "volume_vph", speed_column(system), "occupancy_pct", "precipitation_mm_h"]
    rows = _on_the_clock(_link_rows(day, system), day)[
        ["section", "start", "end", *measures, *_INPUTS]
    ]
    write_csv(rows, folder / "real_data_set.csv", 3, ids="section")
    events = _on_the_clock(_events(day), day)
    write_csv(events, folder / "incidents.csv", ids="section")


def _link_rows(day: ModelDay, system: UnitSystem) -> pd.DataFrame:
    begins = np.tile(day.begins, len(day.links))
    return pd.DataFrame(
        {
            "link": np.repeat([link.link for link in day.links], len(day.begins)),
            "begin_s": begins,
            "end_s": begins + day.seconds,
            "count": day.volume.ravel(),
            "volume_vph": day.volume.ravel() * 3600 / day.seconds,
            speed_column(system): day.speed_mph.ravel() * speed_unit(system).factor,
            "occupancy_pct": day.occupancy.ravel(),
            "precipitation_mm_h": np.tile(day.rain_mm_h, len(day.links)),
            "demand_vph": day.demand.ravel() * 3600 / day.seconds,
            "joining_vph": (day.joining + 0 * day.demand).ravel() * 3600 / day.seconds,
            "truck_pct": day.truck_pct.ravel(),
            "discharge_vph": day.discharge_vph.ravel(),
            "speed_factor": np.tile(day.fed.speed_left, len(day.links)),
            "capacity_factor": np.tile(day.fed.capacity_left, len(day.links)),
        }
    )


def _events(day: ModelDay) -> pd.DataFrame:
    logged = ["link", "begin_s", "end_s", "lanes_blocked", "category", "description"]
    return day.incidents[[*logged, "capacity_lost_pct", "lanes_closed"]]


def _on_the_clock(rows: pd.DataFrame, day: ModelDay) -> pd.DataFrame:
    start = np.datetime64(day.data.start, "s")
    stamps = {
        column: np.datetime_as_string(start + rows[column].to_numpy("timedelta64[s]"))
        for column in ("begin_s", "end_s")
    }
    return rows.assign(**stamps).rename(
        columns={"link": "section", "begin_s": "start", "end_s": "end"}
    )


def _vehicle_inputs(day: ModelDay) -> Element:
    """The first link only: an input on every link would count through traffic again at each."""
    root, first = Element("network", _VISSIM), day.counted[0]
    times = child(
        child(child(root, "timeIntervalSets"), "timeIntervalSet", no="VEHICLEINPUT"), "timeInts"
    )
    entry = child(
        child(root, "vehicleInputs"),
        "vehicleInput",
        link=day.links[first].link,
        name=day.key,
        no=1,
    )
    volumes = child(entry, "timeIntVehVols")
    for begin, count in zip(day.begins, day.demand[first], strict=True):
        child(times, "timeInterval", start=begin)
        fixed = {"cont": "false", "vehComp": 1, "volType": "EXACT"}
        rate = count * 3600 / day.seconds
        child(volumes, "timeIntervalVehVolume", timeInt=f"1 {begin * 1000}", volume=rate, **fixed)
    return root
