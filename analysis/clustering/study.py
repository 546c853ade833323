"""What a study has if it compares the clustering methods on a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from scenarist.analysis.clustering.settings import ComparedSettings
from scenarist.analysis.stages import Study, stage

if TYPE_CHECKING:
    from scenarist.analysis.clustering.results import Comparison, Robustness

SettingsType = TypeVar("SettingsType", bound=ComparedSettings, covariant=True)


class ComparedStudy(Study[SettingsType]):
    @stage
    def comparison(self) -> Comparison:
        """Each study calls `compare` on a dataset of its own."""
        raise NotImplementedError

    @stage
    def robustness(self) -> Robustness:
        from scenarist.analysis.clustering.robustness import check_robustness

        return check_robustness(self.comparison, self.settings.choice, self.progress)

    @staticmethod
    def warm_up() -> None:
        from scenarist.analysis.clustering.compare import warm_up

        warm_up()
