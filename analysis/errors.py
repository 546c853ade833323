"""The exceptions that reach the analyst."""

from typing import Any

from scenarist.analysis.notes import Note


class InputError(Exception):
    """A file or setting that cannot be used. `note` has the cause as data."""

    def __init__(
        self,
        code: str | Note,
        /,
        file: str | None = None,
        setting: str | None = None,
        **values: Any,
    ) -> None:
        self.note = Note(code, "error", values, file, setting) if isinstance(code, str) else code
        super().__init__(self.note)

    def __str__(self) -> str:
        # The one import that runs upwards: a traceback in a notebook must read as a sentence.
        from scenarist.presentation.messages import worded

        return worded(self.note, "command")


class SettingError(InputError, ValueError):
    """Raised in a validator. Pydantic gathers these, and `Settings.parse` adds each one's path."""


class Cancelled(Exception):
    """Raised out of a progress report once the analyst has cancelled the work."""
