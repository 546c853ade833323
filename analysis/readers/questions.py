"""What the analyst has said about a file, and what the file still needs to ask."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, Guess, Question
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.roles import squashed
from scenarist.analysis.settings import FileMapping, ReadingSettings

EVERY_FILE = "*"
CONFIRM = "confirm"
# Answers that are true of one file, and not of the next one with the same columns.
_ONE_FILE_ONLY = ("covers", "date", "gauge")


def pinned(reading: ReadingSettings, names: Collection[str]) -> ReadingSettings:
    """A key that is one of these files' names means that file alone, whatever else it matches."""
    files = {
        key: said.model_copy(update={"exact": True})
        if key in names or (key.rpartition("/")[0] in names and "*" not in key)
        else said
        for key, said in reading.files.items()
    }
    return reading.model_copy(update={"files": files})


def mapping_for(reading: ReadingSettings, name: str, source: str) -> FileMapping:
    """All that is said of this file by name. Its own name wins over a pattern."""
    keys = [k for k, said in reading.files.items() if _names(k, said, name, source)]
    keys = sorted((key for key in keys if key != EVERY_FILE), key=lambda key: key == name)
    return _layered([reading.files[key] for key in keys])


def reusable(report: FileReport, reading: ReadingSettings) -> FileMapping:
    """How this table is read, as a mapping for any other that has the same columns."""
    earlier = reading.files.get(report.mapping, FileMapping())
    said = _layered([earlier, mapping_for(reading, report.name, report.source)])
    roles = {role.key: role.column for role in report.roles if role.column}
    answers = {key: answer for key, answer in said.answers.items() if key not in _ONE_FILE_ONLY}
    # What was confirmed carries over, but the next file may need guesses of its own.
    answers.pop(CONFIRM, None)
    carried = replace(report, guesses=tuple(g for g in report.guesses if g.key != "gauge"))
    answers |= {CONFIRM: confirmation(carried)} if carried.guesses else {}
    asked = {question.key for question in report.questions} - set(_ONE_FILE_ONLY)
    answers |= {guess.key: guess.answer for guess in report.guesses if guess.key in asked}
    return FileMapping(
        content=report.content,
        columns=roles | said.columns,
        answers=answers,
        headers=report.columns,
    )


def confirmation(report: FileReport) -> str:
    """An answer to CONFIRM that accepts this table's present guesses, where "yes" accepts any."""
    return ",".join(guess.key for guess in report.guesses)


def same_headers(one: Sequence[str], other: Sequence[str]) -> bool:
    return bool(one) and set(map(squashed, one)) - {""} == set(map(squashed, other)) - {""}


def confirmed(report: FileReport, reading: ReadingSettings) -> FileReport:
    """A table that was read on guesses waits, with one question for them all."""
    if not report.guesses or report.problem:
        return report
    said = FileReading(reading, report.name, report.source)
    said.adopt(report.mapping)
    # A mapping cannot vouch for a file that it fits only by its number of columns.
    by_name = any(guess.key == "headers" for guess in report.guesses)
    answer = (FileReading(reading, report.name, report.source) if by_name else said).given(CONFIRM)
    question = Question(CONFIRM, note("columns.confirm"), ("yes",), None)
    others = [each for each in report.questions if each.key != CONFIRM]
    if answer == "yes" or {guess.key for guess in report.guesses} <= {*(answer or "").split(",")}:
        notes = (*report.notes, *(g.text for g in report.guesses if g.text not in report.notes))
        return replace(report, notes=notes, questions=(*others, replace(question, answer="yes")))
    problem = InputError(
        "columns.unconfirmed",
        report.name,
        guesses=[guess.text for guess in report.guesses],
        totals=report.totals,
        answers={
            guess.key: [guess.answer, *(c for c in question.choices if c != guess.answer)]
            for guess in report.guesses
            for question in report.questions
            if question.key == guess.key
        },
        roles=[g.key for g in report.guesses if any(r.key == g.key for r in report.roles)],
    )
    return replace(report, problem=problem.note, questions=(question, *others))


