"""The pages of a climate study."""

from scenarist.components.climate import check, number, regions, scope, site, zones
from scenarist.components.data_step import data_step
from scenarist.components.downloads import export_step

STEPS = (
    data_step(scope.coverage, dated=False),
    scope.STEP,
    number.STEP,
    zones.STEP,
    regions.STEP,
    check.STEP,
    site.STEP,
    export_step(),
)
