"""The exceptions that reach the analyst."""

from collections.abc import Callable
from typing import Any, ClassVar

from scenarist.analysis.notes import Note


class InputError(Exception):
    """A file or setting that cannot be used. `note` has the cause as data."""

    # The package sets this, so that a traceback in a notebook reads as a sentence.
    words: ClassVar[Callable[[Note], str]] = repr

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
        return InputError.words(self.note)


class SettingError(InputError, ValueError):
    """Raised in a validator. Pydantic gathers these, and `Settings.parse` adds each one's path."""


class Cancelled(Exception):
    """Raised out of a progress report once the analyst has cancelled the work."""
