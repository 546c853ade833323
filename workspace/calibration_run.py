"""Calibrate against a folder that `scenarist select` wrote, without that study's inputs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.questions import EVERY_FILE
from scenarist.analysis.scenarios.calibration.saved import SAVED_NAME, saved_in
from scenarist.analysis.scenarios.calibration.simulated.file_names import in_name
from scenarist.analysis.scenarios.calibration.simulated.parts import OWN_ANSWERS
from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.settings import ReadingSettings, StudySettings
from scenarist.analysis.stages import FILES
from scenarist.workspace.kinds.deliverables import CALIBRATION
from scenarist.workspace.local_run import SETTINGS_NAME, LocalRun
from scenarist.workspace.settings_file import SettingsFile

SIMULATED, ALTERNATIVES, LINKS = "simulated", "alternative_runs", "links"


class CalibrationRun(LocalRun[SavedTargetsStudy]):
    def __init__(
        self,
        folder: Path,
        start: SettingsFile,
        links: Sequence[Path],
        scratch: Path,
        progress: Progress,
    ) -> None:
        """`links` replace the saved ones. `start` names the simulation output."""
        if not (saved := saved_in(folder)):
            raise InputError("calibration.no_targets", folder=str(folder), name=SAVED_NAME)
        paths = {**start.paths, FILES: saved, LINKS: links}
        super().__init__(CALIBRATION, of_periods(start.settings, saved), paths, scratch, progress)
        self.study.require_readable()
        if not self.inputs[SIMULATED].files and not self.inputs[ALTERNATIVES].files:
            template = str(saved[0].with_name("calibration_template.csv"))
            raise InputError("calibration.no_output", template=template)
        self.inputs[SIMULATED] = _named_by_folder(self.inputs[SIMULATED])
        self.inputs[ALTERNATIVES] = _named_by_folder(self.inputs[ALTERNATIVES], keep=1)
        self._require_something_judged()
        self.folder, self.usual_folder = folder, folder / "calibration"
        # Its settings.toml repeats `select` too, so it names that study's files.
        self.paths = {**start.paths, **({LINKS: links} if links else {})}

    def _require_something_judged(self) -> None:
        """A study carries on past what it cannot use, but here that is all that was asked for."""
        periods = self.study.periods()
        covered = [period for period in periods if period.simulation.runs]
        cautions = [note for period in covered or periods for note in period.calibration.cautions]
        # A setting that suits one period is only a caution in the others.
        for note in cautions:
            if note.code.startswith("calibration.") and all(
                note.code in (own.code for own in period.calibration.cautions)
                for period in covered or periods
            ):
                raise InputError(note)
        if not covered:
            stale = [note for note in cautions if note.code == "simulated.not_judged"]
            scenario = self.study.settings.calibration.scenario
            wanted = f"scenario {scenario}" if scenario else "a representative day"
            raise InputError(stale[0]) if stale else InputError("simulated.no_day", wanted=wanted)

    def reading(self) -> tuple[ReadingSettings, Sequence[FileReport]]:
        stages = (s for own in self.study.periods() for s in (own.simulation, own.link_table))
        reports = [report for stage in stages for report in stage.files]
        reading = self.study.settings.calibration.reading
        if EVERY_FILE in reading.files:  # Flags give these, whether or not a file is asked.
            reading = reading.changed(
                {("files", EVERY_FILE, "answers", k): None for k in OWN_ANSWERS}
            )
        return reading, reports

    def require_alternative(self, name: str) -> None:
        names = {run.alternative for own in self.study.periods() for run in own.simulation.runs}
        if name.casefold() not in map(str.casefold, names):
            raise InputError("alternatives.unknown", name=name, names=sorted(names))

    def settings_name(self, out: Path) -> str:
        beside_the_study = out.resolve() == self.folder.resolve()
        return f"calibration_{SETTINGS_NAME}" if beside_the_study else SETTINGS_NAME


def of_periods(settings: StudySettings, saved: Sequence[Path]) -> StudySettings:
    """The folders say which periods there are, whatever settings came with them."""
    first, *others = (re.sub(r"(\d\d)(\d\d)", r"\1:\2", path.parent.name) for path in saved)
    assert isinstance(settings, ScenarioSettings)
    if not others or {settings.scope.period, *settings.other_periods} == {first, *others}:
        return settings
    return settings.changed({"scope.period": first, "other_periods": {p: {} for p in others}})


def _named_by_folder(files: InputFiles, keep: int = 0) -> InputFiles:
    """Runs are often told apart by their folders alone, so names start where the paths part."""
    folders = [file.path.parent.parts for file in files.files]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    shared = max(0, shared - keep)  # an alternative may be named by its one folder
    if folders:  # and a period by any
        above = range(max(0, shared - 2), shared)
        shared = next((at for at in above if in_name(folders[0][at], "period")), shared)
    named = (replace(file, name="/".join(file.path.parts[shared:])) for file in files.files)
    return replace(files, files=tuple(named))
