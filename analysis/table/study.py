"""The stages of the your own table study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.stages import Study, quick_stage, stage
from scenarist.analysis.table.settings import TableSettings

if TYPE_CHECKING:
    from scenarist.analysis.clustering.results import Comparison, Robustness
    from scenarist.analysis.table.clusters import Clusters
    from scenarist.analysis.table.columns import Rows
    from scenarist.analysis.table.reading import TableData


class TableStudy(Study[TableSettings]):
    @stage
    def data(self) -> TableData:
        from scenarist.analysis.table.reading import read_table

        # TRANSITION: hand over only reading
        return read_table(self.files, settings=self.settings, progress=self.progress)

    @stage
    def rows(self) -> Rows:
        from scenarist.analysis.table.columns import prepare_rows

        # TRANSITION: hand over only columns
        return prepare_rows(self.data, settings=self.settings, progress=self.progress)

    @stage
    def comparison(self) -> Comparison:
        from scenarist.analysis.table.comparing import compare_rows

        # TRANSITION: hand over only clustering, seed
        return compare_rows(self.rows, settings=self.settings, progress=self.progress)

    @quick_stage
    def clusters(self) -> Clusters:
        from scenarist.analysis.table.clusters import describe_clusters

        # TRANSITION: hand over only choice
        return describe_clusters(self.comparison, settings=self.settings, progress=self.progress)

    @stage
    def robustness(self) -> Robustness:
        from scenarist.analysis.clustering.robustness import robustness_stage

        # TRANSITION: hand over only choice
        return robustness_stage(self.comparison, settings=self.settings, progress=self.progress)

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering.compare import warm_up

        warm_up()
