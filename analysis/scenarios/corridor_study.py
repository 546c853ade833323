"""The first stages of a scenarios study: from the files to each roadway's days."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

import numpy as np

from scenarist.analysis.clustering.study import ComparedStudy
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.stages import FileSet, quick_stage, stage
from scenarist.analysis.times import parse_range

if TYPE_CHECKING:
    from scenarist.analysis.readers.corridor import CorridorData
    from scenarist.analysis.scenarios.assembly.grid import Grids
    from scenarist.analysis.scenarios.assembly.holdings import Holdings
    from scenarist.analysis.scenarios.congestion.replay import AlternativeName
    from scenarist.analysis.scenarios.congestion.results import Congestion
    from scenarist.analysis.scenarios.congestion.screening import Screened
    from scenarist.analysis.scenarios.corridor import Corridor


class CorridorStudy(ComparedStudy[ScenarioSettings]):
    template = FileSet()  # for the memo

    @stage
    def data(self) -> CorridorData:
        from scenarist.analysis.readers.read_corridor import read_corridor

        return read_corridor(self.files, self.settings.reading, self.progress)

    @stage
    def holdings(self) -> Holdings:
        from scenarist.analysis.scenarios.assembly.holdings import list_holdings

        return list_holdings(self.data)

    @quick_stage
    def grids(self) -> Grids:
        """Filled in the process that assembles the corridors, and never written to disk."""
        from scenarist.analysis.scenarios.assembly.grid import Grids

        return Grids(self.data)

    @stage
    def other_periods(self) -> tuple[Corridor, ...]:
        """The roadways of the periods that share this one's dates, each still on its own."""
        from scenarist.analysis.scenarios.assembly.assemble import assemble_other_periods

        return assemble_other_periods(self.data, self.grids, self.settings.scope)

    @stage
    def corridors(self) -> tuple[Corridor, ...]:
        """One for each roadway, all on the same dates."""
        from scenarist.analysis.scenarios.assembly.assemble import assemble_roadways

        scope, others = self.settings.scope, self.other_periods
        return assemble_roadways(self.data, scope, self.progress, others, self.grids)

    @quick_stage
    def corridor(self) -> Corridor:
        """The roadway in view."""
        named = (each for each in self.corridors if each.scope.roadway == self.settings.roadway)
        return next(named, self.corridors[0])

    @stage
    def congestions(self) -> tuple[Congestion, ...]:
        """The diagnosis of each of `corridors`."""
        from scenarist.analysis.scenarios.congestion.diagnose import diagnose

        return tuple(diagnose(corridor, self.day_weights) for corridor in self.corridors)

    @stage
    def other_congestions(self) -> tuple[tuple[Corridor, Congestion], ...]:
        from scenarist.analysis.scenarios.congestion.diagnose import diagnose

        shared = (each.on_dates(self.corridors[0].exclusions) for each in self.other_periods)
        return tuple((corridor, diagnose(corridor, self.day_weights)) for corridor in shared)

    @quick_stage
    def clustered(self) -> tuple[tuple[Corridor, Congestion], ...]:
        """Every roadway of every period that shares these dates, the earliest period first."""
        pairs = (*zip(self.corridors, self.congestions, strict=True), *self.other_congestions)
        return tuple(sorted(pairs, key=lambda pair: (pair[0].scope.start, pair[0].scope.end)))

    @quick_stage
    def congestion(self) -> Congestion:
        """Of the roadway in view."""
        roadways = [each.scope.roadway for each in self.corridors]
        return self.congestions[roadways.index(self.corridor.scope.roadway)]

    @quick_stage
    def screenings(self) -> tuple[dict[AlternativeName, Screened], ...]:
        """Each of `congestions`, replayed under the analyst's sizes of the alternatives."""
        from scenarist.analysis.scenarios.congestion.screening import screen

        asked = self.settings.screening
        return tuple(screen(own, asked.sizes, own.rank_of(asked.widen)) for own in self.congestions)

    @quick_stage
    def screened(self) -> dict[AlternativeName, Screened]:
        """Of the roadway in view."""
        roadways = [each.scope.roadway for each in self.corridors]
        return self.screenings[roadways.index(self.corridor.scope.roadway)]

    @quick_stage
    def day_weights(self) -> np.ndarray:
        """Each day's share of the year, in the order of the corridors' dates."""
        from scenarist.analysis.scenarios.calendar_weights import calendar_weights

        dates = self.corridors[0].dates
        if self.settings.weighting == "equal":
            return np.full(len(dates), 1 / len(dates))
        return calendar_weights(dates)

    def roadways(self) -> list[Self]:
        """The study with each of its roadways in view."""
        if len(self.corridors) == 1:
            return [self]
        names = (corridor.scope.roadway for corridor in self.corridors)
        return [self.variant(self.settings.model_copy(update={"roadway": n})) for n in names]

    def periods(self) -> list[Self]:
        """The study with each of its periods in view, the earliest first."""
        others = [self.variant(self.settings.in_period(p)) for p in self.settings.other_periods]
        if not others:
            return [self]
        return sorted((self, *others), key=lambda s: parse_range(s.settings.scope.period or ""))

    def parts(self) -> list[Self]:
        return self.periods()
