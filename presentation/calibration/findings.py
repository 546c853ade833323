"""The calibration in sentences."""

from collections import Counter

import numpy as np
from scenarist.analysis.readers.tables import SKIP
from scenarist.analysis.scenarios.calibration.criteria import (
    clock_hours,
    inliers_needed,
    outliers_allowed,
)
from scenarist.analysis.scenarios.calibration.results import DayFit, Verdict
from scenarist.analysis.scenarios.calibration.seeds import FEWEST_SEEDS
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.presentation.calibration.names import (
    VERDICTS,
    series_title,
)
from scenarist.presentation.messages import Reader, sentences, worded
from scenarist.presentation.wording import clock, counted, listed, lowered

_OTHER_VERDICTS: dict[Verdict, str] = {
    "failing": "failing",
    "incomplete": "incomplete",
    "no_bands": "without bands",
}


def key_titles(targets: Targets) -> str:
    return listed(lowered(series_title(targets, series)) for series in targets.key_series)


def headline(study: CalibrationStudy) -> str:
    targets, calibration = study.targets, study.calibration
    days, verdicts = len(targets.days), Counter(f.verdict for f in calibration.fits.values())
    if not verdicts:
        return f"Calibrate a model to {counted(days, 'day')}, on {key_titles(targets)}."
    passed = verdicts["calibrated"]
    if passed == days:
        every = {1: "the", 2: "both"}.get(days, f"all {days}")
        return f"The model is calibrated on {every} representative day{'s' * (days > 1)}."
    rest = [f"{verdicts[v]} {words}" for v, words in _OTHER_VERDICTS.items() if verdicts[v]]
    if waiting := days - len(calibration.fits):
        rest.append(f"{waiting} not simulated yet")
    return (
        f"The model is calibrated on {passed} of {counted(days, 'representative day')}, with "
        f"{listed(rest)}."
    )


def bottleneck_sentence(targets: Targets) -> str:
    chosen, suggested = (
        targets.places[at].label for at in (targets.bottleneck, targets.suggested_bottleneck)
    )
    measures = {series.measure for series in targets.series}
    with_speeds = [series.place for series in targets.series if series.measure == "speed"]
    if len(targets.places) == 1:
        return f"{chosen} is the only location, so it stands as the bottleneck."
    if chosen != suggested:
        return f"The bottleneck is {chosen}, as the analyst chose; the data suggests {suggested}."
    if targets.bottleneck == max(with_speeds, default=None):
        return (
            f"The bottleneck is {chosen}, the last station: delay is still high there, so the "
            "queue's head may lie beyond the corridor."
        )
    if with_speeds:
        return f"The bottleneck is {chosen}: delay is high there and drops most just after it."
    most = "delay" if "travel_time" in measures else "traffic"
    return f"Without speeds to find a queue, the bottleneck is {chosen}, which has the most {most}."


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


def runs_sentence(study: CalibrationStudy) -> str:
    seeds, asked = study.calibration.seeds, study.settings.calibration
    if seeds["needed"].isna().all():
        return f"With {FEWEST_SEEDS} seeds of a day, the number of runs needed is worked out."
    short = seeds.loc[seeds["needed"] > seeds["runs"], "day"].nunique()
    unknown = seeds.loc[seeds["needed"].isna(), "day"].nunique()
    sentence = (
        f"For a mean within {asked.tolerance_pct:g}%, the day whose seeds scatter most needs "
        f"{counted(int(seeds['needed'].max()), 'run')}. "
    )
    if short:
        sentence += f"More runs are needed on {counted(short, 'day')}. "
    if unknown:
        sentence += f"There are too few whole runs to tell on {counted(unknown, 'day')}."
    return sentence.strip() if short or unknown else f"{sentence}The runs made are enough."


