"""The stages of the activity patterns study."""

from scenarist.analysis.activities.results import (
    Diaries,
    FuzzySweep,
    Importance,
    MembershipModel,
    Patterns,
    PenaltyComparison,
    Prediction,
    Survey,
)
from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.stages import FileSet, Study, quick_stage, stage


class ActivityStudy(Study[ActivitySettings]):
    new_persons = FileSet()

    @stage
    def data(self) -> Survey:
        from scenarist.analysis.activities.reading import read_survey

        return read_survey(self.files, self.settings.reading, self.progress)

    @stage
    def diaries(self) -> Diaries:
        from scenarist.analysis.activities.diaries import build_diaries

        return build_diaries(self.data, self.settings.diaries, self.progress)

    @stage
    def sweep(self) -> FuzzySweep:
        from scenarist.analysis.activities.sweep import sweep_diaries

        return sweep_diaries(
            self.diaries,
            self.settings.alignment,
            self.settings.fuzzy,
            self.settings.seed,
            self.progress,
        )

    @stage
    def penalties(self) -> PenaltyComparison:
        from scenarist.analysis.activities.penalties import compare_penalties

        return compare_penalties(
            self.diaries,
            self.sweep,
            self.settings.alignment,
            self.settings.fuzzy,
            self.settings.seed,
            self.progress,
        )

    @quick_stage
    def patterns(self) -> Patterns:
        from scenarist.analysis.activities.patterns import describe_patterns

        return describe_patterns(self.diaries, self.sweep, self.settings.choice)

    @stage
    def model(self) -> MembershipModel:
        from scenarist.analysis.activities.model import membership_model

        return membership_model(
            self.diaries,
            self.patterns,
            self.settings.model.attributes,
            self.settings.seed,
            self.progress,
        )

    @stage
    def importance(self) -> tuple[Importance, ...]:
        from scenarist.analysis.activities.importance import rank_attributes

        return rank_attributes(
            self.diaries, self.patterns, self.model, self.settings.seed, self.progress
        )

    @stage
    def newcomers(self) -> Survey:
        from scenarist.analysis.activities.reading import read_new_persons

        return read_new_persons(
            self.new_persons, self.settings.reading, self.settings.new_reading, self.progress
        )

    @stage
    def prediction(self) -> Prediction:
        from scenarist.analysis.activities.prediction import predict_memberships

        return predict_memberships(
            self.data,
            self.newcomers,
            self.diaries,
            self.patterns,
            self.model,
            self.settings.seed,
            self.progress,
        )

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.activities.sweep import warm_up

        warm_up()
