"""What the analyst can choose in a climate study."""

import re
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from scenarist.analysis.climate.site import Site, with_units
from scenarist.analysis.clustering.settings import known_method
from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings, StudySettings

MOST_ZONES = 500
COMPARED = ("average-kmeans", "average", "kmeans")  # always computed, the default first
LINKAGES = ("ward", "complete", "centroid", "single")
ZONE_METHODS = (*COMPARED, *LINKAGES)


def year_span(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{4})\s*(?:(?:[-–—:]|to|\.\.)\s*(\d{4}))?\s*", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise SettingError("climate.not_years", given=text)
    return int(match[1]), int(match[2] or match[1])


class ClimateScope(Settings):
    """Whatever is left empty is worked out from the data, and the study says how."""

    years: str | None = None
    layout: Literal["annual", "mean"] = "annual"
    parameters: tuple[str, ...] = ()
    # Type I: the share of a parameter's years that may be estimated at a station.
    fill_pct: int | None = Field(None, ge=0, le=50)
    # Whether stations and vital parameters with gaps are kept, by estimates from other stations.
    estimate: bool = True

    @field_validator("years", mode="before")
    @classmethod
    def _years(cls, years: Any) -> str | None:
        return None if years is None else "{}-{}".format(*year_span(str(years)))


class ZoneChoice(Settings):
    method: str = COMPARED[0]
    k: int | None = Field(None, ge=2, le=MOST_ZONES)  # None: suggested

    @field_validator("method")
    @classmethod
    def _method(cls, method: str) -> str:
        return known_method(method, ZONE_METHODS)


class ClimateSettings(StudySettings):
    scope: ClimateScope = ClimateScope()
    most_zones: int = Field(200, ge=10, le=MOST_ZONES)  # how far the statistics are charted
    hold_pct: int = Field(90, ge=0, le=99)  # of the variation, by the suggested zones
    choice: ZoneChoice = ZoneChoice()
    site: Site = Site()

    @model_validator(mode="before")
    @classmethod
    def _site_units(cls, values: Any) -> Any:
        site = values.get("site") if isinstance(values, dict) else None
        if not isinstance(site, dict) or not isinstance(site.get("climate"), dict):
            return values
        climate = with_units(site["climate"], values.get("units", "us"))
        return {**values, "site": {**site, "climate": climate}}
