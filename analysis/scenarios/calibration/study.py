"""The stages that follow the choice of days: what a model must match, and whether it does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.stages import FileSet, stage

if TYPE_CHECKING:
    from scenarist.analysis.scenarios.calibration.links import LinkTable
    from scenarist.analysis.scenarios.calibration.results import Calibration
    from scenarist.analysis.scenarios.calibration.simulated.reading import Simulation
    from scenarist.analysis.scenarios.calibration.targets import Targets


class SimulationStudy(ScenarioStudy):
    simulated = FileSet()
    links = FileSet()

    @stage
    def targets(self) -> Targets:
        from scenarist.analysis.scenarios.calibration.targeting import set_targets

        # TRANSITION: hand over only calibration, simulator
        return set_targets(
            self.corridor, self.selection, settings=self.settings, progress=self.progress
        )

    @stage
    def link_table(self) -> LinkTable:
        from scenarist.analysis.scenarios.calibration.links import read_links

        # TRANSITION: hand over only calibration
        return read_links(self.links, self.targets, settings=self.settings, progress=self.progress)

    @stage
    def simulation(self) -> Simulation:
        from scenarist.analysis.scenarios.calibration.simulated.reading import read_simulation

        # TRANSITION: hand over only calibration, units
        return read_simulation(
            self.simulated,
            self.targets,
            self.link_table,
            settings=self.settings,
            progress=self.progress,
        )

    @stage
    def calibration(self) -> Calibration:
        from scenarist.analysis.scenarios.calibration.judging import judge

        # TRANSITION: hand over only calibration
        return judge(
            self.targets,
            self.link_table,
            self.simulation,
            settings=self.settings,
            progress=self.progress,
        )
