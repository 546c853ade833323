"""The pages of an activity patterns study."""

from scenarist.components.activities import alignment, clusters, diaries, model, patterns, persons
from scenarist.components.data_step import data_step
from scenarist.components.downloads import export_step

STEPS = (
    data_step(),
    diaries.STEP,
    alignment.STEP,
    clusters.STEP,
    patterns.STEP,
    persons.STEP,
    model.STEP,
    export_step(),
)
