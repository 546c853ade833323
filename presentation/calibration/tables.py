"""The calibration as tables for a reader, on screen and in the memo."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.bands import NARROW, WIDE, band
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.blocks import Table
from scenarist.presentation.calibration.findings import fault, reason, with_margin
from scenarist.presentation.calibration.names import (
    FAIL,
    NOT_SIMULATED,
    PASS,
    VERDICTS,
    series_label,
    series_title,
)
from scenarist.presentation.cells import UNKNOWN, cell_text
from scenarist.presentation.wording import clock

SHOWN_DECIMALS = 4  # or the rounding of a saved file shows as an error of 8e-08
_WHAT = {
    "I": "Intervals outside the wide band",
    "II": "Intervals inside the narrow band",
    "III": "Mean absolute error ({})",
    "IV": "Mean error, high or low ({})",
    GEH: "Worst hourly GEH",
}


def shown_checks(study: CalibrationStudy, day: int) -> pd.DataFrame:
    """DayFit.checks in the units shown, with `unit`, and what is at fault in `detail`."""
    targets, fit, system = study.targets, study.calibration.fits[day], study.settings.units
    checks = fit.checks
    units = [targets.unit(series, system) for series in checks["series"]]
    errors = checks["criterion"].isin(CRITERIA[2:])
    factor = np.where(errors, [unit.factor for unit in units], 1)
    counts = np.where(checks["criterion"] == GEH, "", "intervals")
    labels = np.where(errors, [unit.label for unit in units], counts)
    detail = [
        "" if row.passed else fault(targets, day, fit, row.series, row.criterion)
        for row in checks.itertuples()
    ]
    value, limit = checks["value"] * factor, checks["limit"] * factor
    return checks.assign(value=value, limit=limit, unit=labels, detail=detail)


def verdict_rows(study: CalibrationStudy) -> pd.DataFrame:
    """A row for each representative day, as in verdicts.csv."""
    rows = []
    for at, day in enumerate(study.targets.days):
        result: tuple[object, ...] = NOT_SIMULATED, 0, 0, 0, np.nan, ""
        if fit := study.calibration.fits.get(at):
            counts = fit.seeds.max(), len(fit.series_passed), fit.series_passed.sum()
            result = VERDICTS[fit.verdict], *counts, fit.geh_share, reason(study, at)
        rows.append((day.scenario, day.date, day.weight, *result))
    results = ["verdict", "runs", "series", "series_passed", "geh_share", "why"]
    return pd.DataFrame(rows, columns=["scenario", "representative_day", "weight", *results])


def verdict_table(study: CalibrationStudy) -> Table:
    rows, geh = verdict_rows(study), f"GEH under {study.settings.calibration.geh_limit:g}"
    tally = rows["series_passed"].astype(str) + " of " + rows["series"].astype(str)
    table = pd.DataFrame(
        {
            "Scenario": [f"{day.scenario}. {day.name}" for day in study.targets.days],
            "Day": rows["representative_day"].astype(str),
            "Weight": rows["weight"],
            "Runs": rows["runs"].where(rows["runs"] > 0),
            "Verdict": rows["verdict"],
            "Series that pass": tally.where(rows["runs"] > 0, UNKNOWN),
            geh: rows["geh_share"],
            "Why": rows["why"],
        }
    )
    return Table(
        "Verdict on each day",
        table.loc[:, table.replace("", None).notna().any()],
        {"Weight": ".1%", "Runs": ".0f", geh: ".0%"},
        "A series is one measure at one location. GEH compares a modelled hourly flow with its "
        "count; the share is of all such flows.",
    )


def check_table(study: CalibrationStudy, day: int, series: int) -> pd.DataFrame:
    """One series, a row for each criterion."""
    checks = shown_checks(study, day)
    rows = [
        (
            check.criterion,
            _WHAT[check.criterion].format(check.unit),
            round(check.value, SHOWN_DECIMALS),
            f"{_BOUNDS.get(check.criterion, 'at most')} {cell_text(check.limit)}",
            PASS if check.passed else FAIL,
            check.detail,
        )
        for check in checks[checks["series"] == series].itertuples()
    ]
    return pd.DataFrame(rows, columns=["Criterion", "Of", "Value", "Limit", "Result", "At fault"])


_BOUNDS = {"II": "at least", GEH: "under"}


def series_table(
    targets: Targets, day: int, fit: DayFit | None, series: Iterable[int], system: UnitSystem
) -> pd.DataFrame:
    """A row for each series: its targets and, once simulated, each criterion's result."""
    target, rows = targets.days[day], []
    results = (
        {} if fit is None else fit.checks.set_index(["series", "criterion"])["passed"].to_dict()
    )
    words = {True: PASS, False: FAIL, None: UNKNOWN}
    for at in series:
        unit = targets.unit(at, system)
        row = {
            "Series": series_title(targets, at),
            "Unit": unit.label,
            "Mean": target.observed[at].mean() * unit.factor,
            "BDAE": target.bdae[at] * unit.factor,
            "Critical intervals": ", ".join(map(clock, targets.scope.starts[target.critical[at]])),
        }
        judged = {name: words[results.get((at, name))] for name in (*CRITERIA, GEH)}
        rows.append(row | judged if results else row)
    return pd.DataFrame(rows)


