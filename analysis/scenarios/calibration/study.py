"""The stages that follow the choice of days: what a model must match, and whether it does."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Self

from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.stages import FileSet, Study, quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.inputs import InputFiles
    from scenarist.analysis.scenarios.alternatives.money import Appraisal
    from scenarist.analysis.scenarios.alternatives.outcomes import Outcomes
    from scenarist.analysis.scenarios.alternatives.periods import ProjectBenefit
    from scenarist.analysis.scenarios.calibration.links import LinkTable
    from scenarist.analysis.scenarios.calibration.results import Calibration
    from scenarist.analysis.scenarios.calibration.runs import ModelRun, Simulation
    from scenarist.analysis.scenarios.calibration.saved import SavedTargets
    from scenarist.analysis.scenarios.calibration.targets import Targets


class CalibrationStudy(Study[ScenarioSettings]):
    simulated = FileSet()
    alternative_runs = FileSet()  # output whose alternatives are named after its files
    links = FileSet()

    @stage
    def targets(self) -> Targets:
        raise NotImplementedError

    @stage
    def link_table(self) -> LinkTable:
        from scenarist.analysis.scenarios.calibration.links import read_links

        return read_links(
            self.links, self.targets, self.settings.calibration.reading, self.progress
        )

    @stage
    def output(self) -> Simulation:
        """The runs in the analyst's files."""
        from scenarist.analysis.scenarios.calibration.simulated.reading import read_simulation

        files = self.simulated, self.alternative_runs
        asked, units = self.settings.calibration, self.settings.units
        against, others = (self.targets, self.link_table), self.settings.other_periods
        return read_simulation(*files, *against, asked, units, others, self.progress)

    @quick_stage
    def model_runs(self) -> tuple[ModelRun, ...]:
        """The runs of a model that the study makes itself."""
        return ()

    @quick_stage
    def simulation(self) -> Simulation:
        return self.output.joined(self.model_runs)

    @stage
    def calibration(self) -> Calibration:
        from scenarist.analysis.scenarios.calibration.verdicts import assess_runs

        asked = self.settings.calibration
        return assess_runs(self.targets, self.link_table, self.simulation, asked, self.progress)

    @stage
    def outcomes(self) -> Outcomes:
        from scenarist.analysis.scenarios.alternatives.outcomes import compare_alternatives

        return compare_alternatives(self.targets, self.simulation, self.calibration.base)

    @quick_stage
    def appraisal(self) -> Appraisal:
        from scenarist.analysis.scenarios.alternatives.money import appraise

        return appraise(self.targets, self.outcomes, self.settings.alternatives)

    @property
    def period(self) -> str:
        return self.targets.scope.period

    def periods(self) -> list[Self]:
        return [self]

    def project_benefits(self) -> list[ProjectBenefit]:
        """Over all the periods, where there are several."""
        from scenarist.analysis.scenarios.alternatives.periods import add_periods

        periods = self.periods()
        return add_periods({p.period: p.appraisal for p in periods}) if len(periods) > 1 else []


class SimulationStudy(ScenarioStudy, CalibrationStudy):
    """From the corridor's files to the verdicts."""

    @property
    def period(self) -> str:
        return self.corridor.scope.period

    @stage
    def targets(self) -> Targets:
        from scenarist.analysis.scenarios.calibration.targeting import set_targets

        asked = self.settings.calibration, self.settings.simulator
        roadways = self.corridors, self.congestions, self.screenings, self.day_weights
        return set_targets(*roadways, self.selection, *asked, self.progress)


class SavedTargetsStudy(CalibrationStudy):
    """From the targets and links that were saved, so the corridor's files may be gone.

    Its files are the saved targets, each in its period's folder if there are several.
    """

    @property
    def saved(self) -> list[Path]:
        return _saved_among(self.files)

    def periods(self) -> list[Self]:
        if len(self.saved) == 1:
            return [self]
        others = (self.variant(self.settings.in_period(p)) for p in self.settings.other_periods)
        return sorted((self, *others), key=lambda study: study.period)

    @stage
    def data(self) -> SavedTargets:
        from scenarist.analysis.scenarios.calibration.saved import load_targets

        folder = (self.settings.scope.period or "").replace(":", "")
        paths = _saved_among(self.files)
        return load_targets(max(paths, key=lambda path: path.parent.name == folder))

    @stage
    def targets(self) -> Targets:
        return self.data.targets.with_bottleneck(self.settings.calibration.bottleneck)

    @stage
    def link_table(self) -> LinkTable:
        from scenarist.analysis.scenarios.calibration.links import LinkTable, read_links

        if not self.links.files:
            return LinkTable(self.data.links)
        return read_links(
            self.links, self.targets, self.settings.calibration.reading, self.progress
        )


def _saved_among(files: InputFiles) -> list[Path]:
    return [file.path for file in files.files if file.path.name == files.files[0].path.name]
