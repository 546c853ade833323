"""Everything that decides a scenarios study."""

from typing import Literal, Self

from pydantic import Field, model_validator

from scenarist.analysis.clustering.settings import Choice, ClusteringSettings, ComparedSettings
from scenarist.analysis.errors import SettingError
from scenarist.analysis.scenarios.attribute_settings import AttributeSettings
from scenarist.analysis.scenarios.calibration.settings import (
    AlternativeSettings,
    CalibrationSettings,
)
from scenarist.analysis.scenarios.congestion.sizes import ScreeningSettings
from scenarist.analysis.scenarios.edit_settings import Edit, Name
from scenarist.analysis.scenarios.kept import Kept
from scenarist.analysis.scenarios.project import Project
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.scenarios.selection import DayRule
from scenarist.analysis.scenarios.simulator_settings import (
    MOST_SCHEMES,
    GrowthSettings,
    ModellingSettings,
    Scheme,
    SchemeName,
    SimulatorSettings,
)
from scenarist.analysis.settings import Settings
from scenarist.analysis.times import TimeRange, parse_range

MOST_EDITS = 200
MOST_SAVED = 20
MOST_PERIODS = 8


class SavedSelection(Settings):
    """A choice of scenarios and days, kept under a name to compare with another."""

    choice: Choice = Choice()
    day_rule: DayRule = "balanced"
    edits: tuple[Edit, ...] = Field((), max_length=MOST_EDITS)
    fingerprint: str | None = None  # of its clusters when it was saved


class PeriodChoices(Settings):
    """What each period of a study has of its own."""

    choice: Choice = Choice()
    edits: tuple[Edit, ...] = Field((), max_length=MOST_EDITS)
    saved: dict[Name, SavedSelection] = Field(default_factory=dict, max_length=MOST_SAVED)
    kept: Kept | None = None


class ScenarioSettings(ComparedSettings, PeriodChoices):
    scope: ScopeSettings = ScopeSettings()
    screening: ScreeningSettings = ScreeningSettings()
    attributes: AttributeSettings = AttributeSettings()
    clustering: ClusteringSettings = ClusteringSettings()
    day_rule: DayRule = "balanced"
    calibration: CalibrationSettings = CalibrationSettings()
    alternatives: AlternativeSettings = AlternativeSettings()
    simulator: SimulatorSettings = SimulatorSettings()
    growth: GrowthSettings = GrowthSettings()
    modelling: ModellingSettings = ModellingSettings()
    schemes: dict[SchemeName, Scheme] = Field(default_factory=dict, max_length=MOST_SCHEMES)
    project: Project = Project()
    # The settings above are those of the period and the roadway in view.
    other_periods: dict[TimeRange, PeriodChoices] = Field({}, max_length=MOST_PERIODS - 1)
    roadway: str | None = None
    weighting: Literal["calendar", "equal"] = "calendar"

    def in_period(self, period: str) -> Self:
        """With one of the other periods in view. The one that was in view keeps its choices."""
        others = dict(self.other_periods)
        chosen = others.pop(period)
        own = {name: getattr(self, name) for name in PeriodChoices.model_fields}
        others[self.scope.period or ""] = PeriodChoices(**own)
        scope = self.scope.model_copy(update={"period": period})
        if scope.same_dates_as:  # one set of choices serves them all
            others[self.scope.period or ""] = chosen
            scope = scope.model_copy(update={"same_dates_as": tuple(sorted(others))})
            return self.model_copy(update={"scope": scope, "other_periods": others})
        return self.model_copy(update={**dict(chosen), "scope": scope, "other_periods": others})

    @model_validator(mode="after")
    def _periods_differ(self) -> Self:
        if self.other_periods:
            if self.scope.period is None:
                raise SettingError("periods.unnamed", setting="scope.period")
            periods = [self.scope.period, *self.other_periods]
            if len(set(map(parse_range, periods))) < len(periods):
                raise SettingError("periods.repeated", setting="scope.period")
        return self
