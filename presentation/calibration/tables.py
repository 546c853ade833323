"""The calibration as tables for a reader, on screen and in the memo."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.times import clock
from scenarist.presentation.blocks import Table
from scenarist.presentation.calibration import names
from scenarist.presentation.calibration.faults import fault, reason
from scenarist.presentation.calibration.findings import with_margin
from scenarist.presentation.calibration.names import FAIL, PASS, in_units
from scenarist.presentation.cells import UNKNOWN, cell_text

SHOWN_DECIMALS = 4  # or the rounding of a saved file shows as an error of 8e-08
_BOUNDS = {"II": "at least", GEH: "under"}
_WHAT = {
    "I": "Intervals outside the wide band",
    "II": "Intervals inside the narrow band",
    "III": "Mean absolute error ({})",
    "IV": "Mean error, high or low ({})",
    GEH: "Worst hourly GEH",
}


def shown_checks(study: CalibrationStudy, day: int) -> pd.DataFrame:
    """DayFit.checks as `in_units` gives them, with what is at fault in `detail`."""
    fit = study.calibration.fits[day]
    rows = in_units(study, fit.checks.assign(day=day))
    unitless = ~rows["criterion"].isin(CRITERIA[2:])
    rows.loc[unitless, ["value", "limit"]] = fit.checks[["value", "limit"]]
    rows.loc[unitless, "unit"] = np.where(rows["criterion"][unitless] == GEH, "", "intervals")
    rows["detail"] = [
        "" if row.passed else fault(study.targets, day, fit, row.series, row.criterion)
        for row in rows.itertuples()
    ]
    return rows


def verdict_rows(study: CalibrationStudy) -> pd.DataFrame:
    """A row for each representative day, as in verdicts.csv."""
    rows = []
    for at, day in enumerate(study.targets.days):
        result: tuple[object, ...] = names.NOT_SIMULATED, 0, 0, 0, np.nan, ""
        if fit := study.calibration.fits.get(at):
            counts = fit.seeds.max(), len(fit.series_passed), fit.series_passed.sum()
            result = names.VERDICTS[fit.verdict], *counts, fit.geh_share, reason(study, at)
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


def series_table(
    study: CalibrationStudy, day: int, series: Iterable[int], *, results: bool = False
) -> pd.DataFrame:
    """A row for each series: its targets and, with `results`, how it fared by each criterion."""
    targets, target, rows = study.targets, study.targets.days[day], []
    fit = study.calibration.fits.get(day) if results else None
    passed = fit.checks.set_index(["series", "criterion"])["passed"].to_dict() if fit else {}
    words = {True: PASS, False: FAIL, None: UNKNOWN}
    for at in series:
        unit = targets.unit(at, study.settings.units)
        row = {
            "Series": names.series_title(targets, at),
            "Unit": unit.label,
            "Mean": target.observed[at].mean() * unit.factor,
            "BDAE": target.bdae[at] * unit.factor,
            "Critical intervals": ", ".join(map(clock, targets.scope.starts[target.critical[at]])),
        }
        judged = {name: words[passed.get((at, name))] for name in (*CRITERIA, GEH)}
        rows.append(row | judged if passed else row)
    return pd.DataFrame(rows)


def band_table(study: CalibrationStudy, day: int, series: int) -> pd.DataFrame:
    target, factor = (
        study.targets.days[day],
        study.targets.unit(series, study.settings.units).factor,
    )
    bands, fit = target.bands(series, factor), study.calibration.fits.get(day)
    columns = {"From": list(map(clock, study.targets.scope.starts)), "Observed": bands["observed"]}
    if fit and fit.seeds[series]:
        columns["Simulated"] = fit.simulated[series] * factor
    columns |= {title: bands[name] for name, title in names.BAND_TITLES.items()}
    return pd.DataFrame(columns).assign(Critical=np.where(target.critical[series], "Yes", ""))


def runs_table(study: CalibrationStudy, seeds: pd.DataFrame) -> pd.DataFrame:
    rows = in_units(study, seeds).assign(day=[study.targets.days[at].title for at in seeds["day"]])
    titles = ["Day", "Alternative", "Series", "Mean", "Deviation", "Runs done", "Runs needed"]
    return rows[["day", "alternative", "label", "mean", "sd", "runs", "needed"]].set_axis(
        titles, axis=1
    )


def annual_table(study: CalibrationStudy) -> Table:
    annual = study.calibration.annual
    shown = annual["series"].isin([*study.targets.key_series, *annual["series"][:1]])
    rows = [
        {
            "Series": row.label,
            "Alternative": row.alternative,
            "Observed days": with_margin(row.observed, np.nan),
            "Annual result": with_margin(row.value, row.margin),
            "Change": with_margin(row.change, row.change_margin, "+"),
        }
        for row in in_units(study, annual[shown & (annual["lacking"] == 0)]).itertuples()
    ]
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
