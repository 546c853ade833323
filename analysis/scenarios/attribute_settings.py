"""Which attributes describe the days, and which alternatives they are chosen to test."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES, AlternativeName
from scenarist.analysis.settings import Settings

Weight = Annotated[float, Field(ge=0, le=100)]


class Weights(Settings):
    """How much each attribute counts, against its usual weight of 1. Zero drops it."""

    volume: Weight = 1
    travel_time: Weight = 1
    speed: Weight = 1
    occupancy: Weight = 1
    throughput: Weight = 1
    incidents: Weight = 1
    weather: Weight = 1
    work_zones: Weight = 1
    special_events: Weight = 1

    def of_event(self, event: str) -> float:
        own = {
            "incident": self.incidents,
            "unexplained jam": self.incidents,
            "unusual jam": self.incidents,
            "work zone": self.work_zones,
            "special event": self.special_events,
        }
        return own.get(event, self.weather)


class AttributeSettings(Settings):
    unit: Literal["day", "interval"] = "day"
    # What happened to the traffic, or the readings and the events as logged.
    table: Literal["traffic", "logged"] = "traffic"
    alternatives: tuple[AlternativeName, ...] = tuple(STANDARD_SIZES)
    weights: Weights = Weights()

    @field_validator("alternatives")
    @classmethod
    def _in_order(cls, names: tuple[AlternativeName, ...]) -> tuple[AlternativeName, ...]:
        return tuple(name for name in STANDARD_SIZES if name in names)

    @property
    def as_logged(self) -> bool:
        """An event's impact and an alternative's benefit belong to a day, not to an interval."""
        return self.table == "logged" or self.unit == "interval"
