"""What the controls and buttons of a study's pages do to it."""

from collections.abc import Iterable
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.callbacks.edits import Command
from scenarist.callbacks.file_commands import FileEditor
from scenarist.callbacks.patience import Patience, Unfinished
from scenarist.components.controls import OPTION
from scenarist.components.frame import STUDY_NAME

_WAIT_SECONDS = 15


class StudyEditor(FileEditor):
    """Applies a command to the revision that the analyst was looking at."""

    def run(self, command: Command) -> None:
        # It may need the results of the click before it.
        patience = Patience(self.page.jobs, self.page.results, _WAIT_SECONDS)
        try:
            patience.result_of(lambda: self._run(command))
        except Unfinished as job:
            raise InputError(job.state.failure or "page.not_ready") from None

    def _run(self, command: Command) -> None:
        page = self.page
        match command:
            case {"changes": list(changes)}:
                self._change((tuple(path), value) for path, value in changes)
            case {"ticks": list(path), "on": list(on), "off": list(off), "before": list(before)}:
                held = page.view.ticked(tuple(path), before)
                now = [value for value in dict.fromkeys([*held, *on]) if value not in off]
                self._change([(tuple(path), now)])
            case {"action": str(name), "argument": argument} if name in page.actions:
                action = page.actions[name]
                self.save(action.apply(page.view, str(argument)))
                for option in action.clears:
                    self.options.pop(option.removeprefix(f"{OPTION}."), None)
            case {"undo": _}:
                self.edit(lambda study: study.record.undone())
            case {"redo": _}:
                self.edit(lambda study: study.record.redone())
            case {"retry": _}:
                for task in page.awaited():
                    page.jobs.retry(page.results, task)
            case {"cancel": _}:
                for task in page.awaited():
                    page.jobs.cancel(page.results, task)
            case _:
                self.run_on_files(command)

    def _change(self, changes: Iterable[tuple[tuple[str, ...], Any]]) -> None:
        settings = {}
        for path, value in changes:
            if path[0] == OPTION:
                self.options[".".join(path[1:])] = value
            elif path == STUDY_NAME:
                self._rename(value or "")
            else:
                settings[path] = value
                match path:
                    case (*_, "files", file, "content") | (*_, "files", file, "columns", _):
                        self.options["file"] = file  # Its card stays open in mid-mapping.
        if settings:
            self.edit(lambda study: study.record.with_settings(study.settings.changed(settings)))

    def _rename(self, name: str) -> None:
        self.edit(lambda study: study.record.renamed(name))
