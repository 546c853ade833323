"""The first stages of a scenarios study: from the files to each roadway's days."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scenarist.analysis.clustering.study import ComparedStudy
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.stages import quick_stage, stage

if TYPE_CHECKING:
    from scenarist.analysis.readers.corridor import CorridorData
    from scenarist.analysis.scenarios.corridor import Corridor


class CorridorStudy(ComparedStudy[ScenarioSettings]):
    @stage
    def data(self) -> CorridorData:
        from scenarist.analysis.readers.read_corridor import read_corridor

        return read_corridor(self.files, self.settings.reading, self.progress)

    @stage
    def corridors(self) -> tuple[Corridor, ...]:
        """One for each roadway, all on the same dates."""
        from scenarist.analysis.scenarios.assembly.assemble import assemble

        return (assemble(self.data, self.settings.scope, self.progress),)

    @quick_stage
    def corridor(self) -> Corridor:
        """The roadway in view."""
        return self.corridors[0]
