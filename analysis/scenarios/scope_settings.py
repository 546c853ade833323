"""Which road, times and days a study covers, and which attributes describe them."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator
from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings
from scenarist.analysis.times import DAY_KEYS, TimeRange, Weekdays

Source = Literal["incidents", "weather", "work_zones", "special_events", "probes"]
Weight = Annotated[float, Field(ge=0, le=100)]


class ScopeSettings(Settings):
    """Whatever is left empty is worked out from the data, and the study says how."""

    road: str | None = None
    direction: str | None = None
    stations: tuple[str, ...] = ()  # detector stations or probe segments
    first_day: date | None = None
    last_day: date | None = None
    period: TimeRange | None = None
    weekdays: Weekdays = DAY_KEYS[:5]
    holidays: str | None = None  # a country such as US, a region such as US-FL, or "none"
    leave_out: tuple[date, ...] = ()
    ignore: tuple[Source, ...] = ()
    mileposts: Literal["increase", "decrease"] | None = None  # in the direction of travel
    incident_reach_mi: float | None = Field(None, ge=0, le=100)  # beyond the end stations
    max_filled_pct: int | None = Field(None, ge=0, le=50)  # of a day's readings

    @field_validator("road", "direction", "period", "holidays", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: Any) -> Any:
        return value.strip() or None if isinstance(value, str) else value

    @model_validator(mode="after")
    def _dates_are_in_order(self) -> "ScopeSettings":
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise SettingError("scope.dates_reversed", first=self.first_day, last=self.last_day)
        return self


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


class AttributeSettings(Settings):
    unit: Literal["day", "interval"] = "day"
    weights: Weights = Weights()
