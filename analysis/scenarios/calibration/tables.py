"""The calibration as tables for a reader, on screen and in the memo."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.bands import NARROW, WIDE, band
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.findings import reason, with_margin
from scenarist.analysis.scenarios.calibration.results import Calibration, Fit
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.cells import UNKNOWN, cell_text
from scenarist.presentation.wording import clock

PASS, FAIL = "Pass", "Fail"
NOT_SIMULATED = "Not simulated"
SHOWN_DECIMALS = 4  # or the rounding of a saved file shows as an error of 8e-08
_WHAT = {
    "I": "Intervals outside the wide band",
    "II": "Intervals inside the narrow band",
    "III": "Mean absolute error ({})",
    "IV": "Mean error, high or low ({})",
    GEH: "Worst hourly GEH",
}


def shown_checks(targets: Targets, fit: Fit, system: UnitSystem) -> pd.DataFrame:
    """Fit.checks, with the errors in the units shown, and `unit`."""
    checks = fit.checks
    units = [targets.unit(series, system) for series in checks["series"]]
    errors = checks["criterion"].isin(CRITERIA[2:])
    factor = np.where(errors, [unit.factor for unit in units], 1)
    counts = np.where(checks["criterion"] == GEH, "", "intervals")
    labels = np.where(errors, [unit.label for unit in units], counts)
    return checks.assign(
        value=checks["value"] * factor, limit=checks["limit"] * factor, unit=labels
    )


def verdict_table(
    targets: Targets, calibration: Calibration, asked: CalibrationSettings
) -> pd.DataFrame:
    rows = []
    for at, day in enumerate(targets.days):
        about = f"{day.scenario}. {day.name}", str(day.date), day.weight
        if (fit := calibration.fits.get(at)) is None:
            rows.append((*about, np.nan, NOT_SIMULATED, UNKNOWN, np.nan, ""))
            continue
        passed = fit.series_passed
        tally, why = f"{passed.sum()} of {len(passed)}", reason(targets, at, fit, asked)
        rows.append((*about, fit.seeds.max(), fit.verdict, tally, fit.geh_share, why))
    geh = f"GEH under {asked.geh_limit:g}"
    columns = ["Scenario", "Day", "Weight", "Runs", "Verdict", "Series that pass", geh, "Why"]
    table = pd.DataFrame(rows, columns=columns)
    return table.loc[:, table.replace("", None).notna().any()]


def verdict_formats(asked: CalibrationSettings) -> dict[str, str]:
    return {"Weight": ".1%", "Runs": ".0f", f"GEH under {asked.geh_limit:g}": ".0%"}


def check_table(targets: Targets, fit: Fit, series: int, system: UnitSystem) -> pd.DataFrame:
    """One series, a row for each criterion."""
    checks = shown_checks(targets, fit, system)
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
    targets: Targets, day: int, fit: Fit | None, series: Iterable[int], system: UnitSystem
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
            "Series": targets.title(at),
            "Unit": unit.label,
            "Mean": target.observed[at].mean() * unit.factor,
            "BDAE": target.bdae[at] * unit.factor,
            "Critical intervals": critical_times(targets, day, at),
        }
        judged = {name: words[results.get((at, name))] for name in (*CRITERIA, GEH)}
        rows.append(row | judged if results else row)
    return pd.DataFrame(rows)


def critical_times(targets: Targets, day: int, series: int) -> str:
    return ", ".join(map(clock, targets.scope.starts[targets.days[day].critical[series]]))


def band_table(
    targets: Targets, day: int, fit: Fit | None, series: int, system: UnitSystem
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


def runs_table(targets: Targets, calibration: Calibration, system: UnitSystem) -> pd.DataFrame:
    rows = []
    for row in calibration.seeds.itertuples():
        unit, day = targets.unit(row.series, system), targets.days[row.day]
        about = day.title, row.alternative, f"{targets.title(row.series)} ({unit.label})"
        rows.append((*about, row.mean * unit.factor, row.sd * unit.factor, row.runs, row.needed))
    columns = ["Day", "Alternative", "Series", "Mean", "Deviation", "Runs done", "Runs needed"]
    return pd.DataFrame(rows, columns=columns)


def annual_table(targets: Targets, calibration: Calibration, system: UnitSystem) -> pd.DataFrame:
    annual, rows = calibration.annual, []
    shown = annual["series"].isin([*targets.key_series, *annual["series"][:1]])
    for row in annual[shown & (annual["lacking"] == 0)].itertuples():
        unit = targets.unit(row.series, system)
        factor = unit.factor
        rows.append(
            {
                "Series": f"{targets.title(row.series)} ({unit.label})",
                "Alternative": row.alternative,
                "Observed days": with_margin(row.observed * factor, np.nan),
                "Annual result": with_margin(row.value * factor, row.margin * factor),
                "Change": with_margin(row.change * factor, row.change_margin * factor, "+"),
            }
        )
    return pd.DataFrame(rows)


VERDICT_NOTE = (
    "A series is one measure at one location. GEH compares a modelled hourly flow with its count; "
    "the share is of all such flows."
)
ANNUAL_NOTE = (
    "The period's mean on each representative day, weighted by the share of days that it stands "
    "for. The ± is a 95% confidence interval for the scatter between seeds, not for the choice of "
    "days; it needs two seeds of every day. Change is against the base."
)
RUNS_NOTE = (
    "Mean and standard deviation, between seeds, of each run's mean over the period. The runs "
    "needed put the mean within the tolerance with 95% confidence."
)
