"""The analyst's own sizes of the alternatives that are replayed."""

from typing import Any

from pydantic import Field

from scenarist.analysis.scenarios.congestion.replay import (
    SIZE_LIMITS,
    STANDARD_SIZES,
    AlternativeName,
)
from scenarist.analysis.settings import Settings


def _size(name: AlternativeName) -> Any:
    return Field(STANDARD_SIZES[name], ge=SIZE_LIMITS[name][0], le=SIZE_LIMITS[name][1])


class ScreeningSettings(Settings):
    """Each in percent, as `replay.STANDARD_SIZES` describes."""

    wider_bottleneck: float = _size("wider_bottleneck")
    faster_clearance: float = _size("faster_clearance")
    weather_response: float = _size("weather_response")
    ramp_metering: float = _size("ramp_metering")
    growth: float = _size("growth")
    widen: str | None = None  # the station of the bottleneck to widen, if not the worst

    @property
    def sizes(self) -> dict[AlternativeName, float]:
        return {name: getattr(self, name) for name in STANDARD_SIZES}
