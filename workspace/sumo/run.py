"""`scenarist simulate`: model the days in a folder that `select` wrote, without its inputs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.saved import SAVED_NAME
from scenarist.analysis.scenarios.modelling.schemes import check_schemes
from scenarist.analysis.scenarios.modelling.survey import SURVEYS_NAME
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import FILES
from scenarist.presentation.modelling.report import fit_lines
from scenarist.workspace.kinds.deliverables import CALIBRATION
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.kinds.simulators import MODELS
from scenarist.workspace.local_run import LocalRun
from scenarist.workspace.settings_file import SETTINGS_NAME
from scenarist.workspace.sumo.study import SavedSumoStudy

_JUDGING: Kind[Any] = CALIBRATION
KIND: Kind[SavedSumoStudy] = replace(
    _JUDGING,
    study=SavedSumoStudy,
    outputs=(MODELS, *_JUDGING.outputs),
    summary=lambda study: [*fit_lines(study), *_JUDGING.summary(study)],
    writer="simulate",
)


class SumoRun(LocalRun[SavedSumoStudy]):
    def __init__(
        self, folder: Path, settings: StudySettings, scratch: Path, progress: Progress
    ) -> None:
        for name in (SAVED_NAME, SURVEYS_NAME):
            if not (folder / name).is_file():
                raise InputError("modelling.no_surveys", folder=str(folder), name=name)
        paths = {FILES: [folder / SAVED_NAME, folder / SURVEYS_NAME]}
        super().__init__(KIND, settings, paths, scratch, progress)
        check_schemes(self.study.surveys.required(), self.study.settings.schemes.values())
        self.folder, self.usual_folder, self.paths = folder, folder / "simulation", {}

    def settings_name(self, out: Path) -> str:
        return "simulation_" * (out.resolve() == self.folder.resolve()) + SETTINGS_NAME
