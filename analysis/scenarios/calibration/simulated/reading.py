"""The stage that reads every file of simulation output into runs."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles, Question
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.members import Member, unpack
from scenarist.analysis.scenarios.calibration.links import LinkTable
from scenarist.analysis.scenarios.calibration.runs import Simulation
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.simulated import sumo
from scenarist.analysis.scenarios.calibration.simulated.attempts import RunSorter
from scenarist.analysis.scenarios.calibration.simulated.batches import (
    OutputReader,
    of_another_period,
)
from scenarist.analysis.scenarios.calibration.simulated.days import OUT_OF_DATE
from scenarist.analysis.scenarios.calibration.simulated.parts import require_room
from scenarist.analysis.scenarios.calibration.simulated.places import Gazetteer
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import MEASURES
from scenarist.analysis.units import UnitSystem

# What an exported day's folder holds beside a run's output. It is observed, and never judged.
EXPORTED_TABLES = {
    "readings.csv", "incidents.csv", "weather.csv", "volumes.csv", "real_data_set.csv",
    "dfrouter_flows.csv", "demand.csv",
}  # fmt: skip
_EXPORTED = re.compile(
    "|".join(map(re.escape, [*EXPORTED_TABLES, "README.txt", "counts.xml"]))
    + r"|day\.sumocfg|dfrouter_detectors\.xml|.*\.(add|rou|nod|edg|typ|net)\.xml|.*\.inpx"
    + r"|road\.netccfg|summary\.log"
)
_REPEATS = ("attempt", "seed")


def read_simulation(
    simulated: InputFiles,
    alternatives: InputFiles,
    targets: Targets,
    link_table: LinkTable,
    asked: CalibrationSettings,
    system: UnitSystem,
    other_periods: Collection[str],
    progress: Progress,
) -> Simulation:
    only = targets.days_called(asked.scenario or "") or None
    periods = tuple(sorted({targets.scope.period, *other_periods})) if other_periods else ()
    context = Context(targets, Gazetteer(targets, link_table.links), only, system, periods)
    reader = OutputReader(context, asked.reading)
    reader.read(_without_exports(unpack(simulated)), progress)
    drop_of = {file.name: file.drop for file in simulated.files}
    drops = {report.name: drop_of[report.source] for report in reader.reports}
    judged, reader.context = set(drops), replace(context, proposed=True)
    # Answers go by a file's name, so one that the base has too must be told from it.
    members = _without_exports(unpack(alternatives))
    reader.read(
        [replace(m, name="alternatives/" * (m.name in judged) + m.name) for m in members], progress
    )
    drop_of = {file.name: file.drop for file in alternatives.files}
    drops |= {r.name: drop_of[r.source] for r in reader.reports if r.name not in judged}
    reports = {report.name: _passed_over(report) for report in reader.reports}
    if reports and all(not report.used for report in reports.values()):
        first = next(iter(reports.values()))
        why = [why for why in first.notes if why.code == "simulated.other_results"]
        problem = InputError("simulated.no_output", names=list(reports), why=why).note
        reports[first.name] = replace(first, problem=problem)

    edges = {name for name, report in reports.items() if report.format == sumo.EDGES}
    sorter, runs = RunSorter(targets, drops, edges), []
    try:
        require_room(len(reader.parts), next(reversed(reports), ""), context)
        runs = sorter.runs(reader.parts, set(reports) - judged)
        elsewhere = [report.name for report in reader.reports if of_another_period(report)]
        runs = sorter.with_totals(runs, reader.totals, elsewhere)
    except InputError as error:
        name = error.note.file or ""
        reports[name] = replace(reports[name], problem=error.note)
        sorter.repeats[name] = ""
    for name, answer in sorter.repeats.items():
        question = Question("repeat", note("simulated.repeat"), _REPEATS, answer or None)
        reports[name] = replace(reports[name], questions=(*reports[name].questions, question))
    notes: list[Note] = list(dict.fromkeys(sorter.notes))
    times, speeds = (MEASURES.index(measure) for measure in ("travel_time", "speed"))
    if any((part.given[speeds] & ~part.given[times]).any() for part in reader.parts):
        notes.append(note("simulated.derived_times"))
    return Simulation(tuple(runs), tuple(reports.values()), tuple(notes))


def _without_exports(members: list[Member]) -> list[Member]:
    names = [PurePosixPath(member.name).name for member in members]
    if "day.sumocfg" not in names:
        return members
    output = [m for m, name in zip(members, names, strict=True) if not _EXPORTED.fullmatch(name)]
    # With nothing else there, one stays to be refused.
    return output or [members[names.index("day.sumocfg")]]


def _passed_over(report: FileReport) -> FileReport:
    """Output that the study has moved on from must not hold up its memo."""
    if of_another_period(report):
        return replace(report, problem=None, notes=(note("simulated.for_another_period"),))
    if not report.problem or report.problem.code not in OUT_OF_DATE:
        return report
    why = caution("simulated.not_judged", report.name, cause=report.problem)
    return replace(report, problem=None, notes=(*report.notes, why))
