"""The stages of the trajectories study."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from scenarist.analysis.errors import InputError
from scenarist.analysis.stages import Study, stage
from scenarist.analysis.trajectories.settings import Filters, TrajectorySettings, method_for

if TYPE_CHECKING:
    from scenarist.analysis.trajectories.results import Overview, TripClusters
    from scenarist.analysis.trajectories.tracks import Fixes, Trips


class TrajectoryStudy(Study[TrajectorySettings]):
    @stage
    def data(self) -> Fixes:
        from scenarist.analysis.trajectories.reading.fixes import read_fixes

        return read_fixes(self.files, self.settings.reading, self.progress)

    @stage
    def trips(self) -> Trips:
        from scenarist.analysis.trajectories.cleaning import build_trips

        return build_trips(self.data, self.settings.cleaning, self.settings.filters, self.progress)

    @stage
    def overview(self) -> Overview:
        from scenarist.analysis.trajectories.overview import overview_of

        return overview_of(self.trips)

    @stage
    def clusters(self) -> TripClusters:
        from scenarist.analysis.trajectories.cleaning import build_trips
        from scenarist.analysis.trajectories.clustering import cluster_trips

        def trips_under(filters: Filters) -> Trips:
            if filters != self.settings.filters:
                with suppress(InputError):  # Other files may have no trips under them.
                    return build_trips(self.data, self.settings.cleaning, filters)
            return self.trips

        method = method_for(self.settings.method, self.settings.rounds, self.trips.usual_method)
        return cluster_trips(
            self.trips,
            method,
            self.settings.rounds,
            self.settings.optics,
            self.settings.traclus,
            self.settings.together,
            self.settings.seed,
            self.progress,
            self.settings.splits,
            cache(trips_under),
        )

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.trajectories.clustering import warm_up

        warm_up()
