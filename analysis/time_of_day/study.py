"""The stages of the time-of-day signal plans study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.stages import Study, quick_stage, stage
from scenarist.analysis.time_of_day.settings import TimeOfDaySettings

if TYPE_CHECKING:
    from scenarist.analysis.readers.corridor import CorridorData
    from scenarist.analysis.time_of_day.candidates import Candidates
    from scenarist.analysis.time_of_day.checks import Checks
    from scenarist.analysis.time_of_day.counts import Counts
    from scenarist.analysis.time_of_day.demand import Demand
    from scenarist.analysis.time_of_day.plan import WeekPlan


class TimeOfDayStudy(Study[TimeOfDaySettings]):
    @stage
    def data(self) -> CorridorData:
        from scenarist.analysis.readers.read_corridor import read_corridor

        return read_corridor(self.files, self.settings.reading, self.progress, counts_only=True)

    @stage
    def counts(self) -> Counts:
        from scenarist.analysis.time_of_day.counts import count_days

        return count_days(self.data, self.progress)

    @stage
    def demand(self) -> Demand:
        from scenarist.analysis.time_of_day.demand import measure_demand

        return measure_demand(self.counts, self.settings.scope, self.progress)

    @stage
    def candidates(self) -> Candidates:
        from scenarist.analysis.time_of_day.candidates import fit_candidates

        return fit_candidates(self.demand, self.settings.rules, self.settings.seed, self.progress)

    @quick_stage
    def plan(self) -> WeekPlan:
        from scenarist.analysis.time_of_day.plan import make_plan

        choice, edits, today = self.settings.choice, self.settings.edits, self.settings.baseline
        return make_plan(self.demand, self.candidates, choice, edits, today)

    @stage
    def checks(self) -> Checks:
        from scenarist.analysis.time_of_day.checks import run_checks

        choice, rules, seed = self.settings.choice, self.settings.rules, self.settings.seed
        return run_checks(self.demand, self.candidates, choice, rules, seed, self.progress)

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering.compare import warm_up

        warm_up()
