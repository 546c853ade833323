from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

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
    from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy


def calibrate(
    folder: Annotated[
        Location | Result[Any], Flag("The folder that `scenarist select` wrote.", metavar="DIR")
    ],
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
) -> "Result[SavedTargetsStudy]":
    """Judge simulation output against the representative days, by FHWA's criteria and GEH."""
    from scenarist.exports.calibration.targets import bands_files
    from scenarist.exports.files import write_files
    from scenarist.verbs.running import Scratch, finished, given
    from scenarist.workspace.calibration_run import LINKS, SIMULATED, CalibrationRun
    from scenarist.workspace.kinds.deliverables import CALIBRATION as KIND
    from scenarist.workspace.local_run import SETTINGS_NAME
    from scenarist.workspace.settings_file import SettingsFile, read_settings

    changes: Changes = {
        "calibration.scenario": scenario,
        "calibration.base": base,
        "calibration.bottleneck": bottleneck,
        "calibration.tolerance_pct": tolerance,
        ("calibration", "reading", "files", "*", "answers", "alternative"): alternative,
        **shared_changes(options, ("calibration", "reading")),
    }
    scratch, start = Scratch(), SettingsFile(KIND, KIND.settings(), {})
    saved = scratch.folder if isinstance(folder, Result) else Path(folder)
    if isinstance(folder, Result):
        write_files(bands_files(folder.study), saved)
        start = replace(start, settings=folder.study.settings)
    # The links that `select` was given are saved with the targets, wherever their file went.
    tables = scratch.paths(links, LINKS)
    if path := options.get("settings"):
        start = read_settings(Path(path), KIND)
        tables = tables or [table for table in start.paths[LINKS] if table.exists()]
    elif (saved / SETTINGS_NAME).is_file():
        start = read_settings(saved / SETTINGS_NAME, KIND)
    output = scratch.paths(simulated, SIMULATED) or start.paths.get(SIMULATED, [])
    start = SettingsFile(
        KIND, start.settings.changed(given(changes)), {**start.paths, SIMULATED: output}
    )
    run = CalibrationRun(saved, start, tables, scratch.folder, options.get("progress", silent))
    if isinstance(folder, Result):
        run.usual_folder = Path("results", "calibration")
    return finished(run, scratch, options, documents=documents)
