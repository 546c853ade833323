"""The unit of each measure in a table of simulation output."""

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.roles import unit_in
from scenarist.analysis.scenarios.calibration.simulated.placing import Source
from scenarist.analysis.scenarios.calibration.targets import Series, Targets
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Measure
from scenarist.analysis.units import KM_PER_MILE, UnitSystem
from scenarist.presentation.wording import lowered

# For each unit: how it is written, its label, and the factor to the held unit.
_UNITS: dict[Measure, dict[str, tuple[str, str, float]]] = {
    "travel_time": {
        "min/mi": ("min(ute)?s? (per )?mi(le)?", "Minutes a mile", 1),
        "min/km": ("min(ute)?s? (per )?km", "Minutes a kilometre", KM_PER_MILE),
        "s": ("s|secs?|seconds?", "Seconds", 1 / 60),
        "min": ("mins?|minutes?", "Minutes", 1),
    },
    "volume": {
        "vph": ("vph|(veh(icle)?s?|per) (h|hr|hour)|hourly", "Vehicles an hour", 1),
        "count": ("counts?|vehs?|vehicles|entered", "Vehicles in the interval", 1),
    },
    "speed": {
        "mph": ("mph|mi(les)? (per )?h(our)?", "mph", 1),
        "kmh": ("km (per )?h(our)?|kmh|kph|kmph", "km/h", 1 / KM_PER_MILE),
        "mps": ("m s|mps", "m/s", 3.6 / KM_PER_MILE),
    },
    "occupancy": {
        "percent": ("pct|percent", "Percent", 1),
        "fraction": ("fraction|share", "A fraction of 1", 100),
    },
}
MPH_PER_MPS = _UNITS["speed"]["mps"][2]
_MOST_OVER_THE_COUNT = 3  # no model carries three times its road's traffic


def held_values(
    rows: pd.DataFrame,
    measure: Measure,
    labels: pd.Series,
    source: Source,
    targets: Targets,
    system: UnitSystem,
) -> pd.Series:
    """The measure's column in its held unit. `labels` has the words that may state each row's."""
    units = _UNITS[measure]
    values = rows[measure].dropna()
    for label, at in values.groupby(labels).groups.items():
        stated = unit_in(str(label), {key: unit[0] for key, unit in units.items()})
        unit = stated or _unstated(rows.loc[at], measure, str(label), source, targets, system)
        if measure == "travel_time" and ("/" in unit) != targets.per_distance:
            ours = targets.units[system][measure].label
            raise InputError(
                f"{source.name} gives travel time in {unit}, but the study has it in {ours}. "
                f"Give it in {ours}, or give speeds."
            )
        values[at] *= _factor(rows.loc[at], measure, unit)
    return values


def _factor(rows: pd.DataFrame, measure: Measure, unit: str) -> pd.Series | float:
    return rows["seconds"] / 3600 if unit == "vph" else _UNITS[measure][unit][2]


def _unstated(
    rows: pd.DataFrame,
    measure: Measure,
    label: str,
    source: Source,
    targets: Targets,
    system: UnitSystem,
) -> str:
    """The usual unit; but where only another makes sense of the values, the analyst is asked."""
    usual = {
        "travel_time": targets.units[system]["travel_time"].label,
        "volume": "vph" if unit_in(label, {"rate": "flow|rate|throughput"}) else "count",
        "speed": "mph" if system == "us" else "kmh",
        "occupancy": "percent",
    }[measure]
    observed = _observed(rows, measure, targets)

    def ratio(unit: str) -> float:
        values = (rows[measure] * _factor(rows, measure, unit)).to_numpy()
        if measure == "speed":  # a queue can be missed, but not the speed limit
            return values.max() / _top_speed(targets)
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
    choices = {key: unit[1] for key, unit in _UNITS[measure].items()}
    title = MEASURE_TITLES[measure].lower()
    why = f"Its {title} has no unit, and is far from the observed as {choices[usual].lower()}."
    question = f"{measure}_unit", f"What is the unit of {title}?"
    unit = source.interview.ask(*question, choices, None if doubtful else usual, why=why)
    if question[0] not in source.interview.stated:
        label = lowered(choices[unit])
        source.notes.append(f"{MEASURE_TITLES[measure]} has no unit, and is read as {label}.")
    return unit


def _observed(rows: pd.DataFrame, measure: Measure, targets: Targets) -> np.ndarray:
    """What each row would hold on its representative day, on average over the period."""
    expected = np.full(len(rows), np.nan)
    for (day, place), at in rows.groupby(["day", "place"]).indices.items():
        if (series := targets.position.get(Series(measure, place))) is not None:
            expected[at] = targets.days[day].observed[series].mean()
            if measure == "volume":
                lanes = rows.iloc[at].groupby(["location", "lane"]).ngroups
                expected[at] *= rows["seconds"].to_numpy()[at] / 60 / targets.scope.minutes / lanes
    return expected


def _top_speed(targets: Targets) -> float:
    speeds = [at for at, series in enumerate(targets.series) if series.measure == "speed"]
    return max(day.observed[speeds].max() for day in targets.days) if speeds else np.nan
