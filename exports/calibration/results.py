"""How the simulation fared, as CSV."""

import pandas as pd
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.exports.files import Files
from scenarist.presentation.calibration.findings import reading_notes
from scenarist.presentation.calibration.names import in_units
from scenarist.presentation.calibration.tables import shown_checks, verdict_rows

_SERIES = ["measure", "location"]


def results_files(study: CalibrationStudy) -> Files:
    """There are none while there is no simulation output."""
    if not study.calibration.fits:
        return {}
    runs = in_units(study, study.calibration.seeds)
    runs["runs_needed"] = runs["needed"].astype("Int64")
    columns = ["alternative", *_SERIES, "unit", "runs", "mean", "sd", "runs_needed"]
    notes = "\n".join(reading_notes(study, "document")) or "Nothing was assumed."
    return {
        "criteria.csv": _criteria(study).round(6),
        "verdicts.csv": verdict_rows(study).round(6),
        "runs.csv": runs[["scenario", "representative_day", *columns]].round(6),
        "annual.csv": _annual(study).round(6),
        "calibration_notes.txt": lambda path: path.write_text(notes + "\n", encoding="utf-8"),
    }


def _criteria(study: CalibrationStudy) -> pd.DataFrame:
    rows = pd.concat(shown_checks(study, day) for day in study.calibration.fits)
    rows["key_series"] = rows["series"].isin(study.targets.key_series)
    results = ["criterion", "value", "limit", "passed", "unit"]
    return rows[["scenario", *_SERIES, *results, "representative_day", "key_series", "detail"]]


def _annual(study: CalibrationStudy) -> pd.DataFrame:
    rows = in_units(study, study.calibration.annual)
    return rows[["alternative", *_SERIES, "unit", "observed", "value"]].assign(
        ci_low=rows["value"] - rows["margin"],
        ci_high=rows["value"] + rows["margin"],
        change=rows["change"],
        change_ci_low=rows["change"] - rows["change_margin"],
        change_ci_high=rows["change"] + rows["change_margin"],
        days_lacking=rows["lacking"],
    )
