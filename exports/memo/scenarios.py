"""The analyst's edits, each scenario with its day, and how well the days stand for all days."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.selection import RepresentativeDay, Scenario
from scenarist.analysis.units import distance_unit
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.calibration.charts import BANDS_KEY, band_chart, slim
from scenarist.presentation.charts import Chart
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.messages.edits import describe
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.scenarios import findings, tables
from scenarist.presentation.scenarios.charts.calendars import scenario_calendar
from scenarist.presentation.scenarios.charts.fidelity import curve_chart, distribution_chart
from scenarist.presentation.scenarios.decision import benefit_table, contour_pair
from scenarist.presentation.wording import capitalised, counted, listed, lowered

_TALLEST_CALENDAR = 190
_CONTOUR = 190
_RUNNERS_UP = 3
_MOST_EVENTS = 3


def refinement_section(study: SimulationStudy) -> list[Block]:
    selection = study.selection
    waiting = [f"Not applied: {why}" for why in sentences(selection.waiting_edits.values())]
    opening = "The clusters are used as found, with no edit by the analyst."
    if selection.edits:
        opening = "The analyst refined the clusters as follows. The settings replay these edits."
    return [Heading("Refinements"), opening, Bullets([*map(describe, selection.edits), *waiting])]


def scenario_sections(study: SimulationStudy) -> list[Block]:
    selection, table = study.selection, tables.scenario_table(study)
    return [
        Heading("The scenarios"),
        replace(table, frame=table.frame.drop(columns="Day to simulate")),
        Bullets(sentences(selection.notes, "document")),
        findings.upgrade_text(selection),
        "Each scenario has a page below. A lower score is nearer the scenario's mean, and on its "
        "calendar a ring marks the day to simulate. " + BANDS_KEY,
        *(block for scenario in selection.scenarios for block in _scenario(study, scenario)),
    ]


def _scenario(study: SimulationStudy, scenario: Scenario) -> list[Block]:
    corridor = study.corridor
    heading = Heading(f"Scenario {scenario.number}: {scenario.name}", 2, new_page=True)
    opening = f"It has {counted(len(scenario.days), 'day')}, and a weight of {scenario.weight:.1%}."
    said = []
    for day in scenario.representatives:
        said.append(_choice(study, scenario, day))
        said.append(_events(study, day.day))
    if others := scenario.runners_up[:_RUNNERS_UP]:
        scores = scenario.scores[np.searchsorted(scenario.days, others)]
        scored = zip(tables.dates_text(corridor, others), scores, strict=True)
        said.append(f"Runners-up: {listed(f'{date} ({score:.3f})' for date, score in scored)}.")
    if interval := tables.interval_text(corridor, scenario):
        opening += f" Its most typical interval begins at {interval}."
    said += sentences(scenario.notes, "document")
    blocks: list[Block] = [heading, opening, Bullets([line for line in said if line])]
    for each in study.roadways() if scenario.representatives else ():
        where = f", {roadway_name(each.corridor.scope.roadway)}" * (len(study.corridors) > 1)
        pairs = [
            contour_pair(each, scenario, day.day, _CONTOUR) for day in scenario.representatives
        ]
        drawn = [pairs[0][0]] * (len(scenario.days) > 1) + [own for _, own in pairs]
        blocks += [replace(chart, title=chart.title + where, note="") for chart in drawn]
    if scenario.representatives:
        calendar = scenario_calendar(study.selection, scenario.number)
        title = f"The days of scenario {scenario.number}"
        height = min(round(0.55 * calendar.height), _TALLEST_CALENDAR)
        blocks.append(replace(calendar, title=title, note="", legend=False, height=height))
    days = study.targets.days_called(str(scenario.number))
    return [*blocks, *(_bands(study, day) for day in days)]


def _choice(study: SimulationStudy, scenario: Scenario, day: RepresentativeDay) -> str:
    simulate = f"Simulate {tables.day_text(day.date)}"
    if len(scenario.days) == 1:
        return f"{simulate}, its only day."
    why = lowered(worded(day.reason, "document")).rstrip(".")
    fhwa = tables.day_text(study.corridor.dates[day.fhwa_day])
    return (
        f"{simulate}: {why}. Its score of {day.score:.3f} ranks {day.rank} of "
        f"{len(day.stands_for)}; FHWA's own pick is "
        f"{'the same day' if day.fhwa_day == day.day else fhwa}."
    )


def _events(study: SimulationStudy, day: int) -> str:
    unit = distance_unit(study.settings.units).label
    events = tables.events_table(study.corridor, day, study.settings.units).frame
    described = []
    for kind, start, minutes, position, lanes, severity in events.itertuples(index=False):
        details = [f"{minutes:,.0f} min"]
        details += [f"at {unit} {position:.1f}"] if pd.notna(position) else []
        details += [f"{counted(round(lanes), 'lane')} blocked"] if lanes > 0 else []
        described.append(f"{severity} {kind.lower()} from {start} ({', '.join(details)})".strip())
    return f"Logged that day: {listed(described, _MOST_EVENTS)}." if described else ""


def _bands(study: SimulationStudy, day: int) -> Chart:
    targets, series = study.targets, study.targets.key_series[0]
    chart, target = band_chart(targets, day, series, study.settings.units), targets.days[day]
    title = f"{chart.title} on {target.date}" + ", in its bands" * target.has_bands
    return slim(chart, title, "" if target.has_bands else chart.note)


def _fidelity(study: SimulationStudy) -> list[Block]:
    """On the roadway in view."""
    fidelity, spread = study.fidelity, distribution_chart(study)
    roadway = Heading(capitalised(roadway_name(study.corridor.scope.roadway)), 2)
    return [
        roadway if len(study.corridors) > 1 else None,
        f"{findings.fidelity_finding(fidelity)} The row for this study's days is "
        f"“{tables.APPROACH_TITLES[fidelity.in_use.key]}”. {findings.no_benefit_text(study)}",
        benefit_table(study),
        tables.fidelity_table(study),
        replace(spread, y=replace(spread.y, title="Share at or below")),
    ]


def fidelity_section(study: SimulationStudy) -> list[Block]:
    return [
        Heading("How well the days stand for all days"),
        *(block for each in study.roadways() for block in _fidelity(each)),
        findings.held_out_finding(study.day_curve),
        curve_chart(study),
        findings.next_day_finding(study.day_curve, study.selection),
    ]
