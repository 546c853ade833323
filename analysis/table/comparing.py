"""The stage that compares the methods on the analyst's table."""

from scenarist.analysis.clustering.compare import compare
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.analysis.table.columns import Rows
from scenarist.analysis.table.settings import TableSettings


def compare_rows(rows: Rows, *, settings: TableSettings, progress: Progress) -> Comparison:
    try:
        return compare(rows.dataset, settings.clustering, settings.seed, progress)
    except InputError as error:
        raise InputError(f"{rows.name}: {error}") from None
