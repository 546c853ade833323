"""`scenarist simulate`: model the days in a folder that `select` wrote, without its inputs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.saved import SAVED_NAME, saved_in
from scenarist.analysis.scenarios.modelling.schemes import check_schemes, placed_in_all
from scenarist.analysis.scenarios.modelling.survey import SURVEYS_NAME
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import FILES
from scenarist.presentation.modelling.report import fit_lines
from scenarist.workspace.calibration_run import of_periods
from scenarist.workspace.kinds.deliverables import CALIBRATION
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.kinds.periods import over_periods
from scenarist.workspace.kinds.simulators import MODELS
from scenarist.workspace.local_run import LocalRun
from scenarist.workspace.settings_file import SETTINGS_NAME
from scenarist.workspace.sumo.study import SavedSumoStudy


def _fit_lines(study: SavedSumoStudy) -> list[str]:
    first, *rest = fit_lines(study)
    return [f"{study.period}: {first}" if len(study.saved) > 1 else first, *rest]


_JUDGING: Kind[Any] = CALIBRATION
_FITTING: Kind[SavedSumoStudy] = over_periods(
    replace(_JUDGING, outputs=(MODELS,), summary=_fit_lines), whole=(), settings=False
)
KIND: Kind[SavedSumoStudy] = replace(
    _JUDGING,
    study=SavedSumoStudy,
    outputs=(*_FITTING.outputs, *_JUDGING.outputs),
    summary=lambda study: [*_FITTING.summary(study), *_JUDGING.summary(study)],
    writer="simulate",
)


class SumoRun(LocalRun[SavedSumoStudy]):
    def __init__(
        self, folder: Path, settings: StudySettings, scratch: Path, progress: Progress
    ) -> None:
        saved = saved_in(folder) or [folder / SAVED_NAME]
        needed = [*saved, *(path.with_name(SURVEYS_NAME) for path in saved)]
        for path in needed:
            if not path.is_file():
                raise InputError("modelling.no_surveys", folder=str(path.parent), name=path.name)
        super().__init__(KIND, of_periods(settings, saved), {FILES: needed}, scratch, progress)
        surveys = {period.period: period.surveys.required() for period in self.study.periods()}
        asked = self.study.settings
        schemes = {name: placed_in_all(surveys, each) for name, each in asked.schemes.items()}
        for own in surveys.values():
            check_schemes(own, schemes.values())
        self.study = self.study.variant(asked.model_copy(update={"schemes": schemes}))
        self.folder, self.usual_folder, self.paths = folder, folder / "simulation", {}

    def settings_name(self, out: Path) -> str:
        return "simulation_" * (out.resolve() == self.folder.resolve()) + SETTINGS_NAME
