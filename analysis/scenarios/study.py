"""The stages of the operational scenarios study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.stages import Study, quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.clustering.results import Comparison, Robustness
    from scenarist.analysis.readers.corridor import CorridorData
    from scenarist.analysis.scenarios.corridor import Corridor
    from scenarist.analysis.scenarios.day_curve import DayCurve
    from scenarist.analysis.scenarios.fidelity import Fidelity
    from scenarist.analysis.scenarios.observations import Observations
    from scenarist.analysis.scenarios.selection import Selection


class ScenarioStudy(Study[ScenarioSettings]):
    @stage
    def data(self) -> CorridorData:
        from scenarist.analysis.readers.read_corridor import read_corridor

        # TRANSITION: hand over only reading
        return read_corridor(self.files, settings=self.settings, progress=self.progress)

    @stage
    def corridor(self) -> Corridor:
        from scenarist.analysis.scenarios.assembly.assemble import assemble

        # TRANSITION: hand over only scope
        return assemble(self.data, settings=self.settings, progress=self.progress)

    @stage
    def observations(self) -> Observations:
        from scenarist.analysis.scenarios.observations import observe

        # TRANSITION: hand over only attributes, units
        return observe(self.corridor, settings=self.settings, progress=self.progress)

    @stage
    def comparison(self) -> Comparison:
        from scenarist.analysis.scenarios.comparing import compare_methods

        # TRANSITION: hand over only clustering, seed
        return compare_methods(self.observations, settings=self.settings, progress=self.progress)

    @stage
    def robustness(self) -> Robustness:
        from scenarist.analysis.clustering.robustness import robustness_stage

        # TRANSITION: hand over only choice
        return robustness_stage(self.comparison, settings=self.settings, progress=self.progress)

    @quick_stage
    def selection(self) -> Selection:
        from scenarist.analysis.scenarios.selecting import select

        # TRANSITION: hand over only choice, day_rule, edits
        return select(
            self.corridor,
            self.observations,
            self.comparison,
            settings=self.settings,
            progress=self.progress,
        )

    @quick_stage
    def fidelity(self) -> Fidelity:
        from scenarist.analysis.scenarios.fidelity import measure_fidelity

        # TRANSITION: hand over only nothing
        return measure_fidelity(
            self.corridor, self.selection, settings=self.settings, progress=self.progress
        )

    @stage
    def day_curve(self) -> DayCurve:
        from scenarist.analysis.scenarios.day_curve import trace_curve

        # TRANSITION: hand over only nothing
        return trace_curve(
            self.corridor, self.selection, settings=self.settings, progress=self.progress
        )

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering.compare import warm_up

        warm_up()
