"""Put the memo together, with the result first."""

from collections.abc import Iterator
from dataclasses import replace

from scenarist.analysis.scenarios.assembly.shared_dates import USUAL_FLOOR
from scenarist.analysis.scenarios.calibration.bands import FEWEST_DAYS
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.clustering.report import comparison_section
from scenarist.exports.document import provenance, simulated_notice
from scenarist.exports.memo.basis import attribute_section, left_out_section, scope_section
from scenarist.exports.memo.conventions import convention_section
from scenarist.exports.memo.scenarios import fidelity_section, refinement_section, scenario_sections
from scenarist.presentation.blocks import Block, Bullets, Document, Heading
from scenarist.presentation.calibration.findings import headline
from scenarist.presentation.calibration.report import calibration_section
from scenarist.presentation.charts import Chart
from scenarist.presentation.readings.report import quality_section
from scenarist.presentation.scenarios import findings, tables
from scenarist.presentation.scenarios.charts.calendars import scenario_calendar
from scenarist.presentation.wording import capitalised, counted, listed

_USUAL_HEIGHT, _PAGE_HEIGHT = Chart("", ()).height, 285
_TALLEST_CALENDAR = 390  # so that it fits on the first page


def memo(study: SimulationStudy) -> Document:
    settings, dates = study.settings, study.corridor.dates
    blocks = [
        simulated_notice(study.files),
        *_summary(study),
        *scope_section(study),
        *left_out_section(study),
        *quality_section(study.data),
        *attribute_section(study),
        *comparison_section(study.comparison, settings.choice, study.robustness),
        *refinement_section(study),
        *scenario_sections(study),
        *fidelity_section(study),
        Heading("Calibration"),
        *calibration_section(study, 2),
        *convention_section(study),
        *provenance(settings, study.files, study.simulated, study.links),
    ]
    road = capitalised(findings.corridor_text(study.corridor, settings.units))
    subtitle = f"{road}; {dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}"
    return Document("Representative days for simulation", subtitle, list(_set(blocks)))


def _summary(study: SimulationStudy) -> list[Block]:
    selection, fidelity = study.selection, study.fidelity
    days = tables.chosen_days_table(study.corridor, selection, study.settings.units)
    days.frame["Scenario"] = [f"{s.number}. {s.name}" for s, _ in selection.representatives]
    edits = f", then {counted(len(selection.edits), 'edit')}" if selection.edits else ""
    rule = {"fhwa": "by FHWA's rule", "balanced": "together, as balanced days"}
    by_hand = ", and some by hand" if fidelity.in_use.key == "chosen" else ""
    points = [
        findings.scenarios_finding(study),
        f"They come from {findings.clusters_text(selection)}{edits}. The "
        f"days were chosen {rule[selection.rule]}{by_hand}. Each is a real day, never an average.",
        findings.fidelity_finding(fidelity),
        # Balanced days are chosen to make that error small, so it flatters them.
        findings.held_out_finding(study.day_curve) if selection.rule == "balanced" else "",
        headline(study)
        if study.calibration.fits
        else "No simulation has been judged yet; the calibration section sets its targets.",
    ]
    if (count := len(selection.used_days)) < USUAL_FLOOR:
        points.append(
            f"Caution: the study has {counted(count, 'day')}, under the usual floor of "
            f"{USUAL_FLOOR}, so rarer conditions may be missing."
        )
    if thin := dict.fromkeys(day.scenario for day in study.targets.days if not day.has_bands):
        points.append(
            f"Caution: criteria I to IV cannot be judged for scenario{'s' * (len(thin) > 1)} "
            f"{listed(thin)}, for want of {FEWEST_DAYS} days to draw bands from."
        )
    calendar = scenario_calendar(selection)
    note = (
        "Weight is the share of all days that a day stands for. The other figures are that day's "
        "own, over the period."
    )
    return [
        Heading("Result"),
        f"{findings.days_finding(selection, fidelity)} That is the average miss in the mean, the "
        "median and the 80th and 95th percentiles.",
        replace(days, frame=days.frame.drop(columns="Score"), note=note),
        Bullets(list(filter(None, points))),
        replace(calendar, height=min(calendar.height, _TALLEST_CALENDAR)),
    ]


def _set(blocks: list[Block]) -> Iterator[Block]:
    """Number the sections, and draw charts lower than on screen."""
    section = 0
    for block in blocks:
        if isinstance(block, Heading) and block.level == 1:
            section += 1
            yield replace(block, text=f"{section}. {block.text}")
        elif isinstance(block, Chart) and block.height == _USUAL_HEIGHT:
            yield replace(block, height=_PAGE_HEIGHT)
        else:
            yield block