def unheeded(reading: ReadingSettings, reports: Sequence[FileReport]) -> list[Note]:
    """A note on each answer or column that no file had a use for, such as a mistyped one."""
    notes = []
    for pattern, said in reading.files.items():
        if said.headers:
            continue
        own = [report for report in reports if _names(pattern, said, report.name, report.source)]
        used = {CONFIRM, *(question.key for report in own for question in report.questions)}
        used |= {role.key for report in own for role in report.roles}
        unused = [key for key in (*said.answers, *said.columns) if key not in used]
        if not own:
            notes.append(note("columns.no_such_file", pattern=pattern))
        elif unused and not any(report.problem for report in own):
            notes.append(note("columns.unused_answers", keys=unused))
    return notes


def _layered(mappings: Sequence[FileMapping]) -> FileMapping:
    """Later ones win."""
    return FileMapping(
        content=next((each.content for each in reversed(mappings) if each.content), None),
        columns={role: column for each in mappings for role, column in each.columns.items()},
        answers={key: answer for each in mappings for key, answer in each.answers.items()},
        assumed={key: answer for each in mappings for key, answer in each.assumed.items()},
    )


def _names(pattern: str, said: FileMapping, name: str, source: str) -> bool:
    if said.headers or said.exact:
        return not said.headers and (name == pattern or name.startswith(f"{pattern}/"))
    names = (name, source, PurePosixPath(name).name)
    return any(pattern == each or fnmatchcase(each.lower(), pattern.lower()) for each in names)


class FileReading:
    """What the analyst has said of one file, and what was asked and noted in reading it."""

    def __init__(self, reading: ReadingSettings, name: str, source: str) -> None:
        self.name, self.source, self.reading = name, source, reading
        self.own = mapping_for(reading, name, source)
        # What is said of every file yields to what a file itself states.
        self.general = reading.files.get(EVERY_FILE, FileMapping())
        if reading.date_order:
            self.general = self.general.changed({("answers", "date_order"): reading.date_order})
        self.assumed = self.general.assumed | self.own.assumed
        self.mapping = ""
        self.stated: dict[str, str] = {}  # by the file, or by its format
        self.asked: dict[str, Question] = {}
        self.notes: list[Note] = []
        self.guesses: dict[str, Guess] = {}

    @property
    def chosen_content(self) -> str | None:
        return self.own.content or self.general.content

    @property
    def chosen_columns(self) -> dict[str, str]:
        return self.general.columns | self.own.columns

    def saved_by(self, last_format: int) -> bool:
        """Whether it was in a study saved in this format or before, whose results must stand."""
        return bool(self.assumed) and self.assumed.get("format", "2") <= str(last_format)

    def adopt(self, key: str) -> None:
        """Take a mapping made for these headers, beneath what is said of this file by name."""
        if key:
            shared = self.reading.files[key]
            # Dates that show their own order outrank another file's.
            order = FileMapping(
                answers={k: a for k, a in shared.answers.items() if k == "date_order"}
            )
            self.general = _layered([self.general, order])
            self.own = _layered([shared.changed({("answers", "date_order"): None}), self.own])
            self.mapping = key

    def guess(self, key: str, answer: str, text: Note) -> None:
        self.guesses[key] = Guess(key, answer, text)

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
        proposed: str | None = None,
    ) -> str:
        """The analyst's answer, else `default`. With neither, the file waits and says `why`.

        `stated` says that the default comes from the file itself. Empty `choices` take any text.
        With `proposed`, reading goes on with that answer, and waits at the end to be confirmed.
        """
        if key in self.stated:
            default, stated = self.stated[key], True
        answer = self.given(key, stated and default is not None) or default
        if answer is None and proposed is not None and key in self.assumed:
            answer = self.assumed[key]
            if answer != proposed:
                self.note(note("columns.as_saved", asked=Question(key, text, choices, answer)))
        elif answer is None and proposed is not None:
            answer, asked_as = proposed, Question(key, text, choices, proposed)
            self.guess(key, answer, note("columns.proposed", why=[why] * bool(why), asked=asked_as))
        known = answer is not None and (not choices or answer in choices)
        self.asked[key] = Question(key, text, choices, answer if known else None)
        if answer is None:
            asked = [why, text] if why else [text]
            raise InputError("columns.unanswered", self.name, key=key, asked=asked, choices=choices)
        if not known:
            raise InputError("columns.no_choice", self.name, key=key, got=answer, choices=choices)
        return answer
