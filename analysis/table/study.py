"""The stages of a study of the analyst's own table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.clustering.study import ComparedStudy
from scenarist.analysis.errors import InputError
from scenarist.analysis.stages import quick_stage, stage
from scenarist.analysis.table.settings import TableSettings

if TYPE_CHECKING:
    from scenarist.analysis.clustering.results import Comparison
    from scenarist.analysis.table.clusters import TableClusters
    from scenarist.analysis.table.reading import TableData
    from scenarist.analysis.table.rows import TableRows


class TableStudy(ComparedStudy[TableSettings]):
    @stage
    def data(self) -> TableData:
        from scenarist.analysis.table.reading import read_table

        return read_table(
            self.files, self.settings.reading, self.settings.spot_codes, self.progress
        )

    @stage
    def rows(self) -> TableRows:
        from scenarist.analysis.table.rows import prepare_rows

        return prepare_rows(self.data, self.settings.columns, self.settings.spot_copies)

    @stage
    def comparison(self) -> Comparison:
        from scenarist.analysis.clustering.compare import compare

        rows = self.rows
        try:
            return compare(
                rows.dataset, self.settings.clustering, self.settings.seed, self.progress
            )
        except InputError as error:
            raise InputError(
                "table.in_file", file=rows.name, setting=error.note.setting, why=error.note
            ) from None

    @stage
    def has_groups(self) -> bool:
        from scenarist.analysis.table.chance import beats_chance

        return beats_chance(self.comparison)

    @quick_stage
    def clusters(self) -> TableClusters:
        from scenarist.analysis.table.clusters import describe_clusters

        return describe_clusters(self.comparison, self.settings.choice, self.rows.original)
