"""What the buttons about a study's files and their mappings do."""

from collections.abc import Callable
from contextlib import suppress

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.readers.questions import reusable, same_headers
from scenarist.analysis.settings import FileMapping, StudySettings
from scenarist.analysis.stages import FILES
from scenarist.callbacks.edits import Command, Receipt
from scenarist.callbacks.page import Services
from scenarist.callbacks.study_page import StepPage
from scenarist.components.layout import message
from scenarist.components.upload import upload_notice
from scenarist.workspace import mappings
from scenarist.workspace.archive import import_study
from scenarist.workspace.file_edits import in_place_of_namesakes, without_file
from scenarist.workspace.results import NotReady
from scenarist.workspace.study import Record, SavedStudy
from scenarist.workspace.uploads import dropped_as, finished_upload


class FileEditor:
    def __init__(self, services: Services, path: str, receipt: Receipt) -> None:
        self.services, self.store, self.receipt = services, services.store, receipt
        self.page, self.options = StepPage(services, path, receipt.options), receipt.options
        self.settings = self.page.saved.settings

    def run_on_files(self, command: Command) -> None:
        home = self.store.home
        match command:
            case {"uploaded": dict(answer)}:
                self.receipt.revision = self.page.saved.record.revision
                self.receipt.notice = upload_notice(answer)
                self.options.pop("file", None)  # so that a new file's question shows
            case {"remove": [str(file_set), str(name)]}:
                self.edit(lambda study: without_file(study, file_set, name))
            case {"replace": [str(file_set), list(names)]}:
                settings = self._outliving(names) if file_set == FILES else self.settings
                self.edit(lambda study: in_place_of_namesakes(study, file_set, names, settings))
            case {"import": {"upload": str(upload), "name": str(name), "size": int(size)}}:
                arrival = finished_upload(self.page.saved.folder, upload, name, size)
                self.receipt.go_to = self.services.study_url(import_study(self.store, arrival).id)
            case {"save_mapping": str(file)}:
                mapping = self._mapping_of(file)
                name = mappings.save_mapping(home, self.options.get("mapping_name") or "", mapping)
                self._share(file, mappings.key_for(name), mapping)
                self.options.pop("mapping_name", None)
                self.receipt.notice = message(f"The mapping is saved as {name}.", tone="good")
            case {"share_mapping": str(file)}:
                self._share(file, f"columns of {file}", self._mapping_of(file))
            case {"use_mapping": str(file)}:
                saved = mappings.saved_mappings(home).get(self.options.get("saved_mapping") or "")
                if saved is None:
                    raise InputError("page.no_mapping")
                own = saved.model_copy(update={"headers": ()})
                self.save(self.settings.changed({("reading", "files", file): own}))
            case {"delete_mapping": str(name)}:
                self._delete(name)
            case _:
                raise InputError("page.unknown_command")

    def edit(self, change: Callable[[SavedStudy], Record]) -> None:
        edited = self.store.edit(self.page.saved.id, change, self.receipt.revision)
        self.receipt.revision = edited.record.revision

    def save(self, settings: StudySettings) -> None:
        self.edit(lambda study: study.record.with_settings(settings))

    def _reports(self) -> list[FileReport]:
        return list(self.page.view.study.data.files)

    def _mapping_of(self, file: str) -> FileMapping:
        report = next((report for report in self._reports() if report.name == file), None)
        if report is None:
            raise InputError("page.file_gone", file=file)
        if report.problem or not report.used or not report.columns:
            raise InputError("page.not_mapped", file=file)
        self.options["file"] = file  # Its card stays open.
        return reusable(report, self.settings.reading)

    def _share(self, file: str, key: str, mapping: FileMapping) -> None:
        """What was said of other files with its columns gives way, unless they were left out."""
        parts = [("content",), ("columns",), *(("answers", asked) for asked in mapping.answers)]
        superseded = {
            ("reading", "files", report.name, *part): None
            for report in self._reports()
            if report.name in self.settings.reading.files.keys() - {file}
            and report.used
            and same_headers(report.columns, mapping.headers)
            for part in parts
        }
        self.save(mappings.with_mapping(self.settings.changed(superseded), key, mapping))

    def _outliving(self, names: list[str]) -> StudySettings:
        """A mapping made by hand is for a file's columns, so it serves a corrected file too."""
        settings, replaced = self.settings, set(map(dropped_as, names))
        with suppress(NotReady, InputError):
            for report in self._reports():
                by_hand = report.source in replaced and report.name in settings.reading.files
                if by_hand and not report.problem and report.used:
                    mapping = reusable(report, settings.reading)
                    settings = mappings.with_mapping(settings, f"columns of {report.name}", mapping)
        return settings

    def _delete(self, name: str) -> None:
        """Other studies keep their copies."""
        self.save(self.settings.changed({("reading", "files", mappings.key_for(name)): None}))
        mappings.delete_mapping(self.store.home, name)
        self.receipt.notice = message(f"The mapping {name} is deleted.")
