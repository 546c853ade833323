"""The stage that reads every file of simulation output into runs."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress, portion
from scenarist.analysis.readers.members import Member, unpack
from scenarist.analysis.readers.tables import SKIP, read_member
from scenarist.analysis.scenarios.assembly.grid import SLOWEST_MPH
from scenarist.analysis.scenarios.calibration.links import LinkTable
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.simulated import sumo
from scenarist.analysis.scenarios.calibration.simulated.intervals import RUN
from scenarist.analysis.scenarios.calibration.simulated.places import Gazetteer
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.calibration.simulated.runs import find_fault, number_seeds
from scenarist.analysis.scenarios.calibration.simulated.table import read_table
from scenarist.analysis.scenarios.calibration.targets import CORRIDOR, Targets
from scenarist.analysis.scenarios.corridor import MEASURES
from scenarist.analysis.units import UnitSystem

# What an exported day's folder holds beside a run's output. It is observed, and never judged.
EXPORTED_TABLES = {
    "readings.csv", "incidents.csv", "weather.csv", "volumes.csv", "real_data_set.csv",
    "dfrouter_flows.csv",
}  # fmt: skip
_EXPORTED = re.compile(
    "|".join(map(re.escape, [*EXPORTED_TABLES, "README.txt", "counts.xml"]))
    + r"|day\.sumocfg|dfrouter_detectors\.xml|.*\.(add|rou|nod|edg|net)\.xml|.*\.inpx"
)


@dataclass(frozen=True)
class Simulation:
    runs: pd.DataFrame  # day, alternative, seed
    values: np.ndarray  # run x series x interval, in held units; NaN where it is lacking
    given: np.ndarray  # run x series: whether the run says anything of the series
    files: tuple[FileReport, ...]
    notes: tuple[Note, ...] = ()


def read_simulation(
    files: InputFiles,
    targets: Targets,
    link_table: LinkTable,
    asked: CalibrationSettings,
    system: UnitSystem,
    progress: Progress,
) -> Simulation:
    members = _without_exports(unpack(files))
    only = targets.require_days_called(asked.scenario) if asked.scenario and members else None
    context = Context(targets, Gazetteer(targets, link_table.links), only)
    read = partial(read_table, context=context, system=system)
    outcomes = []
    for number, member in enumerate(members):
        share = portion(progress, number / len(members), (number + 1) / len(members))
        share(0, f"Reading {member.name}")
        if sumo.is_xml(member):
            outcomes.append(sumo.read_sumo(member, context, asked.reading))
        else:
            outcomes += read_member(member, read, asked.reading, share)
    reports = [report for _, report in outcomes]
    if reports and all(report.content == SKIP for report in reports):
        problem = InputError("simulated.no_output", names=[report.name for report in reports]).note
        reports[0] = replace(reports[0], problem=problem)
    read_cells = [
        cells.assign(file=at, edges=report.format == sumo.EDGES, loops=report.format == sumo.LOOPS)
        for at, (cells, report) in enumerate(outcomes)
        if cells is not None and len(cells)
    ]
    if read_cells:
        cells = number_seeds(pd.concat(read_cells, ignore_index=True))
        if (fault := find_fault(cells, reports, targets)) is None:
            return _gather(cells, targets, tuple(reports))
        reports[fault[0]] = fault[1]
    elif reports and not any(report.problem for report in reports):
        problem = InputError("simulated.no_day", reports[0].name, scenario=asked.scenario).note
        reports[0] = replace(reports[0], problem=problem)
    nothing = np.empty((0, len(targets.series), len(targets.scope.starts)))
    runs = pd.DataFrame(columns=RUN)
    return Simulation(runs, nothing, np.zeros(nothing.shape[:2], bool), tuple(reports))


def _without_exports(members: list[Member]) -> list[Member]:
    names = [PurePosixPath(member.name).name for member in members]
    if "day.sumocfg" not in names:
        return members
    output = [m for m, name in zip(members, names, strict=True) if not _EXPORTED.fullmatch(name)]
    # With nothing else there, one stays to be refused.
    return output or [members[names.index("day.sumocfg")]]


def _gather(cells: pd.DataFrame, targets: Targets, reports: tuple[FileReport, ...]) -> Simulation:
    run = cells.groupby(RUN, sort=False).ngroup().to_numpy()
    runs = cells[RUN].drop_duplicates(ignore_index=True)
    # The corridor is the last place.
    shape = len(runs), len(MEASURES), len(targets.places) + 1
    values, given = np.full((*shape, len(targets.scope.starts)), np.nan), np.zeros(shape, bool)
    where = run, pd.Index(MEASURES).get_indexer(cells["measure"]), cells["place"].to_numpy()
    values[(*where, cells["slot"].to_numpy())], given[where] = cells["value"], True
    notes = _derive_travel_times(values, given, targets)
    measures = [MEASURES.index(series.measure) for series in targets.series]
    places = [series.place for series in targets.series]
    return Simulation(runs, values[:, measures, places], given[:, measures, places], reports, notes)


def _derive_travel_times(
    values: np.ndarray, given: np.ndarray, targets: Targets
) -> tuple[Note, ...]:
    """Fill in the times that a run does not give, in the way that the observed ones were."""
    times, speeds = (values[:, MEASURES.index(m)] for m in ("travel_time", "speed"))
    timed, sped = (given[:, MEASURES.index(m)] for m in ("travel_time", "speed"))
    parts = [at for at, place in enumerate(targets.places) if place.timed]
    notes = []
    for at in parts:
        # A lone place's time is no series of its own, and matters only for the corridor's.
        derive = sped[:, at] & ~timed[:, at] & (~timed[:, CORRIDOR] | (len(parts) > 1))
        if (length := targets.places[at].length_mi) and derive.any():
            times[derive, at] = 60 * length / np.maximum(speeds[derive, at], SLOWEST_MPH)
            timed[derive, at] = True
            notes = [note("simulated.derived_times")]
    if parts:
        derive = timed[:, parts].all(axis=1) & ~timed[:, CORRIDOR]
        times[derive, CORRIDOR] = times[derive][:, parts].sum(axis=1)
        timed[derive, CORRIDOR] = True
    return tuple(notes)
