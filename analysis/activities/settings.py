"""The settings of an activity patterns study."""

from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import ReadingSettings, Settings, StudySettings
from scenarist.analysis.times import DayType, TimeOfDay

SLICE_LENGTHS = (5, 10, 15, 20, 30, 60)
MOST_CLUSTERS = 20
# Gap opening and extension, against 10 for a match.
PENALTIES = {"Low": (1.0, 0.1), "High": (8.0, 3.0)}

KRule = Literal["patterns", "silhouette"]


class DiarySettings(Settings):
    day_start: TimeOfDay | None = None  # found from the diaries
    slice_minutes: int | None = None  # 15, or the length of the file's own slices
    days: DayType = "all"
    weighted: bool = True
    travellers_only: bool = False
    send_home: bool = True  # end a last activity whose trip home was evidently not reported
    # An activity as the file has it, to its name here. Those given one name are merged.
    activities: dict[str, str] = Field(default_factory=dict)

    @field_validator("slice_minutes")
    @classmethod
    def _divides_an_hour(cls, minutes: int | None) -> int | None:
        if minutes is not None and minutes not in SLICE_LENGTHS:
            raise SettingError("activities.slice_length", given=minutes, valid=SLICE_LENGTHS)
        return minutes


class AlignmentSettings(Settings):
    gap_open: float = Field(PENALTIES["Low"][0], ge=0, le=1000)
    gap_extend: float = Field(PENALTIES["Low"][1], ge=0, le=1000)
    match: float = Field(10, gt=0, le=1000)
    mismatch: float = Field(0, ge=-1000, le=0)
    # The part of a match that is for being at the same kind of place.
    # Left empty, it is half where the diaries record places, and none where they do not.
    location_weight: float | None = Field(None, ge=0, le=1)
    compare: Literal["slices", "spells"] = "slices"
    free_end_gaps: bool = False


class FuzzySettings(Settings):
    exponent: float | None = Field(None, gt=1, le=5)  # 1.2, or lower where that collapses
    max_k: int = Field(8, ge=2, le=MOST_CLUSTERS)
    starts: int = Field(10, ge=1, le=100)


class PatternChoice(Settings):
    k: int | None = Field(None, ge=2, le=MOST_CLUSTERS)
    rule: KRule = "patterns"  # for a k that is left empty
    # A cluster's automatic name, at any k, to the analyst's own. It follows those persons.
    names: dict[str, str] = Field(default_factory=dict)


class ModelSettings(Settings):
    attributes: tuple[str, ...] = ()  # empty: every recognised person and household attribute


class ActivitySettings(StudySettings):
    diaries: DiarySettings = DiarySettings()
    alignment: AlignmentSettings = AlignmentSettings()
    choice: PatternChoice = PatternChoice()
    fuzzy: FuzzySettings = Field(FuzzySettings(), validate_default=True)
    model: ModelSettings = ModelSettings()
    # Apart from `reading`, so that correcting a table of new persons clusters nothing again.
    new_reading: ReadingSettings = ReadingSettings()

    @field_validator("fuzzy")
    @classmethod
    def _reaches_the_chosen_k(cls, fuzzy: FuzzySettings, info: ValidationInfo) -> FuzzySettings:
        chosen = info.data.get("choice", PatternChoice()).k or 0
        return fuzzy.model_copy(update={"max_k": max(fuzzy.max_k, chosen)})
