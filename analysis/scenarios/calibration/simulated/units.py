"""The unit of each measure in a table of simulation output."""

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.roles import says, unit_in
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.scenarios.calibration.simulated.coding import UnlikeFiles, grouped, kept
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import Measure
from scenarist.analysis.units import (
    DURATIONS,
    KM_PER_MILE,
    OCCUPANCIES,
    PER_HOUR,
    SPEEDS,
    Unit,
    UnitSystem,
)

# Here a travel time is held in minutes, or in minutes a mile.
_UNITS: dict[Measure, dict[str, Unit]] = {
    "travel_time": {
        "min/mi": Unit("min/mi", 1, "min(ute)?s? (per )?mi(le)?"),
        "min/km": Unit("min/km", 1 / KM_PER_MILE, "min(ute)?s? (per )?km"),
        "s": Unit("s", 60, DURATIONS["seconds"].spelling),
        "min": Unit("min", 1, DURATIONS["minutes"].spelling),
    },
    "volume": {"vph": PER_HOUR, "count": Unit("veh", 1, "counts?|vehs?|vehicles|entered")},
    "speed": SPEEDS,
    "occupancy": OCCUPANCIES,
}
# Files whose highest values differ by more than this may not be in one unit.
_ALIKE = {"travel_time": 10, "volume": 2.5, "speed": 1.35, "occupancy": 20}
_MOST_OVER_THE_COUNT = 3  # no model carries three times its road's traffic


def held_values(
    rows: pd.DataFrame, measure: Measure, table: InputTable, targets: Targets, system: UnitSystem
) -> np.ndarray:
    """The measure's column in its held unit. A row's label has the words that may state it."""
    values, labels = rows[measure].to_numpy(copy=True), rows[f"{measure}_label"].array
    known = ~np.isnan(values)
    for code in np.flatnonzero(np.bincount(labels.codes[known])):
        label, at = labels.categories[code], known & (labels.codes == code)
        unit = unit_in(label, _UNITS[measure])
        unit = unit or _unstated(kept(rows, at), measure, label, table, targets, system)
        if measure == "travel_time" and ("/" in unit) != targets.per_distance:
            ours = targets.units[system][measure].label
            raise InputError("simulated_tables.other_unit", table.name, unit=unit, ours=ours)
        values = np.where(at, values * _factor(rows, measure, unit), values)
    # Simulators write a speed or a time of 0 or -1 where nobody passed.
    moving = measure in ("speed", "travel_time")
    return np.where(values > 0 if moving else values >= 0, values, np.nan)


def _factor(rows: pd.DataFrame, measure: Measure, unit: str) -> pd.Series | float:
    return rows["seconds"] / 3600 if unit == "vph" else _UNITS[measure][unit].size


def _unstated(
    rows: pd.DataFrame,
    measure: Measure,
    label: str,
    table: InputTable,
    targets: Targets,
    system: UnitSystem,
) -> str:
    """The usual unit; but where only another makes sense of the values, the analyst is asked."""
    usual = {
        "travel_time": targets.units[system]["travel_time"].label,
        "volume": "vph" if says(label, "flow|rate|throughput") else "count",
        "speed": "mph" if system == "us" else "kmh",
        "occupancy": "percent",
    }[measure]
    observed = _observed(rows, measure, targets)
    tops = rows.groupby("file")[measure].max()
    if f"{measure}_unit" not in table.stated and tops.max() > _ALIKE[measure] * tops.min():
        raise UnlikeFiles((np.log(tops.clip(1e-9)) // np.log(_ALIKE[measure])).fillna(0))

    def ratio(unit: str) -> float:
        values = (rows[measure] * _factor(rows, measure, unit)).to_numpy()
        if measure == "speed":  # a queue can be missed, but not the speed limit
            return values.max() / top_speed(targets)
        known = observed > 0
        return values[known].sum() / observed[known].sum() if known.any() else np.nan

    doubtful = False
    if measure == "travel_time" and usual == "min" and ratio("min") > 15:
        usual = "s"
    elif measure == "volume":
        other = "count" if usual == "vph" else "vph"
        doubtful = 0.7 < ratio(other) < 1.4 and not 0.5 < ratio(usual) < 2
        if doubtful and ratio(usual) > _MOST_OVER_THE_COUNT:
            usual, doubtful = other, False
    elif measure == "speed":
        fits_another = any(0.85 < ratio(unit) < 1.2 for unit in _UNITS[measure])
        doubtful = ratio(usual) > 1.35 or (ratio(usual) < 0.7 and fits_another)
    elif measure == "occupancy" and rows[measure].max() <= 1 and ratio("percent") < 0.1:
        usual = "fraction"
    key = f"{measure}_unit"
    text = note("simulated_tables.unit", measure=measure)
    why = note("simulated_tables.far_from_observed", measure=measure, unit=usual)
    unit = table.ask(key, text, tuple(_UNITS[measure]), None if doubtful else usual, why=why)
    if key not in table.stated:
        table.note(note("simulated_tables.assumed", measure=measure, unit=unit))
    return unit


def _observed(rows: pd.DataFrame, measure: Measure, targets: Targets) -> np.ndarray:
    """What each row would hold on its representative day, on average over the period."""
    means = np.full((len(targets.days), targets.width), np.nan)
    for at, series in enumerate(targets.series):
        if series.measure == measure:
            means[:, series.place] = [day.observed[at].mean() for day in targets.days]
    places = rows["place"].to_numpy()
    expected = means[rows["day"].to_numpy(), places]
    if measure == "volume":
        _, firsts = grouped(rows["place"], rows["location"], rows["lane"])
        lanes = np.bincount(places[firsts] % targets.width, minlength=targets.width)
        expected *= rows["seconds"].to_numpy() / 60 / targets.scope.minutes / lanes[places]
    return expected


def top_speed(targets: Targets) -> float:
    speeds = [at for at, series in enumerate(targets.series) if series.measure == "speed"]
    return max(day.observed[speeds].max() for day in targets.days) if speeds else np.nan
