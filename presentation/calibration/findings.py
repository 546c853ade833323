"""The calibration in sentences."""

from collections import Counter

import numpy as np
from scenarist.analysis.readers.tables import SKIP
from scenarist.analysis.scenarios.calibration.criteria import (
    inliers_needed,
    outliers_allowed,
)
from scenarist.analysis.scenarios.calibration.results import Verdict
from scenarist.analysis.scenarios.calibration.seeds import FEWEST_SEEDS
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.presentation.calibration.faults import reason
from scenarist.presentation.calibration.names import (
    VERDICTS,
    in_units,
    series_title,
)
from scenarist.presentation.messages import Reader, sentences
from scenarist.presentation.readings.quality import notes_by_file
from scenarist.presentation.wording import counted, listed, lowered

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
    calibration, lines = study.calibration, []
    annual = in_units(study, calibration.annual)
    for row in annual[annual["series"].isin(annual["series"][:1])].itertuples():
        if row.lacking:
            lines.append(
                f"{row.alternative}: no annual result until {counted(row.lacking, 'more day')} "
                f"{'has' if row.lacking == 1 else 'have'} whole runs."
            )
            continue
        title = lowered(series_title(study.targets, row.series))
        value = f"{with_margin(row.value, row.margin)} {row.unit} over the year"
        if not np.isnan(row.change):
            value += (
                f", {with_margin(row.change, row.change_margin, '+')} against {calibration.base}"
            )
        lines.append(f"{row.alternative}: {title} averages {value}.")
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
    reports = [*study.link_table.files, *study.simulation.files]
    reports.sort(key=lambda report: report.content == SKIP)
    notes = sentences(study.simulation.notes, reader) + notes_by_file(reports, reader)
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
