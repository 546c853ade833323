"""Settings for a simulator's input files, and for the model that the study fits itself."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from scenarist.analysis.errors import SettingError
from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES, AlternativeName
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES
from scenarist.analysis.scenarios.edit_settings import Name
from scenarist.analysis.settings import Settings

MOST_SCHEMES = 12
SchemeKind = AlternativeName | Literal["added_lane"]
# Its usual size, its least and its most: in lanes, or in percent as for STANDARD_SIZES.
SCHEME_SIZES: dict[SchemeKind, tuple[float, float, float]] = {
    "added_lane": (1, 1, 3),
    "wider_bottleneck": (STANDARD_SIZES["wider_bottleneck"], -50, 100),
    "faster_clearance": (STANDARD_SIZES["faster_clearance"], 0, 100),
    "weather_response": (STANDARD_SIZES["weather_response"], 0, 100),
    "ramp_metering": (STANDARD_SIZES["ramp_metering"], 0, 15),
    "growth": (STANDARD_SIZES["growth"], -50, 50),
}
AnnualRate = Annotated[float, Field(ge=-10, le=10)]


def _not_base(name: str) -> str:
    if name.casefold() == "base":
        raise SettingError("modelling.base_name")
    return name


SchemeName = Annotated[Name, AfterValidator(_not_base)]


class SimulatorSettings(Settings):
    warm_up_minutes: int = Field(30, ge=0, le=LEAD_MINUTES)


class GrowthSettings(Settings):
    design_year: int | None = Field(None, ge=1990, le=2100)
    rate_pct: AnnualRate = 0  # a year, compounded
    # By the station or counted ramp at which traffic joins.
    entry_pct: dict[str, AnnualRate] = Field(default_factory=dict)


class ModellingSettings(Settings):
    fit: bool = False  # whether the study builds and fits a SUMO model of each day
    after_drop: int = 0  # the last drop of output before then; a later one is a later attempt


class Scheme(Settings):
    """An alternative to run on the fitted models."""

    kind: SchemeKind
    size: float | None = None
    # The stations that it runs from and to, or the one that its ramp joins before. By default,
    # the main bottleneck.
    first: str | None = None
    last: str | None = None
    meter_vph: float | None = Field(None, ge=200, le=4000)  # no gate in SUMO passes under 180

    @property
    def amount(self) -> float:
        return SCHEME_SIZES[self.kind][0] if self.size is None else self.size

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        _, least, most = SCHEME_SIZES[self.kind]
        if not least <= self.amount <= most or (self.kind == "added_lane" and self.amount % 1):
            raise SettingError(
                "modelling.size", kind=self.kind, size=self.amount, least=least, most=most
            )
        return self
