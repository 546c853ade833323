"""The units of traffic readings: from the column's name, the format, the values or the analyst."""

from collections.abc import Mapping, Sequence

import numpy as np
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.intervals import Readings
from scenarist.analysis.readers.roles import unit_in
from scenarist.analysis.readers.table import Table
from scenarist.analysis.units import KM_PER_MILE

FASTEST_MPH = 120
_SPEEDS = {
    "mph": "mph|mi h|miles per hour",
    "kmh": "km h|kmh|kph|kmph|km hr|km per hour",
    "mps": "m s|mps",
}
_TO_MPH = {"mph": 1, "kmh": 1 / KM_PER_MILE, "mps": 3.6 / KM_PER_MILE}
DURATIONS = {
    "seconds": "s|sec|secs|seconds",
    "minutes": "min|mins|minutes",
    "hours": "h|hr|hrs|hours",
}
SECONDS_IN = {"seconds": 1, "minutes": 60, "hours": 3600}


def ask_unit(
    table: Table,
    key: str,
    column: str,
    labels: Mapping[str, str],
    spellings: Mapping[str, str],
    likely: str | None,
) -> str:
    """The unit that the name or format states; else `likely`, with a note; else a question."""
    if named := unit_in(column, spellings):
        table.stated[key] = named
    why = f"Nothing in the file gives the unit of {column}."
    unit = table.ask(key, f"What unit is {column} in?", labels, likely, why=why)
    if key not in table.stated and not table.given(key):
        table.note(f"{column} states no unit, and was read as {labels[unit]}.")
    return unit


def is_hourly_rate(table: Table, column: str) -> bool:
    labels = {"count": "vehicles in the interval", "per-hour": "vehicles an hour"}
    stated = table.stated
    if unit_in(column, {"per-hour": "vph|veh h|veh hr|veh hour|per hour|flow rate"}):
        stated["volume_unit"] = "per-hour"
    default = None if "volume_unit_unsure" in stated else "count"
    why = "This format gives volumes either way, and does not say which."
    return (
        table.ask("volume_unit", "What unit are the volumes in?", labels, default, why=why)
        != "count"
    )


def convert(
    table: Table, columns: Mapping[str, str], pieces: Sequence[Readings], tally: Tally
) -> None:
    """Bring readings to mph, percent and seconds, in place."""
    for measure, column in columns.items():
        values = np.concatenate([p[measure][:: len(p["time"]) // 500_000 + 1] for p in pieces])
        values = values[~np.isnan(values)]
        if measure == "volume" or not len(values):
            continue
        if measure == "speed":
            factor = _TO_MPH[_speed_unit(table, column, values)]
        elif measure == "pace":  # to seconds a mile
            factor = 3600 / _TO_MPH[_speed_unit(table, column, 1 / values)]
        elif measure == "travel_time":
            labels = {unit: unit for unit in DURATIONS}
            factor = SECONDS_IN[
                ask_unit(table, "travel_time_unit", column, labels, DURATIONS, None)
            ]
        else:
            labels = {"percent": "percent", "fraction": "a fraction of 1"}
            likely = "fraction" if 0 < values.max() <= 1 else "percent"
            unit = ask_unit(
                table, "occupancy_unit", column, labels, {"percent": "pct|percent"}, likely
            )
            factor = 100 if unit == "fraction" else 1
        for piece in pieces:
            piece[measure] = piece[measure] * np.float32(factor)
            wrong = piece[measure] > {"speed": FASTEST_MPH, "occupancy": 100.01}.get(
                measure, np.inf
            )
            tally.add(findings.IMPOSSIBLE, piece["series"], piece["time"], wrong)
            piece[measure][wrong] = np.nan


def _speed_unit(table: Table, column: str, speeds: np.ndarray) -> str:
    """Free-flowing traffic does not average 88 mph, and rarely 80."""
    fast = np.percentile(speeds, 85)
    about = " ".join([*table.columns, table.member.stem, *map(" ".join, table.header.title)])
    metric = unit_in(about, {"kmh": "km|kmh|kph|kilometres?|kilometers?"})
    likely = "kmh" if metric or fast > 88 else "mph" if fast <= 80 else None
    labels = {"mph": "mph", "kmh": "km/h", "mps": "m/s"}
    return ask_unit(table, "speed_unit", column, labels, _SPEEDS, likely)
