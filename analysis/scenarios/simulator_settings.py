"""Settings for writing a simulator's input files."""

from pydantic import Field
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES
from scenarist.analysis.settings import Settings


class SimulatorSettings(Settings):
    warm_up_minutes: int = Field(30, ge=0, le=LEAD_MINUTES)
