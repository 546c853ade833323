"""How the simulation fared, as CSV."""

import pandas as pd

from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.exports.files import Files
from scenarist.presentation.calibration.findings import cautions, reading_notes
from scenarist.presentation.calibration.names import in_units
from scenarist.presentation.calibration.tables import (
    attempt_rows,
    road_checks,
    shown_checks,
    verdict_rows,
)

_SERIES = ["measure", "location"]


def results_files(study: CalibrationStudy) -> Files:
    """Criteria, verdicts, attempts and the runs needed.

    There are no files while there is no simulation output.
    """
    if not study.calibration.fits:
        return {}
    runs = in_units(study, study.calibration.seeds)
    runs["runs_needed"] = runs["needed"].astype("Int64")
    columns = ["alternative", *_SERIES, "unit", "runs", "mean", "sd", "runs_needed"]
    notes = "\n".join([*cautions(study, "document", 1000), *reading_notes(study, "document")])
    notes = notes or "Nothing was assumed."
    return {
        "criteria.csv": _criteria(study).round(6),
        "verdicts.csv": verdict_rows(study).round(6),
        "attempts.csv": attempt_rows(study).round(6),
        "runs.csv": runs[["scenario", "representative_day", *columns, "roadway"]].round(6),
        "annual.csv": _annual(study).round(6),
        "calibration_notes.txt": notes + "\n",
    }


def _criteria(study: CalibrationStudy) -> pd.DataFrame:
    parts = []
    for day, fit in study.calibration.fits.items():
        series = shown_checks(study, day)
        road = road_checks(study, day)
        target = study.targets.days[day]
        series["key_series"] = series["series"].isin(study.targets.key_series)
        detail = [f"Observed: {c.observed}. Simulated: {c.simulated}." for c in road.itertuples()]
        road = road.assign(key_series=False, decides=True, detail=detail)
        about = {"scenario": target.scenario, "representative_day": target.date}
        about |= {"attempt": fit.run.attempt, "seed": fit.run.seed}
        parts += [own.assign(**about) for own in (series, road) if len(own) or own is series]
    results = ["criterion", "value", "limit", "passed", "unit"]
    more = ["representative_day", "key_series", "detail", "decides", "roadway", "attempt", "seed"]
    return pd.concat(parts)[["scenario", *_SERIES, *results, *more]]


def _annual(study: CalibrationStudy) -> pd.DataFrame:
    rows = in_units(study, study.calibration.annual)
    return rows[["alternative", *_SERIES, "unit", "observed", "value"]].assign(
        ci_low=rows["value"] - rows["margin"],
        ci_high=rows["value"] + rows["margin"],
        change=rows["change"],
        change_ci_low=rows["change"] - rows["change_margin"],
        change_ci_high=rows["change"] + rows["change_margin"],
        days_lacking=rows["lacking"],
        roadway=rows["roadway"],
    )
