"""Why a day has its verdict, and where a series fails."""

import numpy as np

from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, DEMAND, clock_hours
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.times import clock
from scenarist.presentation.calibration.names import series_title
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import counted, listed, lowered

MOST_SYMPTOMS = 3


def reason(study: CalibrationStudy, fit: DayFit, most: int | None = MOST_SYMPTOMS) -> str:
    return " ".join(reasons(study, fit, most))


def reasons(study: CalibrationStudy, fit: DayFit, most: int | None = None) -> list[str]:
    """What is wrong with a run, then the tests that it fails; none if nothing is."""
    targets, asked, deciding = study.targets, study.settings.calibration, study.calibration.deciding
    lacking = fit.given & np.isnan(fit.simulated).any(axis=1)
    parts = sentences(fit.symptoms[:most])
    for series in deciding:
        if not fit.given[series]:
            parts.append(f"{series_title(targets, series)} is not in the output.")
        elif lacking[series]:
            parts.append(f"{series_title(targets, series)} lacks intervals.")
    if asked.geh_decides and fit.geh_share < asked.geh_share_pct / 100:
        parts.append(
            f"Only {fit.geh_share:.0%} of hourly flows have GEH under {asked.geh_limit:g}."
        )
    failed = fit.checks[fit.checks["decides"] & ~fit.checks["passed"]]
    tests = sorted(set(failed["criterion"]), key=lambda name: (name == "GEH", name))
    tests += dict.fromkeys(c.criterion.lower() for c in fit.queue_checks if not c.passed)
    tests += [DEMAND.lower()] * (fit.unserved_passed is False)
    if tests:
        parts.append(
            f"{'Meets I to IV, but fails' if meets_fhwa(study, fit) else 'Fails'} {listed(tests)}."
        )
    lacking[list(deciding)] = False
    if lacking.any():
        parts.append(f"Intervals are lacking in {lacking.sum()} other series.")
    if fit.queue_unseen:
        parts.append("The queue's place is untested: the output has too few stations' speeds.")
    if not (day := targets.days[fit.run.day]).has_bands:
        parts.append(
            f"Its {error_series(targets, fit)} is {fit.error:.1%} out; a scenario of "
            f"{counted(day.days, 'day')} has no bands to judge that by."
        )
    return parts


def meets_fhwa(study: CalibrationStudy, fit: DayFit) -> bool:
    """Whether every deciding series passes I to IV, whatever our own tests say."""
    own = fit.checks[fit.checks["decides"] & fit.checks["criterion"].isin(CRITERIA)]
    return int(own["passed"].sum()) == len(CRITERIA) * len(study.calibration.deciding)


def error_series(targets: Targets, fit: DayFit) -> str:
    """What `fit.error` is the error of."""
    return lowered(series_title(targets, max(targets.key_first, key=fit.given.__getitem__)))


def run_title(fit: DayFit, seeds: list[DayFit]) -> str:
    """The run that gives a verdict, among its attempt's `seeds`."""
    run = fit.run
    parts = [f"attempt {run.attempt}"] * (run.attempt > 1) + [f"seed {run.seed}"] * bool(run.seed)
    if len(seeds) > 1 and fit.verdict != "no_bands":
        passed = sum(each.verdict == "calibrated" for each in seeds)
        parts.append(f"{passed} of {len(seeds)} seeds pass")
    name = run.name.rpartition("/")[2]
    return f"{name} ({', '.join(parts)})" if name and parts else name or ", ".join(parts)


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
