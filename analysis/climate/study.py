"""The stages of the pavement climate zones study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.climate.settings import ClimateSettings
from scenarist.analysis.stages import Study, quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.climate.lookup import SiteZones
    from scenarist.analysis.climate.matrix import Matrix
    from scenarist.analysis.climate.reading import ClimateFiles
    from scenarist.analysis.climate.records import Records
    from scenarist.analysis.climate.tree import Tree
    from scenarist.analysis.climate.zoning import RivalZonings, Zoning


class ClimateStudy(Study[ClimateSettings]):
    @stage
    def data(self) -> ClimateFiles:
        from scenarist.analysis.climate.reading import read_climate

        return read_climate(self.files, self.settings.reading, self.progress)

    @stage
    def records(self) -> Records:
        from scenarist.analysis.climate.records import join_records

        return join_records(self.data)

    @stage
    def matrix(self) -> Matrix:
        from scenarist.analysis.climate.matrix import build_matrix

        return build_matrix(self.records, self.settings.scope)

    @stage
    def tree(self) -> Tree:
        from scenarist.analysis.climate.tree import grow_tree

        most, hold = self.settings.most_zones, self.settings.hold_pct
        return grow_tree(self.matrix, most, hold, self.progress)

    @stage
    def zoning(self) -> Zoning:
        from scenarist.analysis.climate.zoning import find_zones

        return find_zones(
            self.matrix, self.tree, self.settings.choice, self.settings.seed, self.progress
        )

    @stage
    def rivals(self) -> RivalZonings:
        from scenarist.analysis.climate.zoning import compare_zonings

        seed = self.settings.seed
        return compare_zonings(self.matrix, self.tree, self.zoning, seed, self.progress)

    @quick_stage
    def site(self) -> SiteZones:
        from scenarist.analysis.climate.lookup import look_up

        site, units = self.settings.site, self.settings.units
        return look_up(self.records, self.matrix, self.zoning, site, units)

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering import bounded_trees, compare

        compare.warm_up()
        bounded_trees.warm_up()