def annual_sentences(study: CalibrationStudy) -> list[str]:
    """One for each alternative, on the first series."""
    targets, calibration, system = study.targets, study.calibration, study.settings.units
    annual, lines = calibration.annual, []
    for row in annual[annual["series"] == annual["series"].iloc[:1].sum()].itertuples():
        unit = targets.unit(row.series, system)
        if row.lacking:
            lines.append(
                f"{row.alternative}: no annual result until {counted(row.lacking, 'more day')} "
                f"{'has' if row.lacking == 1 else 'have'} whole runs."
            )
            continue
        sentence = (
            f"{row.alternative}: {lowered(series_title(targets, row.series))} averages "
            f"{with_margin(row.value * unit.factor, row.margin * unit.factor)} {unit.label} "
            "over the year"
        )
        if not np.isnan(row.change):
            change = with_margin(row.change * unit.factor, row.change_margin * unit.factor, "+")
            sentence += f", {change} against {calibration.base}"
        lines.append(sentence + ".")
    failing = sum(fit.verdict == "failing" for fit in calibration.fits.values())
    if failing and annual["value"].notna().any():
        lines.append(
            f"Do not rely on these yet: {calibration.base} fails on {counted(failing, 'day')}."
        )
    return lines


def with_margin(value: float, margin: float, sign: str = "") -> str:
    if np.isnan(value):
        return "–"
    digits = 0 if abs(value) >= 100 or margin >= 10 else 2
    if 0 < margin < 10**-digits:  # or it would show as zero
        digits = min(4, int(np.ceil(-np.log10(margin))))
    return f"{value:{sign},.{digits}f}" + ("" if np.isnan(margin) else f" ± {margin:,.{digits}f}")


def criteria_in_words(targets: Targets, asked: CalibrationSettings) -> dict[str, str]:
    intervals = len(targets.scope.starts)
    return {
        "I": f"At most {outliers_allowed(intervals)} of the {intervals} intervals outside the wide "
        "band, which is the representative day ± 1.96 standard deviations of its scenario's days.",
        "II": f"At least {inliers_needed(intervals)} intervals inside the narrow band (± 1 "
        "standard deviation), with the critical intervals among them.",
        "III": "The mean absolute error is at most BDAE: how far the scenario's other days lie "
        "from the representative day, on average.",
        "IV": "The mean error, high or low, is at most a third of BDAE.",
        "GEH": f"Under {asked.geh_limit:g} in every hour at the bottleneck, and for "
        f"{asked.geh_share_pct:g}% of all hourly flows. It compares a modelled flow with a count.",
    }


def critical_sentence(targets: Targets) -> str:
    return (
        "The critical intervals are the worst and the next worst that is not beside it. For a "
        "flow they are the first and last in which speed is under "
        f"{targets.congested_below_pct:g}% "
        "of free flow, or the two peaks on a day without congestion."
    )


def reading_notes(study: CalibrationStudy, reader: Reader, most: int | None = None) -> list[str]:
    """How the output was read. The notes on skipped files come last."""
    names: dict[str, list[str]] = {}
    reports = [*study.link_table.files, *study.simulation.files]
    for report in sorted(reports, key=lambda report: report.content == SKIP):
        for note in report.notes:
            names.setdefault(worded(note, reader), []).append(report.name)
    notes = sentences(study.simulation.notes, reader) + [
        f"{listed(files, 2)}: {note}" for note, files in names.items()
    ]
    if most and len(notes) > most:
        notes[most:] = [f"{len(notes) - most} more are in calibration_notes.txt."]
    return notes


def summary(study: CalibrationStudy) -> list[str]:
    """What `scenarist calibrate` prints."""
    lines = [headline(study)]
    for day, fit in study.calibration.fits.items():
        passed = f"{fit.checks['passed'].sum():,} of {counted(len(fit.checks), 'check')} pass."
        verdict = f"{study.targets.days[day].title}: {VERDICTS[fit.verdict]}."
        lines.append(f"  {verdict} {passed} {reason(study, day)}".rstrip())
    notes = (f"Note: {note}" for note in reading_notes(study, "command", 8))
    return [*lines, runs_sentence(study), *annual_sentences(study), *notes]
