"""The page that stands alone: whose study it is, the days to simulate, and every caution."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.calibration.bands import FEWEST_DAYS
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.project import Project
from scenarist.exports.study_report import simulated_notice
from scenarist.presentation.alternatives import findings as alternatives
from scenarist.presentation.alternatives.project import project_lines
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.calibration import findings as calibration
from scenarist.presentation.congestion.findings import bottleneck_finding, cause_finding
from scenarist.presentation.messages import sentences
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.scenarios import findings, tables
from scenarist.presentation.wording import capitalised, listed

_KEY = (
    "Each is a real day, never an average. Its weight is the share of all days that it stands for, "
    "and its rank is among its scenario's days, by FHWA's score."
)


def first_page(study: SimulationStudy) -> list[Block]:
    project, periods = study.settings.project, study.periods()
    head = {"Project": project.number, "Prepared by": project.author}
    lines = _cautions(study)
    cautions: list[Block] = [Heading("Cautions", 2), Bullets(lines) if lines else "There are none."]
    days = [_days(period, period is periods[-1]) for period in periods]
    return [
        "  |  ".join(f"{label} {value}" for label, value in head.items() if value),
        project.purpose and f"Purpose: {project.purpose}",
        simulated_notice(study.files.names),
        Heading("1. Result"),
        *project_lines(study),
        *(
            _results(study)
            if len(periods) == 1
            else (_in(period, " ".join(_results(period))) for period in periods)
        ),
        # Several periods' tables would push the cautions off the page.
        *([*days, *cautions] if len(periods) == 1 else [*cautions, *days]),
        Heading("In brief", 2),
        Bullets([_in(period, line) for period in periods for line in _in_brief(period)]),
    ]


def signatures(project: Project) -> Table:
    rows = [("Prepared by", project.author, "", "\n"), ("Reviewed by", "", "", "\n")]
    frame = pd.DataFrame(rows, columns=["Role", "Name", "Signature", "Date"])
    return Table("Sign-off", frame)


def _results(study: SimulationStudy) -> Iterator[str]:
    yield findings.days_finding(study.selection, study.fidelity)
    if study.calibration.fits:
        yield calibration.result(study)
    if study.outcomes.proposals:
        provisional = " That is provisional: see the cautions."
        yield alternatives.headline(study) + provisional * bool(alternatives.base_cautions(study))


def _days(study: SimulationStudy, last: bool) -> Table:
    selection = study.selection
    days = tables.chosen_days_table(study.corridor, selection, study.settings.units)
    days.frame["Scenario"] = [f"{s.number}. {s.name}" for s, _ in selection.representatives]
    # The other columns are of one roadway.
    frame = (
        days.frame.drop(columns="Score") if len(study.corridors) == 1 else days.frame.iloc[:, :3]
    )
    return replace(days, title=_in(study, days.title), frame=frame, note=_KEY * last)


def _in_brief(study: SimulationStudy) -> Iterator[str]:
    for each in study.roadways():
        yield _on(each, bottleneck_finding(each))
        if each.congestion.grid is not None:
            yield _on(each, cause_finding(each))
    if study.selection.rule == "balanced":  # chosen to make their error small, which flatters it
        yield findings.held_out_finding(study.day_curve)
    if not study.calibration.fits:
        yield "No simulation has been judged yet."


def _cautions(study: SimulationStudy) -> list[str]:
    """One that holds for every period is given once."""
    periods = study.periods()
    holders = defaultdict(list)
    for period in periods:
        for line in dict.fromkeys(_period_cautions(period)):
            holders[line].append(period)
    of_files = _worded([*study.data.notes, *(n for file in study.data.files for n in file.notes)])
    return list(dict.fromkeys(of_files)) + [
        line if len(own) == len(periods) else _in(period, line)
        for line, own in holders.items()
        for period in (own[:1] if len(own) == len(periods) else own)
    ]


def _period_cautions(study: SimulationStudy) -> Iterator[str]:
    selection = study.selection
    said = [_worded((*r.corridor.notes, *r.congestion.notes)) for r in study.roadways()]
    for each, lines in zip(study.roadways(), said, strict=True):
        yield from (line if all(line in own for own in said) else _on(each, line) for line in lines)
    yield from _worded((*study.comparison.notes, *selection.notes))
    for scenario in selection.scenarios:
        yield from (f"“{scenario.name}”: {line}" for line in _worded(scenario.notes))
    if selection.waiting_edits:
        yield "Some of the analyst's edits do not apply to these scenarios, and were not made."
    if thin := dict.fromkeys(day.scenario for day in study.targets.days if not day.has_bands):
        yield (
            f"Criteria I to IV cannot be judged for scenario{'s' * (len(thin) > 1)} "
            f"{listed(thin)}: a scenario needs {FEWEST_DAYS} days to have bands."
        )
    yield from calibration.cautions(study, "document")
    yield from alternatives.cautions(study)


def _worded(notes: Iterable[Note]) -> list[str]:
    return sentences((note for note in notes if note.severity == "caution"), "document")


def _in(period: SimulationStudy, line: str) -> str:
    return f"{period.corridor.scope.period}: {line}" if period.settings.other_periods else line


def _on(roadway: SimulationStudy, line: str) -> str:
    name = capitalised(roadway_name(roadway.corridor.scope.roadway))
    return f"{name}: {line}" if len(roadway.corridors) > 1 else line
