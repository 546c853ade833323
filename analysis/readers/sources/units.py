"""The units of traffic readings: from the column's name, the format, the values or the analyst."""

from collections.abc import Mapping, Sequence

import numpy as np
from scenarist.analysis import units
from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.intervals import Readings
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.table import InputTable

FASTEST_MPH = 120
_MOST = {"speed": FASTEST_MPH, "occupancy": 100.01, "truck_pct": 100.01}


def is_hourly_rate(table: InputTable, column: str) -> bool:
    if says(column, units.PER_HOUR.spelling):
        table.stated["volume_unit"] = "per-hour"
    default = None if "volume_unit_unsure" in table.stated else "count"
    text, why = note("units.volumes"), note("units.volumes_either_way")
    return table.ask("volume_unit", text, ("count", "per-hour"), default, why=why) != "count"


def convert(
    table: InputTable, columns: Mapping[str, str], pieces: Sequence[Readings], tally: Tally
) -> None:
    """Bring readings to mph, percent and seconds, in place."""
    for measure, column in columns.items():
        values = np.concatenate([p[measure][:: len(p["time"]) // 500_000 + 1] for p in pieces])
        values = values[~np.isnan(values)]
        if measure == "volume" or not len(values):
            continue
        if measure == "speed":
            factor = _speed_unit(table, column, values).size
        elif measure == "pace":  # to seconds a mile
            factor = 3600 / _speed_unit(table, column, 1 / values).size
        elif measure == "travel_time":
            factor = table.ask_unit("travel_time_unit", column, units.DURATIONS, None).size
        else:  # one wrong reading must not turn fractions into percentages
            likely = "fraction" if 0 < np.quantile(values, 0.999) <= 1 else "percent"
            factor = table.ask_unit(f"{measure}_unit", column, units.OCCUPANCIES, likely).size
        for piece in pieces:
            piece[measure] = piece[measure] * np.float32(factor)
            wrong = piece[measure] > _MOST.get(measure, np.inf)
            tally.add(findings.IMPOSSIBLE, piece["series"], piece["time"], wrong)
            piece[measure][wrong] = np.nan


def _speed_unit(table: InputTable, column: str, speeds: np.ndarray) -> units.Unit:
    """Free-flowing traffic does not average 88 mph, and rarely 80."""
    fast = np.percentile(speeds, 85)
    about = " ".join([*table.columns, table.member.stem, *map(" ".join, table.header.title)])
    metric = says(about, "km|kmh|kph|kilometres?|kilometers?")
    likely = "kmh" if metric or fast > 88 else "mph" if fast <= 80 else None
    return table.ask_unit("speed_unit", column, units.SPEEDS, likely)
