"""A folder for each representative day, and the table of links to fill in."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.links import Link, require_no_problem
from scenarist.analysis.scenarios.calibration.simulated.placing import run_start
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targets import Target, Targets
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.modelling.growth import (
    check_growth,
    design_key,
    entry_names,
    growth_factors,
)
from scenarist.analysis.units import UnitSystem, depth_unit, distance_unit, speed_unit
from scenarist.exports.csv_file import write_csv
from scenarist.exports.files import Files
from scenarist.exports.simulators.commercial import speed_column, write_aimsun, write_vissim
from scenarist.exports.simulators.day import ModelDay, from_start, model_day
from scenarist.exports.simulators.sketch import write_sketch
from scenarist.exports.simulators.sumo import write_sumo
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import counted, listed

_FILES = """
readings.csv, incidents.csv, weather.csv
    As observed. Times mark the start of an interval; begin_s and end_s count from the start.
    An event's milepost is the log's, as in the memo. Its position is from the corridor's start.
demand.csv
    Vehicles at each station and counted ramp: the count, and the demand behind the queues.
sumo/
    sumo -c day.sumocfg -n YOUR.net.xml --seed 1 --output-prefix seed1_
    runs the day. Give the two files that it writes to the Calibrate step or `scenarist calibrate`.
    demand.rou.xml      Trips that give the demand. Their types carry trucks and the weather.
    incidents.add.xml   Lane closures. One lane always stays open.
    discharge.add.xml   Each bottleneck's discharge under --mesosim, on edges typed by their id.
    counts.xml          By edge, for routeSampler.py (--edgedata-attribute demand).
    dfrouter_*          For dfrouter (--time-step {seconds}) and flowrouter.py.
    loops.add.xml       Optional, where lanes are known: a loop on each lane.
    exit_speed.add.xml  Optional: holds the last link to its observed speed.
    sketch.*            A straight road without ramps, to try this before you have a network:
                        netconvert -n sketch.nod.xml -e sketch.edg.xml -o sketch.net.xml
vissim/
    Second 0 is the start of the warm-up, and volumes are vehicles an hour. vehicle_inputs.inpx
    has the first link's demand, for Read Additionally; its link must be a Vissim link number.
aimsun/
    real_data_set.csv is for a Real Data Set's simple file reader.

In Vissim and Aimsun, tune the bottlenecks to discharge_vph, and the weather to speed_factor and
capacity_factor. `scenarist simulate` gives a SUMO model that is already fitted.
"""


def links_template_files(study: SimulationStudy) -> Files:
    """The stations, for you to give each its link in your model."""
    rows = [(place.id, place.name, place.id, place.lanes, "") for place in study.targets.places]
    table = pd.DataFrame(rows, columns=["station", "name", "link", "lanes", "detectors"])
    return {"links_template.csv": table.astype({"lanes": "Int64"})}


def simulator_files(study: SimulationStudy) -> Files:
    """Each representative day with its warm-up, as CSV and for SUMO, Vissim and Aimsun."""
    require_no_problem(study.link_table.files)
    growth, files = study.settings.growth, {}
    check_growth(growth, [name for corridor in study.corridors for name in entry_names(corridor)])
    for target in study.targets.days:
        for roadway, corridor in enumerate(study.corridors):
            own = roadway_folder(study.targets, roadway)
            write = partial(_write_day, study, target, roadway)
            files[f"simulators/{target.key}{own}"] = partial(write, False)
            if growth.design_year and "volume" in corridor.measures:
                files[f"simulators/{design_key(target.key, growth)}{own}"] = partial(write, True)
    return files


def roadway_folder(targets: Targets, roadway: int) -> str:
    """Nothing in a study of one."""
    return f"/{folder_name(roadway + 1, targets.roadways[roadway].name)}" * (
        len(targets.roadways) > 1
    )


def folder_name(number: int, name: str) -> str:
    """Whatever was typed, this is one folder's name on any system."""
    return f"{number}-{'-'.join(re.findall(r'[A-Za-z0-9]+', name))[:40]}".rstrip("-")


def _write_day(
    study: SimulationStudy, target: Target, roadway: int, design: bool, folder: Path
) -> None:
    targets, corridor, system = study.targets, study.corridors[roadway], study.settings.units
    first, growth = sum(place.roadway < roadway for place in targets.places), study.settings.growth
    own = (link for link in study.link_table.links if targets.places[link.place].roadway == roadway)
    if not (links := [replace(link, place=link.place - first) for link in own]):
        return
    day = seen = model_day(
        corridor, study.congestions[roadway], target, links, targets.warm_up_minutes
    )
    folder.mkdir()
    lines = _read_me(study, corridor, target, day)
    if design:
        factors = growth_factors(growth, targets, day.entries)
        day = day.grown(design_key(target.key, growth), factors)
        grown = (f"{factor:.3f}" for factor in np.unique(factors[day.counted]))
        lines.insert(
            0,
            f"The day in {growth.design_year}: demand is multiplied by "
            f"{listed(list(grown), joiner='or')}. It has no readings.",
        )
    else:
        _write_readings(day, corridor, links, targets, system, folder)
    _write_events(day, system, folder)
    write_sumo(day, run_start(targets), folder / "sumo")
    write_sketch(seen, folder / "sumo")
    write_vissim(day, system, folder / "vissim")
    write_aimsun(day, system, folder / "aimsun")
    text = "\n".join([*lines, _FILES.format(seconds=day.seconds)])
    (folder / "README.txt").write_text(text, encoding="utf-8")


