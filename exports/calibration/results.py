"""How the simulation fared, as CSV."""

import pandas as pd
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.exports.files import Files
from scenarist.presentation.calibration.findings import reading_notes
from scenarist.presentation.calibration.tables import shown_checks, verdict_rows

_SERIES = ["measure", "location"]


def results_files(study: CalibrationStudy) -> Files:
    """There are none while there is no simulation output."""
    if not study.calibration.fits:
        return {}
    runs = _named(study, study.calibration.seeds, ["mean", "sd"])
    runs["runs_needed"] = runs["needed"].astype("Int64")
    columns = ["alternative", *_SERIES, "unit", "runs", "mean", "sd", "runs_needed"]
    notes = "\n".join(reading_notes(study, "document")) or "Nothing was assumed."
    return {
        "criteria.csv": _criteria(study),
        "verdicts.csv": verdict_rows(study),
        "runs.csv": runs[["scenario", "representative_day", *columns]],
        "annual.csv": _annual(study),
        "calibration_notes.txt": lambda path: path.write_text(notes + "\n", encoding="utf-8"),
    }


def _criteria(study: CalibrationStudy) -> pd.DataFrame:
    checks = pd.concat(shown_checks(study, day).assign(day=day) for day in study.calibration.fits)
    rows = _named(study, checks, []).assign(
        unit=checks["unit"].to_numpy(),
        key_series=checks["series"].isin(study.targets.key_series).to_numpy(),
    )
    results = ["criterion", "value", "limit", "passed", "unit"]
    return rows[["scenario", *_SERIES, *results, "representative_day", "key_series", "detail"]]


def _annual(study: CalibrationStudy) -> pd.DataFrame:
    amounts = ["observed", "value", "margin", "change", "change_margin"]
    rows = _named(study, study.calibration.annual, amounts)
    return rows[["alternative", *_SERIES, "unit", "observed", "value"]].assign(
        ci_low=rows["value"] - rows["margin"],
        ci_high=rows["value"] + rows["margin"],
        change=rows["change"],
        change_ci_low=rows["change"] - rows["change_margin"],
        change_ci_high=rows["change"] + rows["change_margin"],
        days_lacking=rows["lacking"],
    )


def _named(study: CalibrationStudy, rows: pd.DataFrame, amounts: list[str]) -> pd.DataFrame:
    """With each row's series and day by name, and `amounts` in the units shown."""
    targets, system, rows = study.targets, study.settings.units, rows.reset_index(drop=True)
    units = [targets.unit(series, system) for series in rows["series"]]
    rows[amounts] = rows[amounts].mul([unit.factor for unit in units], axis=0)
    if "day" in rows:
        rows["scenario"] = [targets.days[day].scenario for day in rows["day"]]
        rows["representative_day"] = [targets.days[day].date for day in rows["day"]]
    return rows.assign(
        measure=[targets.series[series].measure for series in rows["series"]],
        location=[targets.location(series) for series in rows["series"]],
        unit=[unit.label for unit in units],
    )
