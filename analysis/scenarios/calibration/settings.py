"""Settings for judging a simulation, and for valuing its alternatives."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from scenarist.analysis.settings import ReadingSettings, Settings


class CalibrationSettings(Settings):
    bottleneck: str | None = None  # a station or segment; left empty, it is suggested
    congested_below_pct: float = Field(75, ge=10, le=95)  # of free-flow speed
    tolerance_pct: float = Field(5, ge=0.1, le=50)  # of the mean, for the runs needed
    deciding: tuple[str, ...] = ()  # series that must pass too, each as "speed:S03"
    queue_minutes: float = Field(30, ge=0, le=240)  # that a queue's onset or end may be out by
    queue_length_pct: float = Field(25, ge=0, le=200)
    unserved_pct: float = Field(5, ge=0, le=100)  # of demand, that may fail to enter
    geh_decides: bool = False
    geh_limit: float = Field(5, gt=0, le=20)
    geh_share_pct: float = Field(85, gt=0, le=100)  # of hourly flows that must be under the limit
    scenario: str | None = None  # the only one to judge, by number, name or date
    judged_seed: str | None = None  # the run that gives the verdict; left empty, the middle one
    base: str | None = None  # the alternative that stands for today's road
    # For the simulation output and the links table, apart from the study's own files.
    reading: ReadingSettings = ReadingSettings()

    @field_validator("bottleneck", "scenario", "judged_seed", "base", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> Any:
        return None if value is None else str(value).strip() or None


StandardKind = Literal[
    "none", "wider_bottleneck", "faster_clearance", "weather_response", "ramp_metering", "growth"
]


class AlternativeSettings(Settings):
    """Money is in any one currency."""

    value_of_time: float = Field(20, ge=0, le=1e7)  # of a person's hour
    occupancy: float = Field(1.25, gt=0, le=100)  # persons in a vehicle
    days_a_year: float | None = Field(None, gt=0, le=366)  # left empty, by the study's weekdays
    life_years: int = Field(20, ge=1, le=100)
    discount_pct: float = Field(7, ge=0, le=50)
    # These two are by the alternative's name. A cost is a present value.
    costs: dict[str, Annotated[float, Field(ge=0, le=1e15)]] = Field(default_factory=dict)
    kinds: dict[str, StandardKind] = Field(default_factory=dict)  # where its name does not say
