"""The calibration in sentences."""

from collections import Counter
from dataclasses import replace

from scenarist.analysis.scenarios.calibration.criteria import (
    inliers_needed,
    outliers_allowed,
)
from scenarist.analysis.scenarios.calibration.queue_tests import NEAR_MI
from scenarist.analysis.scenarios.calibration.seeds import FEWEST_SEEDS
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import TargetRoadway, Targets
from scenarist.analysis.units import distance_unit
from scenarist.presentation.calibration.faults import error_series, meets_fhwa, reason, run_title
from scenarist.presentation.calibration.names import (
    VERDICTS,
    series_title,
)
from scenarist.presentation.messages import Reader, sentences
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.readings.quality import notes_by_file
from scenarist.presentation.wording import counted, listed, lowered


def deciding_titles(study: CalibrationStudy) -> str:
    return listed(lowered(series_title(study.targets, at)) for at in study.calibration.deciding)


def headline(study: CalibrationStudy) -> str:
    calibration = study.calibration
    days, verdicts = len(study.targets.days), Counter(f.verdict for f in calibration.fits.values())
    if not verdicts:
        return f"Calibrate a model to {counted(days, 'day')}, on {deciding_titles(study)}."
    passed, left_out = verdicts["calibrated"], len(calibration.left_out)
    untested = sum(fit.queue_unseen for fit in calibration.fits.values())
    if passed == days:
        every = {1: "the", 2: "both"}.get(days, f"all {days}")
        but = f", but the queue's place is untested on {untested}" * bool(untested)
        return f"The model is calibrated on {every} representative day{'s' * (days > 1)}{but}."
    rest = [f"{verdicts[v]} {v}" for v in ("failing", "incomplete") if verdicts[v]]
    if thin := verdicts["no_bands"]:
        rest.append(f"{thin} too rare to judge ({unjudged_error(study)})")
    if waiting := days - len(calibration.fits) - left_out:
        rest.append(f"{waiting} not simulated yet")
    rest += [f"{left_out} left out by choice"] * bool(left_out)
    return (
        f"The model is calibrated on {passed} of {counted(days, 'representative day')}, with "
        f"{listed(rest)}."
    )


def fhwa_sentence(study: CalibrationStudy) -> str:
    """Empty unless a day fails only by tests that FHWA's guidance does not ask for."""
    fits = study.calibration.fits.values()
    met = [fit.verdict for fit in fits if meets_fhwa(study, fit)]
    if not (ours := met.count("failing")):
        return ""
    return (
        f"FHWA's criteria I to IV are met on {counted(len(met), 'day')}, of which {ours} "
        f"fail{'s' * (ours == 1)} a further test."
    )


def result(study: CalibrationStudy) -> str:
    return f"{headline(study)} {fhwa_sentence(study)}".strip()


def unjudged_error(study: CalibrationStudy) -> str:
    """How far out the days without bands are, which no criterion can fail."""
    fits = [fit for fit in study.calibration.fits.values() if fit.verdict == "no_bands"]
    worst, most = max(fits, key=lambda fit: fit.error), "up to " * (len(fits) > 1)
    return f"{error_series(study.targets, worst)} is {most}{worst.error:.1%} out"


def rule_sentence(study: CalibrationStudy) -> str:
    also = ", and the flows pass GEH" * study.settings.calibration.geh_decides
    return (
        f"A day is calibrated when its run meets FHWA's criteria for {deciding_titles(study)}, "
        f"and has the day's queues{also}."
    )


def bottleneck_sentence(targets: Targets) -> str:
    return " ".join(_bottleneck(targets, at, road) for at, road in enumerate(targets.roadways))


def _bottleneck(targets: Targets, at: int, roadway: TargetRoadway) -> str:
    chosen = targets.places[roadway.bottleneck].label
    start = f"The bottleneck {roadway_name(roadway.name)} is {chosen}".replace("  ", " ")
    with_speeds = [targets.series[series].place for series in targets.along("speed", at)]
    if sum(place.roadway == at for place in targets.places) == 1:
        return f"{chosen} is the only location, so it stands as the bottleneck."
    if roadway.bottleneck != roadway.suggested_bottleneck:
        suggested = targets.places[roadway.suggested_bottleneck].label
        return f"{start}, as the analyst chose; the data suggests {suggested}."
    if roadway.bottleneck == max(with_speeds, default=None):
        return f"{start}, the last station, so the queue's head may lie beyond the corridor."
    if with_speeds or targets.along("travel_time", at):
        return f"{start}, where the delay is worst."
    return f"{start}, which has the most traffic: there are no speeds to find a queue."


