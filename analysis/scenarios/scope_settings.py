"""Which road, times and days a study covers, and which attributes describe them."""

from datetime import date
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from scenarist.analysis.errors import SettingError
from scenarist.analysis.scenarios.edit_settings import Name
from scenarist.analysis.settings import Settings
from scenarist.analysis.times import DAY_KEYS, TimeRange, Weekdays

Source = Literal["incidents", "weather", "work_zones", "special_events", "probes"]
MOST_ROADWAYS = 12
MOST_ROUTES = 20


class Stretch(Settings):
    """From one station or segment to another, on whichever roadway holds them."""

    first: str | None = None  # left empty, the roadway's own end
    last: str | None = None


class ScopeSettings(Settings):
    """Whatever is left empty is worked out from the data, and the study says how."""

    road: str | None = None
    direction: str | None = None  # or "both"
    # In place of those two: such as "I-95 N", "I-595" for each of its directions, or "all".
    roadways: tuple[str, ...] = Field((), max_length=MOST_ROADWAYS)
    stations: tuple[str, ...] = ()  # detector stations or probe segments
    extents: dict[str, Stretch] = Field({}, max_length=10 * MOST_ROADWAYS)  # under any names
    routes: dict[Name, Stretch] = Field({}, max_length=MOST_ROUTES)
    keep_discordant: bool = False  # stations unlike both neighbours, and counts that drop out
    first_day: date | None = None
    last_day: date | None = None
    period: TimeRange | None = None
    period_rule: Literal["queue", "three-hours"] = "queue"  # how an empty period is worked out
    same_dates_as: tuple[TimeRange, ...] = Field((), max_length=8)  # other periods
    weekdays: Weekdays = DAY_KEYS[:5]
    holidays: str | None = None  # a country such as US, a region such as US-FL, or "none"
    usual_holidays: str | None = None  # taken unless the time zone or the traffic says otherwise
    leave_out: tuple[date, ...] = ()
    ignore: tuple[Source, ...] = ()
    mileposts: Literal["increase", "decrease"] | None = None  # in the direction of travel
    order_by_queues: bool = True  # where nothing else shows that direction
    incident_reach_mi: float | None = Field(None, ge=0, le=100)  # beyond the end stations
    max_filled_pct: int | None = Field(None, ge=0, le=50)  # of a day's readings

    @model_validator(mode="before")
    @classmethod
    def _period_from_its_ends(cls, values: Any) -> Any:
        """A drag on the contour gives `start` and `end`."""
        if not (isinstance(values, dict) and {"start", "end"} <= values.keys()):
            return values
        rest = {name: value for name, value in values.items() if name not in ("start", "end")}
        return rest | {"period": (values["start"], values["end"])}

    @field_validator("road", "direction", "period", "holidays", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: Any) -> Any:
        return value.strip() or None if isinstance(value, str) else value

    @model_validator(mode="after")
    def _dates_are_in_order(self) -> "ScopeSettings":
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise SettingError("scope.dates_reversed", first=self.first_day, last=self.last_day)
        return self
