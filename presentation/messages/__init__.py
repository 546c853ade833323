"""Notes and errors in words. Each module here has the MESSAGES of one area.

A message is a template, filled from the note's values and its `file` and `setting`. Beside
Python's own format specifications, a template may use:

    {n:# day}  {n:# person/people}   a count with its noun
    {names:list}  {names:list 3 or}  a list, cut short after 8 names or as many as given
    {minutes:clock}                  a time of day
    {key:title}                      what a method, a measure or a calendar is called
    {title:lower}                    a title inside a sentence
    {notes:each}                     several notes, one after another

A value that is a note is worded for the same reader. Where a template will not do, a message is a
function of the values.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from string import Formatter
from typing import Any, Literal

from scenarist.analysis.notes import Note
from scenarist.analysis.times import clock
from scenarist.presentation.titles import title_of
from scenarist.presentation.wording import counted, listed, lowered

# Python's verbs take their commands' flags as keywords, so they read as the command does.
Reader = Literal["page", "command", "document"]
Template = str | Callable[..., str]


@dataclass(frozen=True)
class Advised:
    """A message and what to do about it. A document's reader can do nothing, and gets `text`."""

    text: Template
    page: Template = ""
    command: Template | None = None  # None: as on the page


Messages = dict[str, Template | Advised]


def worded(note: Note | str, reader: Reader = "page") -> str:
    if isinstance(note, str):
        return note
    message = message_for(note.code)
    parts = [message.text] if isinstance(message, Advised) else [message]
    if isinstance(message, Advised) and reader != "document":
        on_page = reader == "page" or message.command is None
        parts.append(message.page if on_page else message.command or "")
    values = dict(note.values)
    if note.file is not None:
        values["file"] = note.file
    if note.setting is not None:
        values["setting"] = note.setting if reader == "command" else _label(note.setting)
    fill = _Filler(reader).format
    texts = (fill(part, **values) if isinstance(part, str) else part(**values) for part in parts)
    return " ".join(filter(None, texts))


def sentences(notes: Iterable[Note], reader: Reader = "page") -> list[str]:
    return [worded(note, reader) for note in notes]


def message_for(code: str) -> Template | Advised:
    area, _, what = code.partition(".")
    return import_module(f"{__name__}.{area}").MESSAGES[what]


def _label(setting: str) -> str:
    """Someone who has just used a control knows it by its name, not by its path."""
    name = next(part for part in reversed(setting.split(".")) if not part.isdecimal())
    return f"“{name.replace('_', ' ').capitalize()}”"


@dataclass
class _Filler(Formatter):
    reader: Reader

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Note):
            value = worded(value, self.reader)
        match format_spec.split():
            case ["#", *noun]:
                return counted(value, *" ".join(noun).split("/"))
            case ["list", *how]:
                most = next((int(word) for word in how if word.isdecimal()), 8)
                names = (self.format_field(name, "") for name in value)
                return listed(names, most, "or" if "or" in how else "and")
            case ["clock"]:
                return clock(value)
            case ["title"]:
                return title_of(value)
            case ["lower"]:
                return lowered(value)
            case ["each"]:
                return " ".join(sentences(value, self.reader))
        return format(value, format_spec)
