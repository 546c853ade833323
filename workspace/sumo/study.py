"""The scenarios study, with the stages that run SUMO."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.scenarios.modelling.study import (
    CorridorModelStudy,
    ModelStudy,
    SavedModelStudy,
)
from scenarist.analysis.stages import stage

if TYPE_CHECKING:
    from scenarist.analysis.scenarios.modelling.fitting import FittedDay
    from scenarist.analysis.scenarios.modelling.trials import Trials


class _SumoStages(ModelStudy):
    @stage
    def fitted(self) -> tuple[FittedDay, ...]:
        if not self.settings.modelling.fit:
            return ()
        from scenarist.analysis.scenarios.modelling.fitting import fit_days
        from scenarist.workspace.sumo.engine import Sumo

        surveys, asked = self.surveys.required(), self.settings.calibration
        sumo = Sumo(self.files.scratch, self.progress)
        return fit_days(surveys, self.targets, asked, sumo, self.settings.seed, sumo.progress)

    @stage
    def trials(self) -> Trials:
        from scenarist.analysis.scenarios.modelling.trials import Trials, run_trials
        from scenarist.workspace.sumo.engine import Sumo

        if not self.fitted:
            return Trials()
        days = self.surveys.each, self.targets, self.fitted
        asked = self.settings.schemes, self.settings.growth, self.settings.calibration.tolerance_pct
        sumo = Sumo(self.files.scratch, self.progress)
        return run_trials(*days, *asked, sumo, self.settings.seed, sumo.progress)


class SumoStudy(_SumoStages, CorridorModelStudy):
    """From the corridor's files."""


class SavedSumoStudy(_SumoStages, SavedModelStudy):
    """From the folder that `scenarist select` wrote."""
