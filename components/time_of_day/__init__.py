"""The pages of a time-of-day study."""

from scenarist.components.data_step import data_step
from scenarist.components.downloads import export_step
from scenarist.components.time_of_day import checks, compare, schedule, traffic

STEPS = (
    data_step(traffic.coverage),
    traffic.STEP,
    schedule.STEP,
    compare.STEP,
    checks.STEP,
    export_step(),
)
