"""The stages of the activity patterns study."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.stages import FileSet, Study, quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.activities.results import (
        Diaries,
        MembershipModel,
        Patterns,
        PenaltyComparison,
        Prediction,
        Survey,
        Sweep,
    )


class ActivityStudy(Study[ActivitySettings]):
    new_persons = FileSet()

    @stage
    def data(self) -> Survey:
        from scenarist.analysis.activities.reading import read_survey

        # TRANSITION: hand over only reading
        return read_survey(self.files, settings=self.settings, progress=self.progress)

    @stage
    def diaries(self) -> Diaries:
        from scenarist.analysis.activities.diaries import diaries_stage

        # TRANSITION: hand over only diaries
        return diaries_stage(self.data, settings=self.settings, progress=self.progress)

    @stage
    def sweep(self) -> Sweep:
        from scenarist.analysis.activities.sweep import sweep_stage

        # TRANSITION: hand over only alignment, fuzzy, seed
        return sweep_stage(self.diaries, settings=self.settings, progress=self.progress)

    @stage
    def penalties(self) -> PenaltyComparison:
        from scenarist.analysis.activities.sweep import penalties_stage

        # TRANSITION: hand over only alignment, fuzzy, seed
        return penalties_stage(
            self.diaries, self.sweep, settings=self.settings, progress=self.progress
        )

    @quick_stage
    def patterns(self) -> Patterns:
        from scenarist.analysis.activities.patterns import patterns_stage

        # TRANSITION: hand over only choice
        return patterns_stage(
            self.diaries, self.sweep, settings=self.settings, progress=self.progress
        )

    @stage
    def model(self) -> MembershipModel:
        from scenarist.analysis.activities.model import model_stage

        # TRANSITION: hand over only model, seed
        return model_stage(
            self.diaries, self.patterns, settings=self.settings, progress=self.progress
        )

    @stage
    def newcomers(self) -> Survey:
        from scenarist.analysis.activities.reading import read_new_persons

        # TRANSITION: hand over only reading, new_reading
        return read_new_persons(self.new_persons, settings=self.settings, progress=self.progress)

    @stage
    def prediction(self) -> Prediction:
        from scenarist.analysis.activities.prediction import prediction_stage

        # TRANSITION: hand over only seed
        return prediction_stage(
            self.data,
            self.newcomers,
            self.diaries,
            self.patterns,
            self.model,
            settings=self.settings,
            progress=self.progress,
        )

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.activities.sweep import warm_up

        warm_up()
