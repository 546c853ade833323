"""The alternatives as tables for a reader, on screen and in the memo."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.alternatives import performance as figures
from scenarist.analysis.scenarios.alternatives.cases import Case
from scenarist.analysis.scenarios.alternatives.money import Valuation, is_significant
from scenarist.analysis.scenarios.alternatives.outcomes import WHOLE_YEAR
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.units import distance_unit
from scenarist.presentation.alternatives.findings import METHOD, case_title, rounded, with_range
from scenarist.presentation.blocks import Table
from scenarist.presentation.cells import UNKNOWN, cell_text

KIND_TITLES = {
    "none": "None of the standard kinds",
    "wider_bottleneck": "A wider bottleneck",
    "faster_clearance": "Faster clearance of incidents",
    "weather_response": "A response to weather",
    "ramp_metering": "Ramp metering",
    "growth": "Growth",
}
_SIGNIFICANT = {True: "Yes", False: "No", None: "Needs 2 seeds"}
_MEASURES = {
    figures.DELAY: ("Delay (vehicle-hours{per})", 0),
    figures.DISTANCE: ("Vehicle-{distance}", 0),
    figures.THROUGHPUT: ("Throughput (vehicles)", 0),
    figures.UNSERVED: ("Unserved demand (vehicles)", 0),
    figures.MEAN_TIME: ("Mean travel time (min{per})", 1),
    figures.P80: ("80th percentile (min{per})", 1),
    figures.P95: ("95th percentile (min{per})", 1),
    figures.PLANNING: ("Planning time index", 2),
    figures.BUFFER: ("Buffer index", 2),
}


def measure_title(study: CalibrationStudy, where: str, measure: str) -> str:
    distance = "miles" if study.settings.units == "us" else "kilometres"
    title = _MEASURES[measure][0].format(
        distance=distance, per=" a mile" * study.targets.per_distance
    )
    return f"{title}, {where}" if where else title


def measure_factor(study: CalibrationStudy, measure: str) -> float:
    return distance_unit(study.settings.units).factor if measure == figures.DISTANCE else 1


def benefit_table(study: CalibrationStudy) -> Table | None:
    rows = [
        {
            "Alternative": case_title(benefit.case),
            "Change in delay": cell_text(benefit.change_pct / 100, "+.1%"),
            "By screening": _screening(benefit),
            "Hours saved a year": with_range(benefit.hours, "\n"),
            "Significant": _SIGNIFICANT[benefit.significant],
            "Benefit a year": with_range(benefit.money, "\n"),
            "Cost": UNKNOWN if np.isnan(benefit.cost) else rounded(benefit.cost),
            "Benefit ÷ cost": with_range(benefit.ratio, "\n"),
        }
        for benefit in study.appraisal.benefits
    ]
    frame = pd.DataFrame(rows)
    frame = frame.loc[:, (frame != UNKNOWN).any()]
    screening = " Screening replays every observed day, as a check on the model."
    note = METHOD + screening * ("By screening" in frame)
    if study.settings.other_periods and "Cost" in frame:
        note += " Here the whole cost is set against this period's benefit alone."
    return (
        Table("Vehicle-hours of delay and money, against the base", frame, note=note)
        if rows
        else None
    )


def _screening(benefit: Valuation) -> str:
    if np.isnan(benefit.screening_pct):
        return "Not screened" if benefit.kind != "none" and benefit.case.year == "base" else UNKNOWN
    size = "" if np.isnan(benefit.screening_size) else f"\n(size {benefit.screening_size:g}%)"
    return cell_text(benefit.screening_pct / 100, "+.1%") + size


def measure_table(
    study: CalibrationStudy, cases: list[Case], scenario: int = WHOLE_YEAR
) -> pd.DataFrame:
    """A row for each measure, and a column for each of the cases that has figures."""
    columns: dict[str, dict[str, str]] = {}
    for case in cases:
        rows = study.outcomes.rows(case, scenario).to_dict("index")
        cells = {measure_title(study, *key): _cell(study, key[1], row) for key, row in rows.items()}
        columns |= {case_title(case): cells} if cells else {}
    frame = pd.DataFrame(columns).fillna(UNKNOWN)
    return frame.reset_index(names="On an average day")


def _cell(study: CalibrationStudy, measure: str, row: dict[str, float]) -> str:
    factor, digits = measure_factor(study, measure), _MEASURES[measure][1]
    change, low, high = (
        cell_text(row[k] * factor, f"+,.{digits}f") for k in ("change", "low", "high")
    )
    text = f"{row['value'] * factor:,.{digits}f}"
    if np.isnan(row["change"]):
        return text
    span = "" if np.isnan(row["low"]) else f" ({low} to {high})"
    return f"{text}\n{change}{span}" + " *" * bool(is_significant(row["low"], row["high"]))


def scenario_table(study: CalibrationStudy) -> Table | None:
    """Each case's delay in each scenario; without delay, its first measure."""
    table = study.outcomes.table.query("scenario != @WHOLE_YEAR")
    if table.empty:
        return None
    figure = tuple(table.iloc[0][["where", "measure"]])
    names = {day.scenario: f"{day.scenario}. {day.name}" for day in study.targets.days}
    columns = {
        case_title(case): {
            name: _cell(study, figure[1], rows[figure])
            for number, name in names.items()
            if figure in (rows := study.outcomes.rows(case, number).to_dict("index"))
        }
        for case in study.outcomes.cases
    }
    frame = (
        pd.DataFrame(columns, list(names.values())).fillna(UNKNOWN).reset_index(names="Scenario")
    )
    note = f"{CELLS_KEY} alternatives_by_scenario.csv has every measure."
    return Table(f"{measure_title(study, *figure)} in each scenario", frame, note=note)


CELLS_KEY = (
    "Under each value is its change from the base and that change's range; * is significant."
)
INDICES_KEY = (
    "The planning time index is the 95th percentile over the free-flow time. The buffer index is "
    "how far the 95th percentile is above the mean, as a share of it."
)
