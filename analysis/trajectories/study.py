"""The stages of the trajectories study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.stages import Study, stage
from scenarist.analysis.trajectories.settings import TrajectorySettings

if TYPE_CHECKING:
    from scenarist.analysis.trajectories.results import Clusters, Overview
    from scenarist.analysis.trajectories.tracks import Fixes, Trips


class TrajectoryStudy(Study[TrajectorySettings]):
    @stage
    def data(self) -> Fixes:
        from scenarist.analysis.trajectories.reading.fixes import read_fixes

        # TRANSITION: hand over only reading
        return read_fixes(self.files, settings=self.settings, progress=self.progress)

    @stage
    def trips(self) -> Trips:
        from scenarist.analysis.trajectories.cleaning import trips_stage

        # TRANSITION: hand over only cleaning, filters
        return trips_stage(self.data, settings=self.settings, progress=self.progress)

    @stage
    def overview(self) -> Overview:
        from scenarist.analysis.trajectories.overview import overview_stage

        # TRANSITION: hand over only nothing
        return overview_stage(self.trips, settings=self.settings, progress=self.progress)

    @stage
    def clusters(self) -> Clusters:
        from scenarist.analysis.trajectories.clustering import clusters_stage

        # TRANSITION: hand over only method, rounds, optics, traclus, together, seed
        return clusters_stage(self.trips, settings=self.settings, progress=self.progress)

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.trajectories.clustering import warm_up

        warm_up()