def band_table(
    targets: Targets, day: int, fit: DayFit | None, series: int, system: UnitSystem
) -> pd.DataFrame:
    target, factor = targets.days[day], targets.unit(series, system).factor
    observed, sd = target.observed[series] * factor, target.sd[series] * factor
    (low, high), (lowest, highest) = band(observed, sd, NARROW), band(observed, sd, WIDE)
    table = pd.DataFrame(
        {
            "From": [clock(minute) for minute in targets.scope.starts],
            "Observed": observed,
            "Standard deviation": sd,
            "Wide band from": lowest,
            "Narrow band from": low,
            "Narrow band to": high,
            "Wide band to": highest,
            "Critical": np.where(target.critical[series], "Yes", ""),
        }
    )
    if fit and fit.seeds[series]:
        table.insert(2, "Simulated", fit.simulated[series] * factor)
    return table


def runs_table(targets: Targets, seeds: pd.DataFrame, system: UnitSystem) -> pd.DataFrame:
    rows = []
    for row in seeds.itertuples():
        unit, day = targets.unit(row.series, system), targets.days[row.day]
        about = day.title, row.alternative, series_label(targets, row.series, system)
        rows.append((*about, row.mean * unit.factor, row.sd * unit.factor, row.runs, row.needed))
    columns = ["Day", "Alternative", "Series", "Mean", "Deviation", "Runs done", "Runs needed"]
    return pd.DataFrame(rows, columns=columns)


def annual_table(study: CalibrationStudy) -> Table:
    targets, annual, system, rows = (
        study.targets,
        study.calibration.annual,
        study.settings.units,
        [],
    )
    shown = annual["series"].isin([*targets.key_series, *annual["series"][:1]])
    for row in annual[shown & (annual["lacking"] == 0)].itertuples():
        factor = targets.unit(row.series, system).factor
        rows.append(
            {
                "Series": series_label(targets, row.series, system),
                "Alternative": row.alternative,
                "Observed days": with_margin(row.observed * factor, np.nan),
                "Annual result": with_margin(row.value * factor, row.margin * factor),
                "Change": with_margin(row.change * factor, row.change_margin * factor, "+"),
            }
        )
    note = (
        "The period's mean on each representative day, weighted by the share of days that it "
        "stands for. The ± is a 95% confidence interval for the scatter between seeds, not for the "
        "choice of days; it needs two seeds of every day. Change is against the base."
    )
    return Table("Annual results", pd.DataFrame(rows), note=note)


RUNS_NOTE = (
    "Mean and standard deviation, between seeds, of each run's mean over the period. The runs "
    "needed put the mean within the tolerance with 95% confidence."
)
