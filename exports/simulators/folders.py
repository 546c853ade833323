"""A folder for each representative day, and the table of links to fill in."""

from functools import partial
from pathlib import Path

import pandas as pd
from scenarist.analysis.scenarios.calibration.links import LinkTable, require_no_problem
from scenarist.analysis.scenarios.calibration.simulated.placing import run_start
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targets import Target, Targets
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.units import UnitSystem, depth_unit, distance_unit, speed_unit
from scenarist.exports.csv_file import write_csv
from scenarist.exports.files import Files
from scenarist.exports.simulators.commercial import speed_column, write_aimsun, write_vissim
from scenarist.exports.simulators.day import ModelDay, from_start, model_day
from scenarist.exports.simulators.sketch import write_sketch
from scenarist.exports.simulators.sumo import write_sumo
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import counted

_FILES = """
readings.csv, incidents.csv, weather.csv
    As observed. Times mark the start of an interval; begin_s and end_s count from the start.
sumo/
    sumo -c day.sumocfg -n YOUR.net.xml --seed 1 --output-prefix seed1_
    runs the day. Give the .edges.xml that it writes to the Calibrate step or `scenarist calibrate`.
    demand.rou.xml      Trips that give the counts, joining and leaving where the count changes.
    incidents.add.xml   Lane closures. One lane always stays open.
    counts.xml          Counts, speeds and rain by edge, for routeSampler.py.
    dfrouter_*          For dfrouter (--time-step {seconds}) and flowrouter.py.
    loops.add.xml       Optional, where lanes are known: a loop on each lane.
    exit_speed.add.xml  Optional: holds the last link to its observed speed.
    sketch.*            A straight road without ramps, to try this before you have a network:
                        netconvert -n sketch.nod.xml -e sketch.edg.xml -o sketch.net.xml
vissim/
    Second 0 is the start of the warm-up, and volumes are vehicles an hour. vehicle_inputs.inpx
    has the first link's input, for Read Additionally; its link must be a Vissim link number.
aimsun/
    real_data_set.csv is for a Real Data Set's simple file reader.

None of the simulators reacts to rain by itself: set driver behaviour to suit the weather.
"""


def links_template_files(study: SimulationStudy) -> Files:
    rows = [(place.id, place.name, place.id, place.lanes, "") for place in study.targets.places]
    table = pd.DataFrame(rows, columns=["station", "name", "link", "lanes", "detectors"])
    return {"links_template.csv": table.astype({"lanes": "Int64"})}


def simulator_files(study: SimulationStudy) -> Files:
    require_no_problem(study.link_table.files)
    return {f"simulators/{day.key}": partial(_write_day, study, day) for day in study.targets.days}


def _write_day(study: SimulationStudy, target: Target, folder: Path) -> None:
    targets, link_table, system = study.targets, study.link_table, study.settings.units
    day = model_day(study.corridor, target, link_table.links, targets.warm_up_minutes)
    folder.mkdir()
    _write_plain(day, targets, link_table, system, folder)
    write_sumo(day, run_start(targets), folder / "sumo")
    write_sketch(day, folder / "sumo")
    write_vissim(day, system, folder / "vissim")
    write_aimsun(day, system, folder / "aimsun")
    (folder / "README.txt").write_text(_read_me(study.corridor, day, link_table), encoding="utf-8")


def _write_plain(
    day: ModelDay, targets: Targets, link_table: LinkTable, system: UnitSystem, folder: Path
) -> None:
    readings, time = day.data.readings.copy(), targets.units[system]["travel_time"]
    links = {targets.places[link.place].id: link.link for link in link_table.links}
    readings.insert(2, "link", readings["location"].map(links))
    readings["speed_mph"] *= speed_unit(system).factor
    readings["travel_time_min"] *= time.factor
    if targets.per_distance:  # each place's share of a nominal mile means nothing on its own
        readings = readings.drop(columns="travel_time_min")
    write_csv(readings.rename(columns={"speed_mph": speed_column(system)}), folder / "readings.csv")

    distance, depth = distance_unit(system), depth_unit(system)
    spans = ["start", "end", "begin_s", "end_s"]
    events = day.incidents[[*spans, "link", "category", "lanes_blocked", "severity", "description"]]
    position = {f"position_{distance.label}": day.incidents["position_mi"] * distance.factor}
    write_csv(events.assign(**position), folder / "incidents.csv")
    weather = from_start(day.data.weather, day.data)
    depths = {
        f"{n}_{depth.label}": weather[f"{n}_in"] * depth.factor for n in ("precipitation", "snow")
    }
    write_csv(weather[spans].assign(**depths), folder / "weather.csv")


def _read_me(corridor: Corridor, day: ModelDay, link_table: LinkTable) -> str:
    data, events = day.data, day.incidents
    unclosed = int(((events["link"] == "") | events["lanes_blocked"].isna()).sum())
    lines = [
        f"Scenario {day.target.title} stands for {day.target.weight:.1%} of the days.",
        f"The run starts at {data.start:%H:%M}, is judged from {data.period_start:%H:%M} and "
        f"ends at {data.end:%H:%M}.",
        "No table of links was given, so the stations' ids stand as link ids."
        * (not link_table.files),
        *(note for report in link_table.files for note in sentences(report.notes, "document")),
        "There are no volumes, so the simulators' files hold no demand." * (not len(day.counted)),
        "Gaps in the warm-up take the next reading in the simulators' files."
        * day.warm_up_estimated,
        f"No lane is closed for {counted(unclosed, 'event')} without a position or a number of "
        "lanes blocked." * bool(unclosed),
        "There is no incident log: incidents are unknown, not absent."
        * (corridor.conditions.incident_minutes is None),
        "There is no weather data: the weather is unknown, not dry." * corridor.weather.empty,
    ]
    return "\n".join([*filter(None, lines), _FILES.format(seconds=day.seconds)])
