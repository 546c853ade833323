"""Simulation output as a table: a column for each measure, or the template's one value a row."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.roles import Column, Layout
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.scenarios.calibration.links import LINK_NAMES, PLACE_NAMES
from scenarist.analysis.scenarios.calibration.simulated import placing, vissim
from scenarist.analysis.scenarios.calibration.simulated.coding import (
    TEXTS,
    UnlikeFiles,
    coded,
    kept,
    renamed,
)
from scenarist.analysis.scenarios.calibration.simulated.intervals import row_seconds
from scenarist.analysis.scenarios.calibration.simulated.parts import RunPart, parts_of
from scenarist.analysis.scenarios.calibration.simulated.places import Naming
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.calibration.simulated.table_times import timed
from scenarist.analysis.scenarios.calibration.simulated.table_values import (
    MEASURE_COLUMNS,
    UNSERVED_COLUMN,
    VALUE_COLUMN,
    valued,
)
from scenarist.analysis.scenarios.calibration.simulated.units import held_values
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import MEASURES

_STARTS = (
    "time, timestamp, datetime, date time, start, start time, begin, interval start, timeint, "
    "time interval, time period, time of day, sim time, simulation time, interval, from, period, "
    "minute, minutes, second, seconds"
)
_ENDS = "end, end time, interval end, time ending, period ending"
_OUTPUT = Layout(
    "simulated",
    (
        Column("time", f"{_STARTS}, {_ENDS}", required=True),
        Column("end", f"{_ENDS}, to"),
        Column("date", "date, representative day"),
        Column("scenario", "scenario, scenario number, scenario name, cluster"),
        Column("alternative", "alternative, alt, option"),
        Column("year", "design year, analysis year, horizon, year"),
        Column("seed", "seed, random seed, run, replication, simrun, rep"),
        Column("location", PLACE_NAMES),
        Column(
            "link",
            f"{LINK_NAMES}, detector, detector id, data collection measurement, "
            "vehicle travel time measurement, id",
        ),
        Column("lane", "lane, lane number"),
        *MEASURE_COLUMNS,
        UNSERVED_COLUMN,
        Column("measure", "measure, metric, variable"),
        VALUE_COLUMN,
        Column("unit", "unit, units"),
    ),
)
# SUMO's xml2csv.py, on the output of induction loops.
_XML2CSV = {
    "time": "interval_begin",
    "end": "interval_end",
    "link": "interval_id",
    "volume": "interval_nVehContrib",
    "speed": "interval_speed",
    "occupancy": "interval_occupancy",
}
_NO_ROUTE = "none"


def read_table(
    table: InputTable, context: Context, files: Sequence[tuple[FileReading, int]] = ()
) -> list[RunPart]:
    """`files` are those whose rows the table holds one after another, each with its count."""
    table.match([_OUTPUT], _simulators_roles(table))
    targets = context.targets
    rows = pd.DataFrame({role: coded(table, role) for role in TEXTS})
    sources, counts = zip(*files or [(table, len(rows))], strict=True)
    if sum(counts) != len(rows):
        raise UnlikeFiles
    rows["file"] = np.repeat(np.arange(len(counts)), counts)
    naming: Naming = "station"
    if "link" in table.roles and "location" not in table.roles:
        naming = "measurement" if "MEASUREMENT" in table.roles["link"].upper() else "detector"
        rows["location"] = coded(table, "link")
    rows = valued(timed(rows, table, context), table, targets)
    rows = vissim.single_runs(rows, table)
    if rows.empty:
        raise InputError("simulated_tables.no_values", table.name)
    rows = _located(_routed(rows, table, context, naming), table, targets)
    rows = placing.place_rows(rows, naming, table, sources, context)
    if rows.empty:
        return []
    rows["seconds"] = row_seconds(rows, targets.scope)
    for measure in rows.columns.intersection(MEASURES):
        rows[measure] = held_values(rows, measure, table, targets, context.system)
    if rows.filter(MEASURES).isna().all(axis=None):
        raise InputError("simulated_tables.all_zero", table.name)
    return parts_of(rows, sources, context)


def _simulators_roles(table: InputTable) -> dict[str, str]:
    """The columns that a simulator's own layout settles. An empty name is a role that it lacks."""
    if set(_XML2CSV.values()) <= set(table.columns):
        table.stated |= {"speed_unit": "mps", "volume_unit": "count"}
        return _XML2CSV
    return vissim.roles(table.columns)


def _measures_of(rows: pd.DataFrame) -> set[str]:
    return {measure for measure in MEASURES if measure in rows and rows[measure].notna().any()}


def _routed(
    rows: pd.DataFrame, table: InputTable, context: Context, naming: Naming
) -> pd.DataFrame:
    """Travel times along the model's own routes, of which some are the study's."""
    names = [name for name in rows["location"].unique() if name]
    if not names or _measures_of(rows) != {"travel_time"}:
        return rows
    # Vissim numbers its routes apart from its detectors, so a number may match by chance.
    known = any(context.gazetteer.find(name, naming) for name in names)
    if known and not (vissim.has_routes(table.columns) and all(map(str.isdecimal, names))):
        return rows
    ours, wanted = {}, context.targets.route_at
    for place, route in wanted.items():
        likely = vissim.routes_like(route, table, context.targets)
        likely = names if likely is None and len(wanted) == 1 else likely or []
        default = likely[0] if len(likely) == 1 else None
        key = "route" if len(wanted) == 1 else f"route_{-place}"
        text = note("simulated_tables.route", name=route.id)
        why = note("simulated_tables.several_routes")
        if (answer := table.ask(key, text, [*names, _NO_ROUTE], default, why=why)) != _NO_ROUTE:
            table.note(note("simulated_tables.route_judged", route=answer, name=route.id))
            ours[answer] = route.id
    if not ours:
        return rows
    rows = kept(rows, rows["location"].isin(ours))
    location = rows["location"].array
    return rows.assign(location=renamed(location, [ours.get(n, n) for n in location.categories]))


def _located(rows: pd.DataFrame, table: InputTable, targets: Targets) -> pd.DataFrame:
    """A travel time without a location is the corridor's. Any other measure needs one."""
    location = rows["location"]
    if not (blank := location == "").any():
        return rows
    whole = targets.route_at[-1].id
    local = rows.filter(["volume", "speed", "occupancy"]).notna().any(axis=1)
    if len(targets.roadways) > 1:
        choices = [
            *(route.id for route in targets.route_at.values()),
            *(p.id for p in targets.places),
        ]
        local |= "travel_time" in rows and rows["travel_time"].notna()
    else:
        choices = [place.id for place in targets.places]
    parts = [rows[~blank], rows[blank & ~local].assign(location=whole)]
    if (blank & local).any():
        only = choices[0] if len(choices) == 1 else None
        text, why = note("simulated_tables.location"), note("simulated_tables.no_location")
        answer = table.ask("location", text, choices, only, why=why)
        parts.append(rows[blank & local].assign(location=answer))
        if "travel_time" in rows and len(targets.roadways) == 1:
            times = parts[-1].drop(columns=["volume", "speed", "occupancy"], errors="ignore")
            parts[-1:] = parts[-1].assign(travel_time=np.nan), times.assign(location=whole)
    return pd.concat(parts, ignore_index=True).astype({"location": "category"})
