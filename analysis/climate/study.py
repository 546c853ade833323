"""The stages of the pavement climate zones study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.climate.settings import ClimateSettings
from scenarist.analysis.stages import Study, quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.climate.lookup import Match
    from scenarist.analysis.climate.matrix import Matrix
    from scenarist.analysis.climate.reading import ClimateFiles
    from scenarist.analysis.climate.records import Records
    from scenarist.analysis.climate.tree import Tree
    from scenarist.analysis.climate.zoning import Zoning


class ClimateStudy(Study[ClimateSettings]):
    @stage
    def data(self) -> ClimateFiles:
        from scenarist.analysis.climate.reading import read_climate

        # TRANSITION: hand over only reading
        return read_climate(self.files, settings=self.settings, progress=self.progress)

    @stage
    def records(self) -> Records:
        from scenarist.analysis.climate.records import join_records

        # TRANSITION: hand over only nothing
        return join_records(self.data, settings=self.settings, progress=self.progress)

    @stage
    def matrix(self) -> Matrix:
        from scenarist.analysis.climate.matrix import build_matrix

        # TRANSITION: hand over only scope
        return build_matrix(self.records, settings=self.settings, progress=self.progress)

    @stage
    def tree(self) -> Tree:
        from scenarist.analysis.climate.tree import grow_tree

        # TRANSITION: hand over only most_zones
        return grow_tree(self.matrix, settings=self.settings, progress=self.progress)

    @stage
    def zoning(self) -> Zoning:
        from scenarist.analysis.climate.zoning import find_zones

        # TRANSITION: hand over only choice, seed
        return find_zones(self.matrix, self.tree, settings=self.settings, progress=self.progress)

    @quick_stage
    def site(self) -> tuple[Match, ...]:
        from scenarist.analysis.climate.lookup import look_up

        # TRANSITION: hand over only site, units
        return look_up(self.matrix, self.zoning, settings=self.settings, progress=self.progress)

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering.compare import warm_up

        warm_up()
