"""What the controls and buttons of a study's pages do to it."""

from collections.abc import Callable, Iterable
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import FileMapping
from scenarist.callbacks.edits import Command, Receipt
from scenarist.callbacks.page import Services
from scenarist.callbacks.patience import Patience, Unfinished
from scenarist.callbacks.study_page import StepPage
from scenarist.components.controls import OPTION, ticked
from scenarist.components.frame import STUDY_NAME
from scenarist.components.layout import message
from scenarist.workspace.mappings import save_mapping, saved_mappings
from scenarist.workspace.results import NotReady
from scenarist.workspace.study import Record, SavedStudy

_ACTION_SECONDS = 15


class StudyEditor:
    """Applies a command to the revision that the analyst was looking at."""

    def __init__(self, services: Services, path: str, receipt: Receipt) -> None:
        self.store, self.receipt, self.options = services.store, receipt, receipt.options
        self.page = StepPage(services, path, receipt.options)

    def run(self, command: Command) -> None:
        try:
            self._run(command)
        except (NotReady, Unfinished):
            raise InputError("page.not_ready") from None

    def _run(self, command: Command) -> None:
        page = self.page
        match command:
            case {"changes": list(changes)}:
                self._change((tuple(path), value) for path, value in changes)
            case {"ticks": list(path), "on": list(on), "off": list(off), "before": list(before)}:
                held = ticked(page.view, tuple(path), before)
                now = [value for value in dict.fromkeys([*held, *on]) if value not in off]
                self._change([(tuple(path), now)])
            case {"action": str(name), "argument": argument} if name in page.actions:
                action = page.actions[name]
                # It may need the results of the click before it.
                patience = Patience(page.jobs, page.results, _ACTION_SECONDS)
                settings = patience.result_of(lambda: action.apply(page.view, str(argument)))
                self._edit(lambda study: study.record.with_settings(settings))
                for option in action.clears:
                    self.options.pop(option.removeprefix(f"{OPTION}."), None)
            case {"undo": _}:
                self._edit(lambda study: study.record.undone())
            case {"redo": _}:
                self._edit(lambda study: study.record.redone())
            case {"remove": [str(file_set), str(name)]}:
                held = page.saved.record.state.files
                kept = tuple(f for f in held if (f.file_set, f.name) != (file_set, name))
                self._edit(lambda study: study.record.with_files(kept))
            case {"retry": _}:
                for task in page.awaited():
                    page.jobs.retry(page.results, task)
            case {"cancel": _}:
                for task in page.awaited():
                    page.jobs.cancel(page.results, task)
            case {"save_mapping": str(file)}:
                name = self.options.get("mapping_name") or ""
                save_mapping(self.store.home, name, self._mapping_of(file))
                self.receipt.notice = message(f"The mapping is saved as {name}.", tone="good")
            case {"use_mapping": str(file)}:
                saved = saved_mappings(self.store.home).get(self.options.get("saved_mapping") or "")
                if saved is None:
                    raise InputError("page.no_mapping")
                self._map([file], saved)
            case {"share_mapping": str(file)}:
                mapping, columns = self._mapping_of(file), self._columns()
                self._map([name for name in columns if columns[name] == columns[file]], mapping)
            case {"uploaded": _}:
                self.receipt.revision = page.saved.record.revision
            case _:
                raise InputError("page.unknown_command")

    def _edit(self, change: Callable[[SavedStudy], Record]) -> None:
        edited = self.store.edit(self.page.saved.id, change, self.receipt.revision)
        self.receipt.revision = edited.record.revision

    def _change(self, changes: Iterable[tuple[tuple[str, ...], Any]]) -> None:
        settings = {}
        for path, value in changes:
            if path[0] == OPTION:
                self.options[".".join(path[1:])] = value
            elif path == STUDY_NAME:
                self._rename(value or "")
            else:
                settings[path] = value
        if settings:
            self._edit(lambda study: study.record.with_settings(study.settings.changed(settings)))

    def _rename(self, name: str) -> None:
        self._edit(lambda study: study.record.renamed(name))

    def _map(self, files: list[str], mapping: FileMapping) -> None:
        self._change((("reading", "files", name), mapping.model_dump()) for name in files)

    def _columns(self) -> dict[str, Any]:
        return {report.name: report.columns for report in self.page.view.study.data.files}

    def _mapping_of(self, file: str) -> FileMapping:
        """What the analyst has said of the file; the rest will be recognised again the same way."""
        if file not in self._columns():
            raise InputError("page.file_gone", file=file)
        return self.page.saved.settings.reading.files.get(file, FileMapping())
