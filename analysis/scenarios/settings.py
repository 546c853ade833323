"""Everything that decides a scenarios study."""

from pydantic import Field
from scenarist.analysis.clustering.settings import Choice, ClusteringSettings, ComparedSettings
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings, SimulatorSettings
from scenarist.analysis.scenarios.edit_settings import Edit, Name
from scenarist.analysis.scenarios.scope_settings import AttributeSettings, ScopeSettings
from scenarist.analysis.scenarios.selection import DayRule
from scenarist.analysis.settings import Settings

MOST_EDITS = 200
MOST_SAVED = 20


class SavedSelection(Settings):
    """A choice of scenarios and days, kept under a name to compare with another."""

    choice: Choice = Choice()
    day_rule: DayRule = "fhwa"
    edits: tuple[Edit, ...] = Field((), max_length=MOST_EDITS)
    fingerprint: str | None = None  # of its clusters when it was saved


class ScenarioSettings(ComparedSettings):
    scope: ScopeSettings = ScopeSettings()
    attributes: AttributeSettings = AttributeSettings()
    clustering: ClusteringSettings = ClusteringSettings()
    choice: Choice = Choice()
    day_rule: DayRule = "fhwa"
    edits: tuple[Edit, ...] = Field((), max_length=MOST_EDITS)
    saved: dict[Name, SavedSelection] = Field(default_factory=dict, max_length=MOST_SAVED)
    calibration: CalibrationSettings = CalibrationSettings()
    simulator: SimulatorSettings = SimulatorSettings()
