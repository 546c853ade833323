"""The alternatives as CSV."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.alternatives.money import is_significant
from scenarist.analysis.scenarios.alternatives.outcomes import WHOLE_YEAR
from scenarist.analysis.scenarios.alternatives.performance import DISTANCE
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.units import KM_PER_MILE
from scenarist.exports.files import Files
from scenarist.presentation.alternatives.findings import missing_text

_FIGURES = ["value", "change", "low", "high"]


def alternatives_files(study: CalibrationStudy) -> Files:
    """Each alternative against the base, by scenario and for the year, with its benefit.

    There are no files while there is no simulation output.
    """
    if not study.outcomes.cases:
        return {}
    rows = study.outcomes.table.rename(columns={"where": "roadway"})
    if study.settings.units == "metric":
        rows.loc[rows["measure"] == DISTANCE, _FIGURES] *= KM_PER_MILE
        rows["measure"] = rows["measure"].replace(DISTANCE, "vehicle_km")
    yearly = rows["scenario"] == WHOLE_YEAR
    annual = pd.concat([rows[yearly], pd.DataFrame(_annual(study))]).reindex(
        columns=[*rows, "missing"]
    )
    order = {(case.name, case.year): at for at, case in enumerate(study.outcomes.cases)}
    turns = [order[case] for case in zip(annual["alternative"], annual["year"], strict=True)]
    return {
        "alternatives.csv": _written(annual.iloc[np.argsort(turns, kind="stable")], "missing"),
        "alternatives_by_scenario.csv": _written(rows[~yearly], "scenario"),
    }


def _annual(study: CalibrationStudy) -> list[dict[str, object]]:
    """A benefit is itself a change, so it stands in both columns."""
    rows: list[dict[str, object]] = []
    for case in study.outcomes.cases:
        if lacks := missing_text(case):
            about = {"alternative": case.name, "year": case.year}
            rows.append(about | {"measure": "annual_benefit", "missing": lacks})
    alone = np.array([1, np.nan, np.nan])  # with no interval
    for benefit in study.appraisal.benefits:
        about = {"alternative": benefit.case.name, "year": benefit.case.year, "roadway": ""}
        for measure, (value, low, high) in {
            "annual_delay_saved_veh_h": benefit.hours,
            "annual_benefit": benefit.money,
            "benefit_cost_ratio": benefit.ratio,
            "delay_change_pct": benefit.change_pct * alone,
            "screening_change_pct": benefit.screening_pct * alone,
        }.items():
            if not np.isnan(value):
                figures = dict(zip(_FIGURES, (value, value, low, high), strict=True))
                rows.append({**about, "measure": measure, **figures})
    return rows


def _written(rows: pd.DataFrame, last: str) -> pd.DataFrame:
    rows = rows.astype(dict.fromkeys(_FIGURES, float))
    significant = pd.array(list(map(is_significant, rows["low"], rows["high"])), "boolean")
    columns = ["alternative", "measure", *_FIGURES, "significant", "year", "roadway", last]
    return rows.assign(significant=significant)[columns].round(6)
