from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.analysis.progress import silent
from scenarist.verbs.keywords import (
    Changes,
    Documents,
    Flag,
    Location,
    Options,
    Sources,
    Text,
    shared_changes,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.scenarios.calibration.study import SimulationStudy


def calibrate(
    folder: Annotated[Location, Flag("The folder that `scenarist select` wrote.", metavar="DIR")],
    simulated: Annotated[
        Sources, Flag("Tables or SUMO output: files, folders, .zip or .gz.")
    ] = None,
    *,
    scenario: Annotated[
        Text, Flag("The scenario that was simulated: its number, name or date.")
    ] = None,
    alternative: Annotated[
        Text, Flag("The alternative, where the files do not say. Default: base.")
    ] = None,
    base: Annotated[Text, Flag("The alternative that is today's road.")] = None,
    links: Annotated[Sources, Flag("Stations and links. Default: those given to select.")] = None,
    bottleneck: Annotated[Text, Flag("A station. Default: as in select.")] = None,
    tolerance: Annotated[float | None, Flag("For the runs needed, in percent. Default: 5.")] = None,
    documents: Documents = False,
    **options: Unpack[Options],
) -> "Result[SimulationStudy]":
    """Judge simulation output against the representative days, by FHWA's criteria and GEH."""
    from scenarist.verbs.running import Scratch, finished, given
    from scenarist.workspace.calibration_run import CalibrationRun

    changes: Changes = {
        "calibration.scenario": scenario,
        "calibration.base": base,
        "calibration.bottleneck": bottleneck,
        "calibration.tolerance_pct": tolerance,
        ("calibration", "reading", "files", "*", "answers", "alternative"): alternative,
        **shared_changes(options, ("calibration", "reading")),
    }
    scratch, settings = Scratch(), options.get("settings")
    run = CalibrationRun(
        Path(folder),
        scratch.paths(simulated, "simulated"),
        scratch.paths(links, "links"),
        Path(settings) if settings else None,
        given(changes),
        scratch.folder,
        options.get("progress", silent),
    )
    return finished(run, scratch, options, documents=documents)
