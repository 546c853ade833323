from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from scenarist.verbs.keywords import (
    Changes,
    Documents,
    Flag,
    Location,
    Options,
    Pairs,
    Several,
    Sources,
    Text,
    items,
    pairs,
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
        Sources, Flag("Tables, or Vissim or SUMO output: files, folders, .zip or .gz.")
    ] = None,
    *,
    scenario: Annotated[
        Text, Flag("The scenario that was simulated: its number, name or date.")
    ] = None,
    alternative: Annotated[
        Text, Flag("The alternative, where the files do not say. Default: base.")
    ] = None,
    alternatives: Annotated[
        Sources, Flag("Output of alternatives, each named after its file or folder.")
    ] = None,
    year: Annotated[Text, Flag("base or design, where the files do not say.")] = None,
    seeds: Annotated[bool, Flag("Files that repeat a day are seeds, and not attempts.")] = False,
    judged_seed: Annotated[
        Text, Flag("The seed that gives the verdict. Default: the middle one.")
    ] = None,
    deciding: Annotated[
        Several, Flag("More series that must pass, such as speed:S03,volume:S07.")
    ] = None,
    geh: Annotated[bool, Flag("Make GEH decide too.")] = False,
    base: Annotated[Text, Flag("The alternative that is today's road.")] = None,
    links: Annotated[Sources, Flag("Stations and links. Default: those given to select.")] = None,
    bottleneck: Annotated[Text, Flag("A station. Default: as in select.")] = None,
    tolerance: Annotated[float | None, Flag("For the runs needed, in percent. Default: 5.")] = None,
    value_of_time: Annotated[float | None, Flag("Of a person's hour. Default: 20.")] = None,
    occupancy: Annotated[float | None, Flag("Persons in a vehicle. Default: 1.25.")] = None,
    days_a_year: Annotated[float | None, Flag("Default: 250 for a study of weekdays.")] = None,
    cost: Annotated[
        Pairs, Flag("An alternative's cost.", metavar="NAME=COST", repeatable=True)
    ] = None,
    life: Annotated[int | None, Flag("In years. Default: 20.")] = None,
    discount: Annotated[float | None, Flag("The discount rate, in percent. Default: 7.")] = None,
    documents: Documents = False,
    **options: Unpack[Options],
) -> "Result[SavedTargetsStudy]":
    """Judge simulation output by FHWA's criteria and its queues, and compare alternatives."""
    from scenarist.exports.files import write_files
    from scenarist.verbs.running import Scratch, finished, given, progress_of
    from scenarist.workspace.calibration_run import ALTERNATIVES, LINKS, SIMULATED, CalibrationRun
    from scenarist.workspace.kinds.deliverables import CALIBRATION as KIND
    from scenarist.workspace.local_run import SETTINGS_NAME
    from scenarist.workspace.out_folder import latest
    from scenarist.workspace.settings_file import SettingsFile, read_settings

    costs = pairs(cost, "--cost", "NAME=COST", last_sign=True)
    answers = "calibration", "reading", "files", "*", "answers"
    changes: Changes = {
        "calibration.scenario": scenario,
        "calibration.base": base,
        "calibration.bottleneck": bottleneck,
        "calibration.tolerance_pct": tolerance,
        "calibration.judged_seed": judged_seed,
        "calibration.deciding": items(deciding),
        "calibration.geh_decides": geh or None,
        (*answers, "alternative"): alternative,
        (*answers, "year"): year,
        (*answers, "repeat"): "seed" if seeds else None,
        "alternatives.value_of_time": value_of_time,
        "alternatives.occupancy": occupancy,
        "alternatives.days_a_year": days_a_year,
        "alternatives.life_years": life,
        "alternatives.discount_pct": discount,
        **{("alternatives", "costs", name): value for name, value in costs.items()},
        **shared_changes(options, ("calibration", "reading")),
    }
    scratch, start = Scratch(), SettingsFile(KIND, KIND.settings(), {})
    saved = scratch.folder if isinstance(folder, Result) else Path(folder)
    if isinstance(folder, Result):
        from scenarist.workspace.kinds.scenarios import KIND as SELECT

        write_files(SELECT.output("bands").files(folder.study), saved)
        start = replace(start, settings=folder.study.settings)
    # The links that `select` was given are saved with the targets, wherever their file went.
    tables = scratch.paths(links, LINKS)
    if path := options.get("settings"):
        start = read_settings(Path(path), KIND)
        tables = tables or [table for table in start.paths[LINKS] if table.exists()]
    elif (saved / SETTINGS_NAME).is_file():
        start = read_settings(latest(saved / SETTINGS_NAME), KIND)
    output = {SIMULATED: scratch.paths(simulated, SIMULATED)}
    output[ALTERNATIVES] = scratch.paths(alternatives, ALTERNATIVES)
    paths = {**start.paths, **(output if any(output.values()) else {})}
    start = SettingsFile(KIND, start.settings.changed(given(changes)), paths)
    run = CalibrationRun(saved, start, tables, scratch.folder, progress_of(options))
    for name in costs:
        run.require_alternative(name)
    if isinstance(folder, Result):
        run.usual_folder = Path("results", "calibration")
    return finished(run, scratch, options, documents=documents)
