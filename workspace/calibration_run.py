"""Calibrate against a folder that `scenarist select` wrote, without that study's inputs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.saved import SAVED_NAME
from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy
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
        if not (folder / SAVED_NAME).is_file():
            if periods := sorted(
                str(path.parent) for path in folder.glob(f"????-????/{SAVED_NAME}")
            ):
                raise InputError("calibration.several_periods", folder=str(folder), periods=periods)
            raise InputError("calibration.no_targets", folder=str(folder), name=SAVED_NAME)
        paths = {**start.paths, FILES: [folder / SAVED_NAME], LINKS: links}
        super().__init__(CALIBRATION, start.settings, paths, scratch, progress)
        self.study.require_readable()
        if not self.inputs[SIMULATED].files and not self.inputs[ALTERNATIVES].files:
            template = str(folder / "calibration_template.csv")
            raise InputError("calibration.no_output", template=template)
        self.inputs[SIMULATED] = _named_by_folder(self.inputs[SIMULATED])
        self.inputs[ALTERNATIVES] = _named_by_folder(self.inputs[ALTERNATIVES], keep=1)
        self._require_something_judged()
        self.folder, self.usual_folder = folder, folder / "calibration"
        # Its settings.toml repeats `select` too, so it names that study's files.
        self.paths = {**start.paths, **({LINKS: links} if links else {})}

    def _require_something_judged(self) -> None:
        """A study carries on past what it cannot use, but here that is all that was asked for."""
        cautions = self.study.calibration.cautions
        if mistaken := [note for note in cautions if note.code.startswith("calibration.")]:
            raise InputError(mistaken[0])
        if not self.study.simulation.runs:
            stale = [note for note in cautions if note.code == "simulated.not_judged"]
            scenario = self.study.settings.calibration.scenario
            wanted = f"scenario {scenario}" if scenario else "a representative day"
            raise InputError(stale[0]) if stale else InputError("simulated.no_day", wanted=wanted)

    def settings_name(self, out: Path) -> str:
        beside_the_study = out.resolve() == self.folder.resolve()
        return f"calibration_{SETTINGS_NAME}" if beside_the_study else SETTINGS_NAME


def _named_by_folder(files: InputFiles, keep: int = 0) -> InputFiles:
    """Runs are often told apart by their folders alone, so names start where the paths part."""
    folders = [file.path.parent.parts for file in files.files]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    shared = max(0, shared - keep)  # an alternative may be named by its one folder
    named = (replace(file, name="/".join(file.path.parts[shared:])) for file in files.files)
    return replace(files, files=tuple(named))
