"""What the controls and buttons of a study's pages do to it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.settings import FileMapping
from scenarist.callbacks.messages import Command, Page, Request, Services
from scenarist.callbacks.study_page import awaited, step_named, view_of
from scenarist.components.controls import OPTION
from scenarist.components.frame import STUDY_NAME
from scenarist.components.layout import message
from scenarist.components.step import Step
from scenarist.workspace.mappings import save_mapping, saved_mappings
from scenarist.workspace.results import NotReady, Results
from scenarist.workspace.study import Record, SavedStudy


class StudyEditor:
    """Applies one request's commands, each to the revision that the analyst was looking at."""

    def __init__(
        self, services: Services, study: SavedStudy, slug: str, request: Request, page: Page
    ) -> None:
        self.services, self.study, self.page = services, study, page
        self.step: Step = step_named(study.kind, slug)
        self.revision = request.revision

    def run(self, command: Command) -> None:
        match command:
            case {"changes": list(changes)}:
                self._change((tuple(path), value) for path, value in changes)
            case {"action": str(name), "argument": argument} if name in self.step.actions:
                self._act(name, str(argument))
            case {"undo": _}:
                self._edit(lambda study: study.record.undone())
            case {"redo": _}:
                self._edit(lambda study: study.record.redone())
            case {"remove": [str(file_set), str(name)]}:
                self._remove(file_set, name)
            case {"download": str(name)}:
                self.page.download = name
                self._control_jobs(self.services.jobs.retry)
            case {"retry": _}:
                self._control_jobs(self.services.jobs.retry)
            case {"cancel": _}:
                self._control_jobs(self.services.jobs.cancel)
                self.page.download = None
            case {"save_mapping": str(file)}:
                name = self.page.options.get("mapping_name") or ""
                save_mapping(
                    self.services.store.home, name, _in_force(self.study, self._report(file))
                )
                self.page.notice = message(f"The mapping is saved as {name}.", tone="good")
            case {"use_mapping": str(file)}:
                self._use_mapping(file)
            case {"share_mapping": str(file)}:
                self._share_mapping(self._report(file))
            case {"uploaded": _}:
                self.revision = self.study.record.revision
            case _:
                raise InputError("That cannot be done on this page. Reload it and try again.")

    def _edit(self, change: Callable[[SavedStudy], Record]) -> None:
        self.study = self.services.store.edit(self.study.id, change, self.revision)
        self.revision = self.study.record.revision

    def _change(self, changes: Iterable[tuple[tuple[str, ...], Any]]) -> None:
        settings = {}
        for path, value in changes:
            if path[0] == OPTION:
                self.page.options[".".join(path[1:])] = value
            elif path == STUDY_NAME:
                self._rename(value or "")
            else:
                settings[path] = value
        if settings:
            self._edit(lambda study: study.record.with_settings(study.settings.changed(settings)))

    def _rename(self, name: str) -> None:
        self._edit(lambda study: study.record.renamed(name))

    def _act(self, name: str, argument: str) -> None:
        action = self.step.actions[name]
        with _when_ready():
            view = view_of(self.services, Results(self.study), self.page.options)
            settings = action.apply(view, argument)
        self._edit(lambda study: study.record.with_settings(settings))
        for option in action.clears:
            self.page.options.pop(option.removeprefix(f"{OPTION}."), None)

    def _remove(self, file_set: str, name: str) -> None:
        held = self.study.record.state.files
        kept = tuple(file for file in held if (file.file_set, file.name) != (file_set, name))
        self._edit(lambda study: study.record.with_files(kept))

    def _control_jobs(self, control: Callable[..., None]) -> None:
        results = Results(self.study)
        for task in awaited(
            results,
            self.step,
            view_of(self.services, results, self.page.options),
            self.page.download,
        ):
            control(results, task)

    def _use_mapping(self, file: str) -> None:
        saved = saved_mappings(self.services.store.home)
        mapping = saved.get(self.page.options.get("saved_mapping") or "")
        if mapping is None:
            raise InputError("Pick a saved mapping first.")
        self._change([(("reading", "files", file), mapping.model_dump())])

    def _share_mapping(self, model: FileReport) -> None:
        mapping = _in_force(self.study, model).model_dump()
        alike = [r.name for r in self._reports() if r.columns == model.columns]
        self._change((("reading", "files", name), mapping) for name in alike)

    def _reports(self) -> tuple[FileReport, ...]:
        with _when_ready():
            return tuple(Results(self.study).study.data.files)

    def _report(self, name: str) -> FileReport:
        for report in self._reports():
            if report.name == name:
                return report
        raise InputError(f"{name} is no longer in this study.")


@contextmanager
def _when_ready() -> Iterator[None]:
    try:
        yield
    except NotReady:
        raise InputError(
            "The results are still being worked out. Try again when they show."
        ) from None


def _in_force(study: SavedStudy, report: FileReport) -> FileMapping:
    """What the analyst has said of the file; the rest will be recognised again the same way."""
    return study.settings.reading.files.get(report.name, FileMapping())
