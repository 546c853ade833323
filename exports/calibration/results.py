"""How the simulation fared, as CSV."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.findings import reason
from scenarist.analysis.scenarios.calibration.results import Calibration
from scenarist.analysis.scenarios.calibration.tables import NOT_SIMULATED, shown_checks
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.units import UnitSystem
from scenarist.exports.csv_file import write_csv

_DAY = ["scenario", "representative_day"]
_SERIES = ["measure", "location"]


def write_results(
    targets: Targets, calibration: Calibration, *, settings: ScenarioSettings, folder: Path
) -> None:
    """Writes nothing while there is no simulation output."""
    if not calibration.fits:
        return
    system = settings.units
    write_csv(_criteria(targets, calibration, system), folder / "criteria.csv")
    write_csv(_verdicts(targets, calibration, settings), folder / "verdicts.csv")

    runs = _named(targets, calibration.seeds, system, ["mean", "sd"])
    runs["runs_needed"] = runs["needed"].astype("Int64")
    columns = [*_DAY, "alternative", *_SERIES, "unit", "runs", "mean", "sd", "runs_needed"]
    write_csv(runs[columns], folder / "runs.csv")
    write_csv(_annual(targets, calibration, system), folder / "annual.csv")
    notes = "".join(f"{note}\n" for note in calibration.notes) or "Nothing was assumed.\n"
    (folder / "calibration_notes.txt").write_text(notes, encoding="utf-8")


def _criteria(targets: Targets, calibration: Calibration, system: UnitSystem) -> pd.DataFrame:
    checks = pd.concat(
        shown_checks(targets, fit, system).assign(day=day) for day, fit in calibration.fits.items()
    )
    rows = _named(targets, checks, system, []).assign(
        unit=checks["unit"].to_numpy(),
        key_series=checks["series"].isin(targets.key_series).to_numpy(),
    )
    results = ["criterion", "value", "limit", "passed", "unit"]
    return rows[["scenario", *_SERIES, *results, "representative_day", "key_series", "detail"]]


def _verdicts(
    targets: Targets, calibration: Calibration, settings: ScenarioSettings
) -> pd.DataFrame:
    rows = []
    for at, day in enumerate(targets.days):
        about, fit = (day.scenario, day.date, day.weight), calibration.fits.get(at)
        if fit is None:
            rows.append((*about, NOT_SIMULATED, 0, 0, 0, np.nan, ""))
            continue
        counts = fit.seeds.max(), len(fit.series_passed), fit.series_passed.sum()
        why = reason(targets, at, fit, settings.calibration)
        rows.append((*about, fit.verdict, *counts, fit.geh_share, why))
    results = ["verdict", "runs", "series", "series_passed", "geh_share", "why"]
    return pd.DataFrame(rows, columns=[*_DAY, "weight", *results])


def _annual(targets: Targets, calibration: Calibration, system: UnitSystem) -> pd.DataFrame:
    amounts = ["observed", "value", "margin", "change", "change_margin"]
    rows = _named(targets, calibration.annual, system, amounts)
    return rows[["alternative", *_SERIES, "unit", "observed", "value"]].assign(
        ci_low=rows["value"] - rows["margin"],
        ci_high=rows["value"] + rows["margin"],
        change=rows["change"],
        change_ci_low=rows["change"] - rows["change_margin"],
        change_ci_high=rows["change"] + rows["change_margin"],
        days_lacking=rows["lacking"],
    )


def _named(
    targets: Targets, rows: pd.DataFrame, system: UnitSystem, amounts: list[str]
) -> pd.DataFrame:
    """With each row's series and day by name, and `amounts` in the units shown."""
    rows = rows.reset_index(drop=True)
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
