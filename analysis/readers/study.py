"""Reading alone: tidy tables, with no study to follow."""

from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.read_corridor import read_corridor
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import Study, stage


class ReadingStudy(Study[StudySettings]):
    @stage
    def data(self) -> CorridorData:
        return read_corridor(self.files, self.settings.reading, self.progress, any_clock=True)
