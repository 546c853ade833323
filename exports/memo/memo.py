"""Put the memo together, with the result first."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scenarist.analysis.clustering.results import Comparison, Robustness
from scenarist.analysis.clustering.settings import METHOD_NAMES
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios import findings, tables
from scenarist.analysis.scenarios.assembly.assemble import USUAL_FLOOR
from scenarist.analysis.scenarios.calibration.bands import FEWEST_DAYS
from scenarist.analysis.scenarios.calibration.findings import headline
from scenarist.analysis.scenarios.calibration.results import Calibration
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.charts.calendars import scenario_calendar
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_curve import DayCurve
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selection import RULE_TITLES, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.exports.calibration.report import calibration_section
from scenarist.exports.clustering.report import comparison_section
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.exports.memo.basis import attribute_section, left_out_section, scope_section
from scenarist.exports.memo.conventions import convention_section
from scenarist.exports.memo.scenarios import fidelity_section, refinement_section, scenario_sections
from scenarist.exports.memo.subject import Subject
from scenarist.exports.readings.report import quality_section
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.charts import Chart
from scenarist.presentation.wording import counted, listed

_USUAL_HEIGHT, _PAGE_HEIGHT = Chart("", ()).height, 285
_ADVICE = re.compile(r"(?<=\.) (Choose|State|Try) [^.]*\.$")
_TALLEST_CALENDAR = 390  # so that it fits on the first page


def write_memo(
    files: InputFiles,
    simulated: InputFiles,
    links: InputFiles,
    data: CorridorData,
    study: Corridor,
    observations: Observations,
    comparison: Comparison,
    robustness: Robustness,
    selection: Selection,
    fidelity: Fidelity,
    curve: DayCurve,
    targets: Targets,
    calibration: Calibration,
    *,
    settings: ScenarioSettings,
    folder: Path,
) -> None:
    subject = Subject(
        study, observations, comparison, selection, fidelity, curve, targets, calibration, settings
    )
    blocks = [
        simulated_notice(files),
        *_summary(subject),
        *map(_without_advice, scope_section(subject)),
        *left_out_section(subject),
        *map(_without_advice, quality_section(data)),
        *attribute_section(subject),
        *map(_without_advice, comparison_section(comparison, settings.choice, robustness)),
        *refinement_section(subject),
        *scenario_sections(subject),
        *fidelity_section(subject),
        Heading("Calibration"),
        *calibration_section(targets, calibration, settings, 2),
        *convention_section(subject),
        *provenance(settings, files, simulated, links),
    ]
    span = f"{study.dates[0]:%Y-%m-%d} to {study.dates[-1]:%Y-%m-%d}"
    corridor = findings.corridor_text(study, settings.units)
    subtitle = f"{corridor[0].upper()}{corridor[1:]}; {span}"
    write_document(
        folder / "memo.docx", "Representative days for simulation", subtitle, _set(blocks)
    )


def _summary(subject: Subject) -> list[Block]:
    study, selection, fidelity = subject.study, subject.selection, subject.fidelity
    days, formats = tables.chosen_days_table(study, selection, subject.units)
    days["Scenario"] = [f"{s.number}. {s.name}" for s, _ in selection.representatives]
    edits = f", then {counted(len(selection.edits), 'edit')}" if selection.edits else ""
    rule = {"fhwa": "by FHWA's rule", "balanced": f"together, as {RULE_TITLES['balanced'].lower()}"}
    by_hand = ", and some by hand" if fidelity.in_use.key == "chosen" else ""
    points = [
        findings.scenarios_finding(subject.observations, selection),
        f"They come from {METHOD_NAMES[selection.method]} with {selection.k} clusters{edits}. The "
        f"days were chosen {rule[selection.rule]}{by_hand}. Each is a real day, never an average.",
        findings.fidelity_finding(fidelity),
        # Balanced days are chosen to make that error small, so it flatters them.
        findings.held_out_finding(subject.curve) if selection.rule == "balanced" else "",
        headline(subject.targets, subject.calibration)
        if subject.calibration.fits
        else "No simulation has been judged yet; the calibration section sets its targets.",
    ]
    if (count := len(selection.used_days)) < USUAL_FLOOR:
        points.append(
            f"Caution: the study has {counted(count, 'day')}, under the usual floor of "
            f"{USUAL_FLOOR}, so rarer conditions may be missing."
        )
    if thin := dict.fromkeys(day.scenario for day in subject.targets.days if not day.has_bands):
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
        Table("Days to simulate", days.drop(columns="Score"), formats, note),
        Bullets(list(filter(None, points))),
        replace(calendar, height=min(calendar.height, _TALLEST_CALENDAR)),
    ]


def _without_advice(block: Block) -> Block:
    """On screen a note may end by telling the analyst what to try. A reviewer cannot act on it."""
    if isinstance(block, Bullets):
        return Bullets([_ADVICE.sub("", item) for item in block.items])
    return _ADVICE.sub("", block) if isinstance(block, str) else block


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
