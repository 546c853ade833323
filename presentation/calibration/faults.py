"""Why a day has its verdict, and where a series fails."""

import numpy as np
from scenarist.analysis.scenarios.calibration.criteria import clock_hours
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.times import clock
from scenarist.presentation.calibration.names import series_title
from scenarist.presentation.wording import counted, listed


def reason(study: CalibrationStudy, day: int) -> str:
    """Why a day has its verdict; empty if nothing fails."""
    targets, fit, asked = study.targets, study.calibration.fits[day], study.settings.calibration
    failed = fit.checks[~fit.checks["passed"]]
    lacking = (fit.seeds > 0) & np.isnan(fit.simulated).any(axis=1)
    parts = []
    for series in targets.key_series:
        names = failed.loc[failed["series"] == series, "criterion"]
        if not fit.seeds[series]:
            parts.append(f"{series_title(targets, series)} is not in the output.")
        elif lacking[series]:
            parts.append(f"{series_title(targets, series)} lacks intervals.")
        elif len(names):
            parts.append(f"{series_title(targets, series)} fails {listed(names)}.")
    if fit.geh_share < asked.geh_share_pct / 100:
        parts.append(
            f"Only {fit.geh_share:.0%} of hourly flows have GEH under {asked.geh_limit:g}."
        )
    lacking[list(targets.key_series)] = False
    if lacking.any():
        parts.append(f"Intervals are lacking in {lacking.sum()} other series.")
    if others := failed.loc[~failed["series"].isin(targets.key_series), "series"].nunique():
        parts.append(f"{others} other series {'fails' if others == 1 else 'fail'} a check.")
    if not targets.days[day].has_bands:
        parts.append(f"With {counted(targets.days[day].days, 'day')}, I to IV cannot be judged.")
    return " ".join(parts)


def fault(targets: Targets, day: int, fit: DayFit, series: int, criterion: str) -> str:
    """Where or how a series fails a criterion."""
    target, scope, simulated = targets.days[day], targets.scope, fit.simulated[series]
    narrow = fit.scores.outside_narrow[series]

    def times(marked: np.ndarray) -> str:
        return listed(map(clock, scope.starts[marked]), 6)

    if np.isnan(simulated).any():
        return f"No simulated value at {times(np.isnan(simulated))}."
    match criterion:
        case "I":
            return f"Outside the wide band at {times(fit.scores.outside_wide[series])}."
        case "II" if (missed := narrow & target.critical[series]).any():
            return f"Outside the narrow band at the critical {times(missed)}."
        case "II":
            return f"Outside the narrow band at {times(narrow)}."
        case "III":
            return "Further from the day than the scenario's other days are."
        case "IV":
            high = (simulated - target.observed[series]).mean() > 0
            return f"Too {'high' if high else 'low'} on average."
    hour = clock_hours(len(simulated), scope.minutes)[fit.gehs[series].argmax()]
    return f"Worst in the hour from {clock(scope.starts[hour.start])}."