def runs_sentence(study: CalibrationStudy) -> str:
    seeds, asked = study.calibration.seeds, study.settings.calibration
    if seeds["needed"].isna().all():
        return f"With {FEWEST_SEEDS} seeds of a day, the number of runs needed is worked out."
    short = seeds.loc[seeds["needed"] > seeds["runs"], "day"].nunique()
    unknown = seeds.loc[seeds["needed"].isna(), "day"].nunique()
    sentence = (
        f"To know its mean within {asked.tolerance_pct:g}%, no day needs more than "
        f"{counted(int(seeds['needed'].max()), 'run')}. "
    )
    if short:
        sentence += f"More runs are needed on {counted(short, 'day')}. "
    if unknown:
        sentence += f"There are too few whole runs to tell on {counted(unknown, 'day')}."
    return sentence.strip() if short or unknown else f"{sentence}The runs made are enough."


def criteria_in_words(study: CalibrationStudy) -> list[tuple[str, str, str]]:
    """Each test, whose it is, and what passes."""
    targets, asked = study.targets, study.settings.calibration
    intervals, distance = len(targets.scope.starts), distance_unit(study.settings.units)
    fhwa = {
        "I": f"At most {outliers_allowed(intervals)} of the {intervals} intervals outside the wide "
        "band, which is the representative day ± 1.96 standard deviations of its scenario's days.",
        "II": f"At least {inliers_needed(intervals)} intervals inside the narrow band (± 1 "
        "standard deviation), with the critical intervals among them.",
        "III": "The mean absolute error is at most BDAE: how far the scenario's other days lie "
        "from the representative day, on average.",
        "IV": "The mean error, high or low, is at most a third of BDAE.",
    }
    ours = {
        "Queue place": "Each of the day's bottlenecks has the head of a queue within "
        f"{NEAR_MI * distance.factor:.1f} {distance.label}, and there is no extra queue.",
        "Queue onset and end": "Each is within "
        f"{max(asked.queue_minutes, targets.scope.minutes):g} minutes.",
        "Queue length": f"At its longest, within {asked.queue_length_pct:g}%, or one station.",
        "Demand": f"At most {asked.unserved_pct:g}% never enters, where the output tells, unless "
        "the day ends with its queue past the first station.",
    }
    rows = [(name, "FHWA, 2019", words) for name, words in fhwa.items()]
    rows += [(name, "Scenarist", words) for name, words in ours.items()]
    if any(series.measure == "volume" for series in targets.series):
        geh = (
            f"Under {asked.geh_limit:g} in every hour of a deciding flow, and for "
            f"{asked.geh_share_pct:g}% of all hourly flows. "
        )
        role = "It decides, as the analyst asked." if asked.geh_decides else "It does not decide."
        rows.append(("GEH", "FHWA, 2004", geh + role))
    return rows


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
    reports = [
        replace(report, notes=tuple(n for n in report.notes if n.severity != "caution"))
        for report in sorted(reports, key=lambda report: not report.used)
    ]
    general = [note for note in study.simulation.notes if note.severity != "caution"]
    notes = sentences(general, reader) + notes_by_file(reports, reader)
    if most and len(notes) > most:
        notes[most:] = [f"{len(notes) - most} more are in calibration_notes.txt."]
    return notes


def cautions(study: CalibrationStudy, reader: Reader, most: int = 5) -> list[str]:
    lines = sentences(study.calibration.cautions, reader)
    return lines if len(lines) <= most else [*lines[:most], f"And {len(lines) - most} more."]


def summary(study: CalibrationStudy) -> list[str]:
    """The verdicts, as `scenarist calibrate` prints them."""
    lines = [result(study)]
    for day, fit in study.calibration.fits.items():
        run = run_title(fit, study.calibration.attempts[day][-1])
        verdict = f"{study.targets.days[day].title}: {VERDICTS[fit.verdict]}, by {run}."
        lines.append(f"  {verdict} {reason(study, fit)}".rstrip())
    lines += [f"Caution: {line}" for line in cautions(study, "command")]
    notes = (f"Note: {note}" for note in reading_notes(study, "command", 8))
    return [*lines, *notes, runs_sentence(study)]