def _write_readings(
    day: ModelDay,
    corridor: Corridor,
    links: list[Link],
    targets: Targets,
    system: UnitSystem,
    folder: Path,
) -> None:
    readings, ids, fed = day.data.readings.copy(), corridor.locations["location"], day.fed
    readings.insert(2, "link", readings["location"].map({ids[k.place]: k.link for k in links}))
    readings["speed_mph"] *= speed_unit(system).factor
    readings["travel_time_min"] *= targets.units[system]["travel_time"].factor
    if targets.per_distance:  # each place's share of a nominal mile means nothing on its own
        readings = readings.drop(columns="travel_time_min")
    write_csv(readings.rename(columns={"speed_mph": speed_column(system)}), folder / "readings.csv")

    times, unknown = readings["time"].unique(), np.full_like(fed.ramp_volume, np.nan)
    grids = {
        "count": (fed.volume, fed.ramp_volume),
        "demand": (fed.demand, fed.ramp_demand),
        "truck_pct": (fed.truck_pct, unknown),
        "discharge_vph": (fed.discharge_vph, unknown),
    }
    rows = {
        "time": np.tile(times, len(ids) + len(fed.ramps)),
        "location": np.repeat([*ids, *fed.ramps["location"]], len(times)),
        "kind": np.repeat([*corridor.locations["kind"], *fed.ramps["kind"]], len(times)),
        **{name: np.vstack(parts).ravel() for name, parts in grids.items()},
    }
    write_csv(pd.DataFrame(rows).dropna(subset="count"), folder / "demand.csv", 1)


def _write_events(day: ModelDay, system: UnitSystem, folder: Path) -> None:
    distance, depth = distance_unit(system), depth_unit(system)
    spans = ["start", "end", "begin_s", "end_s"]
    events = day.incidents[[*spans, "link", "category", "lanes_blocked", "severity", "description"]]
    places = {
        f"{n}_{distance.label}": day.incidents[f"{n}_mi"] * distance.factor
        for n in ("position", "milepost")
    }
    effects = day.incidents[["capacity_lost_pct", "lanes_closed"]].round(1)
    write_csv(events.assign(**places, **effects), folder / "incidents.csv")
    weather = from_start(day.data.weather, day.data)
    depths = {
        f"{n}_{depth.label}": weather[f"{n}_in"] * depth.factor for n in ("precipitation", "snow")
    }
    write_csv(weather[spans].assign(**depths), folder / "weather.csv")


def _read_me(
    study: SimulationStudy, corridor: Corridor, target: Target, day: ModelDay
) -> list[str]:
    data, reports, fed = day.data, study.link_table.files, day.fed
    unclosed = int((day.incidents["lanes_closed"] == 0).sum())
    renamed = [f"{k.link} is {n}" for k, n in zip(day.links, day.edges, strict=True) if k.link != n]
    lines = [
        f"Scenario {target.title} stands for {target.weight:.1%} of the days.",
        f"The run starts at {data.start:%H:%M}, is judged from {data.period_start:%H:%M} and "
        f"ends at {data.end:%H:%M}.",
        "No table of links was given, so the stations' ids stand as link ids." * (not reports),
        f"SUMO refuses some characters in an id, so there {listed(renamed)}." * bool(renamed),
        *(note for report in reports for note in sentences(report.notes, "document")),
        "There are no volumes, so the simulators' files hold no demand." * (not len(day.counted)),
        "Gaps and outages in the warm-up take the usual count for that time, at this day's level."
        * fed.estimated,
        f"No lane is closed for {counted(unclosed, 'event')} with no lanes logged as blocked and "
        "no loss of capacity seen, or with no position." * bool(unclosed),
        f"At its worst the weather costs {1 - fed.speed_left.min():.0%} of free speed and "
        f"{1 - fed.capacity_left.min():.0%} of capacity, as measured over all days."
        * bool(min(fed.speed_left.min(), fed.capacity_left.min()) < 0.995),
        "There is no incident log: incidents are unknown, not absent."
        * (corridor.conditions.incident_minutes is None),
        "There is no weather data: the weather is unknown, not dry." * corridor.weather.empty,
    ]
    return [line for line in lines if line]
