"""Simulation output as a table: a column for each measure, or the template's one value a row."""

import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.roles import Column, Layout
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.scenarios.calibration.links import LINK_NAMES, PLACE_NAMES
from scenarist.analysis.scenarios.calibration.simulated import placing
from scenarist.analysis.scenarios.calibration.simulated.intervals import join_rows, row_seconds
from scenarist.analysis.scenarios.calibration.simulated.places import Naming
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.calibration.simulated.table_times import timed
from scenarist.analysis.scenarios.calibration.simulated.table_values import (
    MEASURE_COLUMNS,
    VALUE_COLUMN,
    valued,
)
from scenarist.analysis.scenarios.calibration.simulated.units import held_values
from scenarist.analysis.scenarios.calibration.targets import CORRIDOR_ID, Targets
from scenarist.analysis.scenarios.corridor import MEASURES
from scenarist.analysis.units import UnitSystem

_STARTS = (
    "time, timestamp, datetime, date time, start, start time, begin, interval start, timeint, "
    "time interval, time period, time of day, sim time, simulation time, interval, from, period, "
    "minute, minutes, second, seconds"
)
_ENDS = "end, end time, interval end, time ending, period ending"
_OUTPUT = Layout(
    "simulated",
    "Simulation output",
    (
        Column("time", "Start of the interval", f"{_STARTS}, {_ENDS}", required=True),
        Column("end", "End of the interval", f"{_ENDS}, to"),
        Column("date", "Date", "date, representative day"),
        Column("scenario", "Scenario", "scenario, scenario number, scenario name, cluster"),
        Column("alternative", "Alternative", "alternative, alt, option"),
        Column("seed", "Seed or run", "seed, random seed, run, replication, simrun, rep"),
        Column("location", "Station or segment", PLACE_NAMES),
        Column(
            "link",
            "Link or detector",
            f"{LINK_NAMES}, detector, detector id, data collection measurement, "
            "vehicle travel time measurement, id",
        ),
        Column("lane", "Lane", "lane, lane number"),
        *MEASURE_COLUMNS,
        Column("measure", "Name of the measure", "measure, metric, variable"),
        VALUE_COLUMN,
        Column("unit", "Its unit", "unit, units"),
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
# Vissim lists these among its runs.
_SUMMARIES = ("avg", "stddev", "min", "max")


def read_table(table: InputTable, context: Context, system: UnitSystem) -> pd.DataFrame:
    table.match([_OUTPUT], _simulators_roles(table))
    targets = context.targets
    rows = pd.DataFrame({role: table.role_text(role, "") for role in placing.TEXTS})
    naming: Naming = "station"
    if "link" in table.roles and "location" not in table.roles:
        naming = "measurement" if "MEASUREMENT" in table.roles["link"].upper() else "detector"
        rows["location"] = table.role_text("link", "")
    rows = timed(rows, table, targets)
    rows = valued(rows, table, targets)
    rows = rows[~rows["seed"].str.lower().isin(_SUMMARIES)]
    if rows.empty:
        raise InputError("simulated_tables.no_values", table.name)
    rows = _located(_routed(rows, table, context, naming), table, targets)
    rows = placing.place_rows(rows, naming, table, context)
    if rows.empty:
        return rows
    rows["seconds"] = row_seconds(rows, targets.scope)
    for measure in MEASURES:
        rows[measure] = rows["value"].where(rows["measure"] == measure)
        rows[measure] = held_values(rows, measure, table, targets, system)
        # Simulators write a speed or a time of 0 or -1 where nobody passed.
        moving = measure in ("speed", "travel_time")
        rows[measure] = rows[measure].where(rows[measure] > 0 if moving else rows[measure] >= 0)
    if rows[list(MEASURES)].isna().all(axis=None):
        raise InputError("simulated_tables.all_zero", table.name)
    return join_rows(table.name, rows, targets.scope)


def _simulators_roles(table: InputTable) -> dict[str, str]:
    """The columns that a simulator's own layout settles. An empty name is a role that it lacks."""
    first = table.columns[0]
    if set(_XML2CSV.values()) <= set(table.columns):
        table.stated |= {"speed_unit": "mps", "volume_unit": "count"}
        return _XML2CSV
    if not first.upper().endswith(":SIMRUN"):  # Vissim puts the table's name there
        return {}
    # The vehicles that were timed along a route are no count at any station.
    return {"seed": first} | ({"volume": ""} if _is_vissim_routes(table) else {})


def _is_vissim_routes(table: InputTable) -> bool:
    return "VEHICLETRAVELTIME" in table.columns[0].upper()


def _routed(
    rows: pd.DataFrame, table: InputTable, context: Context, naming: Naming
) -> pd.DataFrame:
    """Travel times along the model's own routes, of which one may be the whole corridor."""
    names = [name for name in rows["location"].unique() if name]
    if not names or (rows["measure"] != "travel_time").any():
        return rows
    # Vissim numbers its routes apart from its detectors, so a number may match by chance.
    known = any(context.gazetteer.find(name, naming) for name in names)
    if known and not (_is_vissim_routes(table) and all(map(str.isdecimal, names))):
        return rows
    choices = [*names, _NO_ROUTE]
    only = names[0] if len(names) == 1 else None
    text, why = note("simulated_tables.route"), note("simulated_tables.several_routes")
    route = table.ask("route", text, choices, only, why=why)
    if route == _NO_ROUTE:
        return rows
    table.note(note("simulated_tables.route_judged", route=route))
    return rows[rows["location"] == route].assign(location=CORRIDOR_ID)


def _located(rows: pd.DataFrame, table: InputTable, targets: Targets) -> pd.DataFrame:
    """A travel time without a location is the corridor's. Any other measure needs one."""
    blank = rows["location"] == ""
    location = rows["location"].mask(blank & (rows["measure"] == "travel_time"), CORRIDOR_ID)
    if (location == "").any():
        choices = [place.id for place in targets.places]
        only = targets.places[0].id if len(choices) == 1 else None
        text, why = note("simulated_tables.location"), note("simulated_tables.no_location")
        answer = table.ask("location", text, choices, only, why=why)
        location = location.replace("", answer)
    return rows.assign(location=location)
