"""The stages that group a corridor's days into scenarios, and choose the days to simulate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.analysis.scenarios.settings import SavedSelection
from scenarist.analysis.stages import quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.clustering.results import Comparison
    from scenarist.analysis.scenarios.day_curve import DayCurve
    from scenarist.analysis.scenarios.fidelity import Fidelity
    from scenarist.analysis.scenarios.observations import Observations
    from scenarist.analysis.scenarios.selection import Selection


class ScenarioStudy(CorridorStudy):
    @stage
    def observations(self) -> Observations:
        from scenarist.analysis.scenarios.observations import observe

        return observe(self.corridor, self.settings.attributes, self.settings.units)

    @stage
    def comparison(self) -> Comparison:
        from scenarist.analysis.clustering.compare import compare

        dataset = self.observations.dataset
        return compare(dataset, self.settings.clustering, self.settings.seed, self.progress)

    @quick_stage
    def selection(self) -> Selection:
        from scenarist.analysis.scenarios.selecting import select

        asked = self.settings.choice, self.settings.day_rule, self.settings.edits
        return select(self.corridor, self.observations, self.comparison, *asked)

    @quick_stage
    def fidelity(self) -> Fidelity:
        from scenarist.analysis.scenarios.fidelity import measure_fidelity

        return measure_fidelity(self.corridor, self.selection)

    @stage
    def day_curve(self) -> DayCurve:
        from scenarist.analysis.scenarios.day_curve import trace_curve

        return trace_curve(self.corridor, self.selection, self.progress)

    def selection_for(self, other: SavedSelection) -> Selection:
        """Another choice, rule or list of edits, on the same clusters."""
        from scenarist.analysis.scenarios.selecting import select

        asked = other.choice, other.day_rule, other.edits
        return select(self.corridor, self.observations, self.comparison, *asked)
