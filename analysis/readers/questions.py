"""What the analyst has said about a file, and what the file still needs to ask."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, Question
from scenarist.analysis.notes import Note, note
from scenarist.analysis.settings import FileMapping, ReadingSettings

EVERY_FILE = "*"


def mapping_for(reading: ReadingSettings, name: str, source: str) -> FileMapping:
    """All that is said of this file in particular. Its own name wins over a pattern."""
    keys = [k for k in reading.files if k not in (EVERY_FILE, name) and _names(k, name, source)]
    found = [reading.files[key] for key in (*keys, name) if key in reading.files]
    return FileMapping(
        content=next((mapping.content for mapping in reversed(found) if mapping.content), None),
        columns={role: column for mapping in found for role, column in mapping.columns.items()},
        answers={key: answer for mapping in found for key, answer in mapping.answers.items()},
    )


def unheeded(reading: ReadingSettings, reports: Sequence[FileReport]) -> list[Note]:
    """A note on each answer or column that no file had a use for, such as a mistyped one."""
    notes = []
    for pattern, said in reading.files.items():
        own = [report for report in reports if _names(pattern, report.name, report.source)]
        used = {question.key for report in own for question in report.questions}
        used |= {role.key for report in own for role in report.roles}
        unused = [key for key in (*said.answers, *said.columns) if key not in used]
        if not own:
            notes.append(note("columns.no_such_file", pattern=pattern))
        elif unused and not any(report.problem for report in own):
            notes.append(note("columns.unused_answers", keys=unused))
    return notes


def _names(pattern: str, name: str, source: str) -> bool:
    names = (name, source, PurePosixPath(name).name)
    return any(pattern == each or fnmatchcase(each.lower(), pattern.lower()) for each in names)


class FileReading:
    """What the analyst has said of one file, and what was asked and noted in reading it."""

    def __init__(self, reading: ReadingSettings, name: str, source: str) -> None:
        self.name, self.source = name, source
        self.own = mapping_for(reading, name, source)
        # What is said of every file yields to what a file itself states.
        self.general = reading.files.get(EVERY_FILE, FileMapping())
        if reading.date_order:
            self.general = self.general.changed({("answers", "date_order"): reading.date_order})
        self.chosen_content = self.own.content or self.general.content
        self.chosen_columns = self.general.columns | self.own.columns
        self.stated: dict[str, str] = {}  # by the file, or by its format
        self.asked: dict[str, Question] = {}
        self.notes: list[Note] = []

    def note(self, note: Note) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def given(self, key: str, stated: bool = False) -> str | None:
        return self.own.answers.get(key) or (None if stated else self.general.answers.get(key))

    def ask(
        self,
        key: str,
        text: Note,
        choices: Collection[str],
        default: str | None = None,
        *,
        stated: bool = False,
        why: Note | None = None,
    ) -> str:
        """The analyst's answer, else `default`. With neither, the file waits and says `why`.

        `stated` says that the default comes from the file itself. Empty `choices` take any text.
        """
        if key in self.stated:
            default, stated = self.stated[key], True
        answer = self.given(key, stated and default is not None) or default
        known = answer is not None and (not choices or answer in choices)
        self.asked[key] = Question(key, text, choices, answer if known else None)
        if answer is None:
            asked = [why, text] if why else [text]
            raise InputError("columns.unanswered", self.name, key=key, asked=asked, choices=choices)
        if not known:
            raise InputError("columns.no_choice", self.name, key=key, got=answer, choices=choices)
        return answer
