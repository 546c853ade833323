"""The stages that model the representative days. The workspace fills those that run SUMO."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from scenarist.analysis.scenarios.calibration.study import (
    CalibrationStudy,
    SavedTargetsStudy,
    SimulationStudy,
)
from scenarist.analysis.stages import quick_stage, stage

if TYPE_CHECKING:
    import pandas as pd

    from scenarist.analysis.scenarios.calibration.runs import ModelRun
    from scenarist.analysis.scenarios.modelling.fitting import FittedDay
    from scenarist.analysis.scenarios.modelling.survey import Surveys
    from scenarist.analysis.scenarios.modelling.trials import Trials


class ModelStudy(CalibrationStudy):
    @stage
    def surveys(self) -> Surveys:
        raise NotImplementedError

    @stage
    def fitted(self) -> tuple[FittedDay, ...]:
        """Empty until the analyst asks for a fit."""
        raise NotImplementedError

    @stage
    def trials(self) -> Trials:
        raise NotImplementedError

    @quick_stage
    def model_runs(self) -> tuple[ModelRun, ...]:
        return tuple(
            replace(run, drop=self.settings.modelling.after_drop) for run in self.trials.runs
        )

    @quick_stage
    def parameters(self) -> pd.DataFrame:
        from scenarist.analysis.scenarios.modelling.parameters import parameter_table

        return parameter_table(self.surveys.each if self.fitted else (), self.fitted)


class CorridorModelStudy(SimulationStudy, ModelStudy):
    @stage
    def surveys(self) -> Surveys:
        from scenarist.analysis.scenarios.modelling.surveying import survey_all

        return survey_all(self.corridors, self.congestions, self.targets)


class SavedModelStudy(SavedTargetsStudy, ModelStudy):
    @stage
    def surveys(self) -> Surveys:
        from scenarist.analysis.scenarios.modelling.survey import SURVEYS_NAME, load_surveys

        folder = (self.settings.scope.period or "").replace(":", "")
        paths = (file.path for file in self.files.files if file.path.name == SURVEYS_NAME)
        return load_surveys(max(paths, key=lambda path: path.parent.name == folder), self.targets)
