"""Reading alone: tidy tables, with no study to follow."""

from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.read_corridor import read_alone
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import Study, stage


class ReadingStudy(Study[StudySettings]):
    @stage
    def data(self) -> CorridorData:
        # TRANSITION: hand over only reading
        return read_alone(self.files, settings=self.settings, progress=self.progress)
