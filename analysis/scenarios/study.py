"""The stages that group a corridor's days into scenarios, and choose the days to simulate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.analysis.scenarios.kept import KeptBasis
from scenarist.analysis.scenarios.settings import SavedSelection
from scenarist.analysis.stages import quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.clustering.results import Comparison
    from scenarist.analysis.scenarios.day_curve import DayCurve
    from scenarist.analysis.scenarios.day_effects import DayEffects
    from scenarist.analysis.scenarios.fidelity import Fidelity
    from scenarist.analysis.scenarios.observations import Observations
    from scenarist.analysis.scenarios.record import DayRecord
    from scenarist.analysis.scenarios.selection import Selection


class ScenarioStudy(CorridorStudy):
    @stage
    def day_effects(self) -> tuple[DayEffects, ...]:
        from scenarist.analysis.scenarios.day_effects import measure_day_effects

        return tuple(measure_day_effects(*pair) for pair in self.clustered)

    @quick_stage
    def record(self) -> DayRecord:
        from scenarist.analysis.scenarios.record import DayRecord

        corridors = tuple(corridor for corridor, _ in self.clustered)
        tested = self.settings.attributes.alternatives
        return DayRecord(corridors, self.day_effects, self.day_weights, tested)

    @stage
    def observations(self) -> Observations:
        from scenarist.analysis.scenarios.observations import observe

        format_1 = self.settings.clustering.format_1
        return observe(self.record, self.settings.attributes, self.settings.units, format_1)

    @stage
    def comparison(self) -> Comparison:
        from scenarist.analysis.clustering.compare import compare
        from scenarist.analysis.progress import portion
        from scenarist.analysis.scenarios.fewest_days import judge

        asked = self.observations.dataset, self.settings.clustering, self.settings.seed
        comparison = compare(*asked, portion(self.progress, 0, 0.7))
        return judge(comparison, self.record, self.observations, portion(self.progress, 0.7, 1))

    @quick_stage
    def selection(self) -> Selection:
        from scenarist.analysis.scenarios.keeping import keep
        from scenarist.analysis.scenarios.selecting import select

        basis = KeptBasis(
            scope=self.settings.scope,
            attributes=self.settings.attributes,
            clustering=self.settings.clustering,
            seed=self.settings.seed,
            weighting=self.settings.weighting,
            choice=self.settings.choice,
            day_rule=self.settings.day_rule,
        )
        found, edits = (self.record, self.observations, self.comparison), self.settings.edits
        fresh = select(*found, basis.choice, basis.day_rule, edits)
        return keep(fresh, self.settings.kept, basis, edits, *found)

    @quick_stage
    def fidelities(self) -> tuple[Fidelity, ...]:
        """One for each of the record's corridors."""
        from scenarist.analysis.scenarios.fidelity import measure_fidelity

        return measure_fidelity(self.record, self.selection)

    @quick_stage
    def fidelity(self) -> Fidelity:
        """On the roadway in view."""
        return self.fidelities[self.record.position(self.corridor)]

    @stage
    def day_curve(self) -> DayCurve:
        from scenarist.analysis.scenarios.day_curve import trace_curve

        return trace_curve(self.record, self.selection, self.progress)

    def selection_for(self, other: SavedSelection) -> Selection:
        """Another choice, rule or list of edits, on the same clusters."""
        asked = {"choice": other.choice, "day_rule": other.day_rule, "edits": other.edits}
        return self.variant(self.settings.model_copy(update=asked)).selection
