"""The Calibrate, Alternatives and Export steps of a scenarios study."""

from scenarist.components.deliverables.alternatives import ALTERNATIVES
from scenarist.components.deliverables.calibrate import CALIBRATE
from scenarist.components.deliverables.export import EXPORT

STEPS = (CALIBRATE, ALTERNATIVES, EXPORT)
