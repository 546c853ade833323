"""What series and results are called, and their amounts in the units shown."""

import pandas as pd

from scenarist.analysis.scenarios.calibration.results import Verdict
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.titles import MEASURE_TITLES
from scenarist.presentation.wording import listed

PASS, FAIL = "Pass", "Fail"
NOT_SIMULATED, LEFT_OUT = "Not simulated", "Left out"
VERDICTS: dict[Verdict, str] = {
    "calibrated": "Calibrated",
    "failing": "Not calibrated",
    "incomplete": "Incomplete",
    "no_bands": "No bands",
}
BAND_TITLES = {
    "sd": "Standard deviation",
    "wide_low": "Wide band from",
    "narrow_low": "Narrow band from",
    "narrow_high": "Narrow band to",
    "wide_high": "Wide band to",
}
_AMOUNTS = ["mean", "sd", "observed", "value", "limit", "margin", "change", "change_margin"]


def road_title(targets: Targets) -> str:
    if len(targets.roadways) > 1:
        return listed(roadway_name(roadway.name) for roadway in targets.roadways)
    return f"{targets.scope.road} {targets.scope.direction}".strip()


def series_title(targets: Targets, series: int) -> str:
    measure, place = targets.series[series].measure, targets.series[series].place
    if place < -len(targets.roadways):
        return f"Travel time along {targets.location(series)}"
    if place < 0:
        return f"Corridor travel time {targets.roadways[-1 - place].name}".strip()
    throughput = measure == "volume" and place in targets.bottlenecks
    title = "Throughput" if throughput else MEASURE_TITLES[measure]
    return f"{title} at {targets.places[place].label}"


def series_label(targets: Targets, series: int, system: UnitSystem) -> str:
    return f"{series_title(targets, series)} ({targets.unit(series, system).label})"


def in_units(study: CalibrationStudy, rows: pd.DataFrame) -> pd.DataFrame:
    """A table of results with its amounts as they are shown, and each series and day by name."""
    targets, system, rows = study.targets, study.settings.units, rows.reset_index(drop=True)
    units = [targets.unit(series, system) for series in rows["series"]]
    amounts = rows.columns.intersection(_AMOUNTS)
    rows[amounts] = rows[amounts].mul([unit.factor for unit in units], axis=0)
    if "day" in rows:
        rows["scenario"] = [targets.days[day].scenario for day in rows["day"]]
        rows["representative_day"] = [targets.days[day].date for day in rows["day"]]
    return rows.assign(
        measure=[targets.series[series].measure for series in rows["series"]],
        roadway=[targets.roadways[targets.site(s).roadway].name for s in rows["series"]],
        location=[targets.location(series) for series in rows["series"]],
        label=[series_label(targets, series, system) for series in rows["series"]],
        unit=[unit.label for unit in units],
    )
