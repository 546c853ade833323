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
    from scenarist.analysis.time_of_day.plan import Plan


class TimeOfDayStudy(Study[TimeOfDaySettings]):
    @stage
    def data(self) -> CorridorData:
        from scenarist.analysis.readers.read_corridor import read_counts

        # TRANSITION: hand over only reading
        return read_counts(self.files, settings=self.settings, progress=self.progress)

    @stage
    def counts(self) -> Counts:
        from scenarist.analysis.time_of_day.counts import count_days

        # TRANSITION: hand over only nothing
        return count_days(self.data, settings=self.settings, progress=self.progress)

    @stage
    def demand(self) -> Demand:
        from scenarist.analysis.time_of_day.demand import measure_demand

        # TRANSITION: hand over only scope
        return measure_demand(self.counts, settings=self.settings, progress=self.progress)

    @stage
    def candidates(self) -> Candidates:
        from scenarist.analysis.time_of_day.candidates import fit_candidates

        # TRANSITION: hand over only rules, seed
        return fit_candidates(self.demand, settings=self.settings, progress=self.progress)

    @quick_stage
    def plan(self) -> Plan:
        from scenarist.analysis.time_of_day.plan import make_plan

        # TRANSITION: hand over only choice, edits, baseline
        return make_plan(
            self.demand, self.candidates, settings=self.settings, progress=self.progress
        )

    @stage
    def checks(self) -> Checks:
        from scenarist.analysis.time_of_day.checks import run_checks

        # TRANSITION: hand over only choice, rules, seed
        return run_checks(
            self.demand, self.candidates, settings=self.settings, progress=self.progress
        )

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering.compare import warm_up

        warm_up()
