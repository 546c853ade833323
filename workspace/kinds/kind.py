"""A kind of study as it is offered: its stages, its downloads, its summary and its example."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import Study
from scenarist.exports.files import Files
from scenarist.presentation.charts import Chart

StudyType = TypeVar("StudyType", bound=Study[Any])


class ExampleWriter(Protocol):
    def __call__(
        self, folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
    ) -> None: ...


@dataclass(frozen=True)
class Example:
    title: str
    write: ExampleWriter


@dataclass(frozen=True)
class Output(Generic[StudyType]):
    name: str
    title: str
    files: Callable[[StudyType], Files]  # at the top of a module, since jobs pickle it
    slow: bool = False  # a document: written by a job, and skipped by --no-documents

    @property
    def description(self) -> str:
        """For the Export step: the first line of its function's docstring."""
        return (self.files.__doc__ or "").partition("\n")[0]


@dataclass(frozen=True)
class Kind(Generic[StudyType]):
    key: str
    study: type[StudyType]
    outputs: Sequence[Output[StudyType]]
    summary: Callable[[StudyType], Sequence[str]]  # the lines that the command prints
    charts: Callable[[StudyType], Mapping[str, Chart | None]]  # by their names in Python
    title: str = ""
    purpose: str = ""  # one sentence, for the home page
    files_wanted: str = ""  # one sentence, for the drop zone
    example: Example | None = None
    # Settings that would hold the study to its present result. They apply after an upgrade.
    pins: Callable[[StudyType], dict[str, Any]] | None = None
    after_writing: Callable[[Path], None] | None = None  # given the folder that a run has filled
    writer: str = ""  # where two kinds share a key, what tells their files apart in one folder

    @property
    def settings(self) -> type[StudySettings]:
        return self.study.settings_model

    @property
    def file_sets(self) -> list[str]:
        return self.study.file_sets()

    def output(self, name: str) -> Output[StudyType]:
        for output in self.outputs:
            if output.name == name:
                return output
        raise InputError("studies.unknown_download", name=name)
