"""The analyst's edits, each scenario with its day, and how well the days stand for all days."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios import findings, tables
from scenarist.analysis.scenarios.calibration.charts import band_chart
from scenarist.analysis.scenarios.charts.calendars import scenario_calendar
from scenarist.analysis.scenarios.charts.fidelity import curve_chart, distribution_chart
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.units import distance_unit
from scenarist.exports.calibration.report import BANDS_KEY, slim
from scenarist.exports.memo.subject import Subject
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.charts import Chart
from scenarist.presentation.wording import counted, listed, lowered

_TALLEST_CALENDAR = 190
_RUNNERS_UP = 3
_MOST_EVENTS = 4


def refinement_section(subject: Subject) -> list[Block]:
    selection = subject.selection
    waiting = [f"Not applied: {why}" for _, why in selection.waiting_edits]
    opening = "The clusters are used as found, with no edit by the analyst."
    if selection.edits:
        opening = "The analyst refined the clusters as follows. The settings replay these edits."
    return [Heading("Refinements"), opening, Bullets([*selection.edits, *waiting])]


def scenario_sections(subject: Subject) -> list[Block]:
    study, selection = subject.study, subject.selection
    frame, formats = tables.scenario_table(study, subject.observations, selection, subject.units)
    noun = subject.observations.dataset.noun
    note = f"Means and shares are over each scenario's {noun}s. Flow is at the average station."
    return [
        Heading("The scenarios"),
        Table("Scenarios", frame.drop(columns="Day to simulate"), formats, note),
        Bullets(selection.notes),
        "Below, a ring marks the day to simulate, and a lower score is nearer the scenario's mean. "
        + BANDS_KEY,
        *(block for scenario in selection.scenarios for block in _scenario(subject, scenario)),
    ]


def _scenario(subject: Subject, scenario: Scenario) -> list[Block]:
    study = subject.study
    heading = Heading(f"Scenario {scenario.number}: {scenario.name}", 2)
    sentences = [f"{counted(len(scenario.days), 'day')}, {scenario.weight:.1%} of all."]
    for day in scenario.representatives:
        why = lowered(day.why).rstrip(".")
        sentences.append(f"Simulate {tables.day_text(day.date)} (score {day.score:.3f}): {why}.")
        sentences.append(_events(subject, day.day))
    if others := scenario.runners_up[:_RUNNERS_UP]:
        scores = scenario.scores[np.searchsorted(scenario.days, others)]
        pairs = zip(tables.dates_text(study, others), scores, strict=True)
        sentences.append(f"Runners-up: {listed(f'{date} ({score:.3f})' for date, score in pairs)}.")
    if interval := tables.interval_text(study, scenario):
        sentences.append(f"Its most typical interval begins at {interval}.")
    blocks: list[Block] = [heading, " ".join(filter(None, [*sentences, scenario.note]))]
    if scenario.representatives:
        calendar = scenario_calendar(subject.selection, scenario.number)
        title = f"The days of scenario {scenario.number}"
        height = min(round(0.55 * calendar.height), _TALLEST_CALENDAR)
        blocks.append(replace(calendar, title=title, note="", legend=False, height=height))
    days = subject.targets.days_called(str(scenario.number))
    return [*blocks, *(_bands(subject, day) for day in days)]


def _events(subject: Subject, day: int) -> str:
    study, unit = subject.study, distance_unit(subject.units).label
    events, _ = tables.events_table(study, day_data(study, day).incidents, subject.units)
    described = []
    for kind, start, minutes, position, lanes, severity in events.itertuples(index=False):
        details = [f"{minutes:,.0f} min"]
        details += [f"at {unit} {position:.1f}"] if pd.notna(position) else []
        details += [f"{counted(round(lanes), 'lane')} blocked"] if lanes > 0 else []
        described.append(f"{severity} {kind.lower()} from {start} ({', '.join(details)})".strip())
    return f"That day: {listed(described, _MOST_EVENTS)}." if described else ""


def _bands(subject: Subject, day: int) -> Chart:
    targets, series = subject.targets, subject.targets.key_series[0]
    chart, target = band_chart(targets, day, series, subject.units), targets.days[day]
    title = f"{chart.title} on {target.date}" + ", in its bands" * target.has_bands
    return slim(chart, title, "" if target.has_bands else chart.note)


def fidelity_section(subject: Subject) -> list[Block]:
    study, selection, fidelity = subject.study, subject.selection, subject.fidelity
    frame, formats = tables.fidelity_table(study, fidelity, subject.units)
    spread = distribution_chart(study, selection, fidelity, subject.units)
    return [
        Heading("How well the days stand for all days"),
        f"{findings.fidelity_finding(fidelity)} The row for this study's days is "
        f"“{fidelity.in_use.title}”.",
        Table(
            "The weighted days against all days", frame, formats, findings.fidelity_key(fidelity)
        ),
        replace(spread, y=replace(spread.y, title="Share at or below")),
        findings.held_out_finding(subject.curve),
        curve_chart(subject.curve, selection, fidelity, delay=False),
        findings.next_day_finding(subject.curve, selection),
    ]
