"""What the analyst has said about a file, and what the file still needs to ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, Question
from scenarist.analysis.settings import FileMapping, ReadingSettings
from scenarist.presentation.wording import listed

EVERY_FILE = "*"
# Questions that have a flag of their own.
_FLAGS = {"date_order": "--date-order ", "timezone": "--timezone "}


def mapping_for(reading: ReadingSettings, name: str, source: str) -> FileMapping:
    """All that is said of this file in particular. Its own name wins over a pattern."""
    keys = [k for k in reading.files if k not in (EVERY_FILE, name) and _names(k, name, source)]
    found = [reading.files[key] for key in (*keys, name) if key in reading.files]
    return FileMapping(
        content=next((mapping.content for mapping in reversed(found) if mapping.content), None),
        columns={role: column for mapping in found for role, column in mapping.columns.items()},
        answers={key: answer for mapping in found for key, answer in mapping.answers.items()},
    )


def unheeded(reading: ReadingSettings, reports: Sequence[FileReport]) -> list[str]:
    """A note on each answer or column that no file had a use for, such as a mistyped one."""
    notes = []
    for pattern, said in reading.files.items():
        own = [report for report in reports if _names(pattern, report.name, report.source)]
        used = {question.key for report in own for question in report.questions}
        used |= {role.key for report in own for role in report.roles}
        unused = [key for key in (*said.answers, *said.columns) if key not in used]
        if not own:
            notes.append(f"No file is called {pattern}, so what was set for it was not used.")
        elif unused and not any(report.problem for report in own):
            notes.append(f"No file had a use for the setting of {listed(unused)}.")
    return notes


def _names(pattern: str, name: str, source: str) -> bool:
    names = (name, source, PurePosixPath(name).name)
    return any(pattern == each or fnmatchcase(each.lower(), pattern.lower()) for each in names)


@dataclass
class Interview:
    """The questions put about one file."""

    name: str
    own: FileMapping
    general: FileMapping  # said of every file, so it yields to what a file itself states
    asked: dict[str, Question] = field(default_factory=dict)
    stated: dict[str, str] = field(default_factory=dict)  # by the file, or by its format

    @classmethod
    def about(cls, reading: ReadingSettings, name: str, source: str) -> "Interview":
        general = reading.files.get(EVERY_FILE, FileMapping())
        if reading.date_order:
            general = general.changed({("answers", "date_order"): reading.date_order})
        return cls(name, mapping_for(reading, name, source), general)

    @property
    def columns(self) -> dict[str, str]:
        """The column that the analyst has named for each role."""
        return {**self.general.columns, **self.own.columns}

    def given(self, key: str, stated: bool = False) -> str | None:
        return self.own.answers.get(key) or (None if stated else self.general.answers.get(key))

    def ask(
        self,
        key: str,
        text: str,
        choices: Mapping[str, str],
        default: str | None = None,
        *,
        stated: bool = False,
        why: str = "",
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
            cause = f"{why} " if why else ""
            raise InputError(f"{self.name}: {cause}{text} {how_to_answer(key, choices)}")
        if not known:
            raise InputError(
                f"{self.name}: {key} cannot be {answer!r:.60}. Use {listed(choices, 12, 'or')}."
            )
        return answer


def how_to_answer(key: str, choices: Mapping[str, str]) -> str:
    flag = _FLAGS.get(key, f"--answer {key}=")
    first, *others = choices or ["VALUE"]
    flags = f"{flag}{first}" + (f" (or {listed(others, 5, 'or')})" if others else "")
    if len(others) == 1:
        flags = f"{flag}{first} or {flag}{others[0]}"
    return f"Answer under the file on the Data step, or with {flags}."
