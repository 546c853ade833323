"""Run a study from files on disk into an output folder, as the commands do."""

import shutil
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Generic

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.notes import Note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.readers.questions import unheeded
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.settings import ReadingSettings, StudySettings
from scenarist.analysis.stages import FILES
from scenarist.exports.files import write_files
from scenarist.presentation.messages import sentences
from scenarist.workspace.input_folders import gather_files
from scenarist.workspace.kinds.kind import Kind, StudyType
from scenarist.workspace.out_folder import staged_folder
from scenarist.workspace.settings_file import SETTINGS_NAME, settings_text


class LocalRun(Generic[StudyType]):
    """A study on files that lie on this machine. Its stages are kept in memory."""

    usual_folder = Path("results")

    def __init__(
        self,
        kind: Kind[StudyType],
        settings: StudySettings,
        paths: Mapping[str, Sequence[Path]],
        scratch: Path,
        progress: Progress = silent,
        *,
        reusable: bool = False,
    ) -> None:
        self.kind, self.paths, self.writer = kind, paths, kind.writer or kind.key
        self.inputs = {}
        for name in kind.file_sets:
            # A further set of files, such as model runs, may well be another command's results.
            files = gather_files(paths.get(name, ()), "*" if name == FILES else self.writer)
            self.inputs[name] = InputFiles(files, scratch, reusable)
        if not self.inputs[FILES].files:
            raise InputError("running.no_files")
        # Checksums are slow, and matter only to a run whose work is taken up by another.
        file_key = partial(_checksums, self.inputs) if reusable else str
        self.study = kind.study(settings, self.inputs.__getitem__, progress, file_key=file_key)

    def summary(self) -> list[str]:
        self.study.require_readable()
        lines = list(self.kind.summary(self.study))
        # A mistyped answer must not pass for one that was used.
        reading, reports = self.reading()
        unused = sentences(unheeded(reading, reports)) if reports else []
        return lines + [line for line in unused if line not in lines]

    def reading(self) -> tuple[ReadingSettings, Sequence[FileReport]]:
        """What was said of the files that the command is given, and how they were read."""
        return self.study.settings.reading, self.study.data.files

    def require_column(self, name: str) -> None:
        """One named for every file may be lacking in some. Lacking in all, it is mistyped."""
        columns = list(dict.fromkeys(c for report in self.reading()[1] for c in report.columns))
        if columns and not column_named(name, columns):
            raise InputError("columns.in_no_file", name=name, columns=columns)

    def write(self, out: Path, *, documents: bool = True) -> list[Note]:
        """Write the outputs and a settings.toml that repeats the run: all of them or none.

        The notes name the analyst's own files that were left as they are.
        """
        self.study.require_readable()
        inputs = {file.path.resolve() for files in self.inputs.values() for file in files.files}
        with staged_folder(out, self.writer, inputs) as staging:
            folder = staging.folder
            for output in self.kind.outputs:
                if documents or not output.slow:
                    files = output.files(self.study)
                    self.study.progress(1, f"Writing: {output.title}")
                    write_files(files, folder)
            named = {
                file_set: [self._lasting_path(path, folder) for path in paths]
                for file_set, paths in self.paths.items()
            }
            text = settings_text(self.kind, self.study.settings, named)
            (folder / self.settings_name(out)).write_text(text, encoding="utf-8")
        if self.kind.after_writing:
            self.kind.after_writing(out)
        return staging.notes

    def settings_name(self, out: Path) -> str:
        return SETTINGS_NAME

    def _lasting_path(self, path: Path, folder: Path) -> str:
        """A table that was handed over in memory lies in scratch, so the results take a copy."""
        if not path.is_relative_to(self.inputs[FILES].scratch):
            return str(path.resolve())
        (folder / "inputs").mkdir(exist_ok=True)
        shutil.copyfile(path, folder / "inputs" / path.name)
        return f"inputs/{path.name}"


def _checksums(inputs: Mapping[str, InputFiles], file_set: str) -> object:
    return [(file.name, file.sha256) for file in inputs[file_set].files]
