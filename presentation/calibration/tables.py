"""The calibration as tables for a reader, on screen and in the memo."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.criteria import (
    CRITERIA,
    DEMAND,
    END,
    GEH,
    ONSET,
    PLACE,
)
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.times import clock
from scenarist.analysis.units import distance_unit
from scenarist.presentation.blocks import Table
from scenarist.presentation.calibration import names
from scenarist.presentation.calibration.faults import error_series, fault, reason
from scenarist.presentation.calibration.names import FAIL, PASS, in_units
from scenarist.presentation.cells import UNKNOWN, cell_text
from scenarist.presentation.congestion.terms import alternative_title
from scenarist.presentation.wording import listed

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


def road_checks(study: CalibrationStudy, day: int) -> pd.DataFrame:
    """The tests of queues and of demand, in the units shown, with each side of them in words."""
    targets, fit, rows = study.targets, study.calibration.fits[day], []
    distance = distance_unit(study.settings.units)
    for check in fit.queue_checks:
        place, timed = targets.places[check.place], check.criterion in (ONSET, END)
        factor, unit = (1, "min") if timed else (distance.factor, distance.label)
        if not timed and (targets.per_distance or not place.length_mi):
            factor, unit = 1, "stations"
        sides = [
            clock(side) if timed else f"{side * factor:.1f} {unit}"
            for side in (check.observed, check.simulated)
        ]
        if check.criterion == PLACE:
            other = check.other_place
            sides = [place.id, "No queue" if other is None else targets.places[other].id]
        figures = check.value * factor, check.limit * factor, check.passed, unit
        rows.append(
            (
                "queue",
                targets.roadways[place.roadway].name,
                place.id,
                check.criterion,
                *figures,
                *sides,
            )
        )
    if fit.unserved_passed is not None:
        share = 100 * fit.run.unserved / fit.run.demand
        limit = study.settings.calibration.unserved_pct
        sides = [UNKNOWN, f"{share:.1f}% never entered"]
        rows.append(
            ("unserved", "", "corridor", DEMAND, share, limit, fit.unserved_passed, "%", *sides)
        )
    about = ["measure", "roadway", "location", "criterion"]
    return pd.DataFrame(
        rows, columns=[*about, "value", "limit", "passed", "unit", "observed", "simulated"]
    )


def road_table(study: CalibrationStudy, day: int) -> pd.DataFrame:
    labels = {place.id: place.label for place in study.targets.places}
    rows = [
        (
            c.criterion,
            labels.get(c.location, c.location),
            c.observed,
            c.simulated,
            f"{c.limit:.3g} {c.unit}",
            PASS if c.passed else FAIL,
        )
        for c in road_checks(study, day).itertuples()
    ]
    return pd.DataFrame(rows, columns=["Test", "At", "Observed", "Simulated", "Within", "Result"])


def verdict_rows(study: CalibrationStudy) -> pd.DataFrame:
    """A row for each representative day, as in verdicts.csv."""
    calibration, rows = study.calibration, []
    for at, day in enumerate(study.targets.days):
        waiting = names.LEFT_OUT if at in calibration.left_out else names.NOT_SIMULATED
        result: tuple[object, ...] = waiting, 0, 0, 0, np.nan, "", None, "", "", 0
        if fit := calibration.fits.get(at):
            seeds, passed = calibration.attempts[at][-1], fit.series_passed
            result = (
                *(names.VERDICTS[fit.verdict], len(seeds), len(passed), passed.sum()),
                *(fit.geh_share, reason(study, fit), fit.run.attempt, fit.run.seed, fit.run.name),
                sum(each.verdict == "calibrated" for each in seeds),
            )
        rows.append((day.scenario, day.date, day.weight, *result))
    results = ["verdict", "runs", "series", "series_passed", "geh_share", "why"]
    run = ["attempt", "seed", "file", "runs_passed"]
    table = pd.DataFrame(rows, columns=["scenario", "representative_day", "weight", *results, *run])
    return table.astype({"attempt": "Int64"})


def attempt_rows(study: CalibrationStudy) -> pd.DataFrame:
    """A row for each run that was judged, as in attempts.csv."""
    rows = [
        {
            "scenario": study.targets.days[day].scenario,
            "representative_day": study.targets.days[day].date,
            "attempt": fit.run.attempt,
            "seed": fit.run.seed,
            "file": fit.run.name,
            "verdict": names.VERDICTS[fit.verdict],
            "error_pct": 100 * fit.error,
            "tests": len(fit.deciding),
            "tests_passed": sum(fit.deciding),
            "unserved": fit.run.unserved,
            "why": reason(study, fit, None),
        }
        for day, attempts in study.calibration.attempts.items()
        for seeds in attempts
        for fit in seeds
    ]
    return pd.DataFrame(rows)


def verdict_table(study: CalibrationStudy) -> Table:
    """A day has only its first symptom. Files are named only if they differ."""
    days, fits = study.targets.days, study.calibration.fits
    rows, judged = verdict_rows(study), pd.Series(fits, range(len(days)), dtype=object).dropna()
    files = judged.map(lambda fit: fit.run.name.rpartition("/")[2])
    seeds = rows["runs_passed"].astype(str) + " of " + rows["runs"].astype(str)
    table = pd.DataFrame(
        {
            "Scenario": [f"{day.scenario}. {day.name}" for day in days],
            "Day": rows["representative_day"].astype(str),
            "Verdict": rows["verdict"],
            "Attempt": rows["attempt"] if (rows["attempt"] > 1).any() else None,
            "Error": judged.map(lambda fit: fit.error).astype(float),
            "Seeds passing": seeds.where(
                (rows["runs"] > 1) & (rows["verdict"] != names.VERDICTS["no_bands"])
            ),
            "File": files if files.nunique() > 1 else None,
            "Remarks": judged.map(lambda fit: reason(study, fit, 1)),
        }
    )
    measured = listed(dict.fromkeys(error_series(study.targets, fit) for fit in judged), 2, "or")
    note = f"The error is the mean absolute error in {measured}."
    if files.nunique() == 1 and files.iloc[0]:
        note = f"Judged: {files.iloc[0]}. {note}"
    if (rows["runs"] > 1).any():
        note += " Each seed is judged alone; unless one is named, the middle one gives the verdict."
    shown = table.loc[:, table.replace("", None).notna().any()]
    return Table("Verdict on each day", shown.fillna({"Remarks": ""}), {"Error": ".1%"}, note)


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
    target = study.targets.days[day]
    factor = study.targets.unit(series, study.settings.units).factor
    bands, fit = target.bands(series, factor), study.calibration.fits.get(day)
    columns = {"From": list(map(clock, study.targets.scope.starts)), "Observed": bands["observed"]}
    if fit and fit.given[series]:
        columns["Simulated"] = fit.simulated[series] * factor
    columns |= {title: bands[name] for name, title in names.BAND_TITLES.items()}
    return pd.DataFrame(columns).assign(Critical=np.where(target.critical[series], "Yes", ""))


def runs_table(study: CalibrationStudy, seeds: pd.DataFrame) -> pd.DataFrame:
    rows = in_units(study, seeds).assign(day=[study.targets.days[at].title for at in seeds["day"]])
    rows["alternative"] = rows["alternative"].map(alternative_title)
    titles = ["Day", "Alternative", "Series", "Mean", "Deviation", "Runs done", "Runs needed"]
    return rows[["day", "alternative", "label", "mean", "sd", "runs", "needed"]].set_axis(
        titles, axis=1
    )


RUNS_NOTE = (
    "Mean and standard deviation, between seeds, of each run's mean over the period. The runs "
    "needed put the mean within the tolerance with 95% confidence."
)
