"""Settings for judging a simulation and for writing its input files."""

from typing import Any

from pydantic import Field, field_validator
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES
from scenarist.analysis.settings import ReadingSettings, Settings


class CalibrationSettings(Settings):
    bottleneck: str | None = None  # a station or segment; left empty, it is suggested
    congested_below_pct: float = Field(75, ge=10, le=95)  # of free-flow speed
    tolerance_pct: float = Field(5, ge=0.1, le=50)  # of the mean, for the runs needed
    geh_limit: float = Field(5, gt=0, le=20)
    geh_share_pct: float = Field(85, gt=0, le=100)  # of hourly flows that must be under the limit
    scenario: str | None = None  # the only one to judge, by number, name or date
    base: str | None = None  # the alternative that stands for today's road
    # For the simulation output and the links table, apart from the study's own files.
    reading: ReadingSettings = ReadingSettings()

    @field_validator("bottleneck", "scenario", "base", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> Any:
        return None if value is None else str(value).strip() or None


class SimulatorSettings(Settings):
    warm_up_minutes: int = Field(30, ge=0, le=LEAD_MINUTES)
