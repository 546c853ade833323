"""The pages of a study of the analyst's own table."""

from scenarist.components.clustering.compare import compare_step
from scenarist.components.data_step import data_step
from scenarist.components.downloads import export_step
from scenarist.components.table.clusters import CLUSTERS_STEP
from scenarist.components.table.columns import COLUMNS_STEP

STEPS = (
    data_step(dated=False),
    COLUMNS_STEP,
    compare_step(),
    CLUSTERS_STEP,
    export_step(),
)
