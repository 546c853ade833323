"""The steps of a scenarios study."""

from scenarist.components import deliverables
from scenarist.components.clustering.compare import compare_step
from scenarist.components.data_step import data_step
from scenarist.components.quality import QUALITY_PANELS
from scenarist.components.scenarios.attributes import attributes_form
from scenarist.components.scenarios.congestion import CONGESTION
from scenarist.components.scenarios.days import DAYS
from scenarist.components.scenarios.periods import SWITCH as SWITCH
from scenarist.components.scenarios.scenarios import SCENARIOS
from scenarist.components.scenarios.scope import SCOPE

STEPS = (
    data_step(*QUALITY_PANELS),
    SCOPE,
    CONGESTION,
    compare_step(attributes_form),
    SCENARIOS,
    DAYS,
    *deliverables.STEPS,
)
