"""What any study may say of a table: its columns, its dates and numbers, and its questions."""

from collections.abc import Collection, Mapping

from scenarist.analysis.inputs import Question
from scenarist.analysis.notes import Note
from scenarist.presentation.file_reports import choice_labels, totals_of
from scenarist.presentation.messages import Advised, Messages, sentences, worded
from scenarist.presentation.roles import role_title
from scenarist.presentation.wording import counted, listed, lowered

# Questions that have a flag of their own.
_FLAGS = {"date_order": "--date-order ", "timezone": "--timezone ", "scenario": "--scenario "}


def _flags_for(key: str, choices: Collection[str]) -> str:
    flag = _FLAGS.get(key, f"--answer {key}=")
    first, *others = choices or ["VALUE"]
    if len(others) == 1:
        return f"{flag}{first} or {flag}{others[0]}"
    return f"{flag}{first}" + (f" (or {listed(others, 5, 'or')})" if others else "")


def _answer_with(key: str, choices: Collection[str], **_: object) -> str:
    return f"Answer with {_flags_for(key, choices)}."


def _unread(column: str, n: int, example: str) -> str:
    what = f"{counted(n, 'cell')} of {column}" if column else counted(n, "row")
    return f"{what} could not be read, such as {example!r:.80}."


def _proposed(why: list[Note], asked: Question) -> str:
    label = choice_labels(asked).get(asked.answer or "", asked.answer or "")
    label = label if isinstance(asked.choices, Mapping) else lowered(label)  # a name keeps its case
    return " ".join([*sentences(why), worded(asked.text), f"Taken as: {label}."])


def _unconfirmed(file: str, guesses: list[Note], totals: Mapping[str, float], **_: object) -> str:
    check = f"Read so, it holds {totals_of(totals)}." if totals else ""
    return " ".join(filter(None, [f"{file} needs your confirmation.", *sentences(guesses), check]))


def _confirm_with(answers: Mapping[str, list[str]], roles: list[str], **_: object) -> str:
    flags = [f"--column {role}=NAME" for role in roles]
    flags += [_flags_for(key, choices) for key, choices in answers.items()]
    ways = "; ".join(flags or ["--column ROLE=NAME"])
    return f"If that is right, add --answer confirm=yes. Otherwise say what is, with {ways}."


def _document(suffix: str) -> str:
    pictures = [".png", ".jpg", ".jpeg", ".gif", ".bmp", ".svg", ".tif", ".tiff", ".webp", ".heic"]
    what = "a picture" if suffix in pictures else "settings" if suffix == ".toml" else "a document"
    return f"Skipped: {what}, not a table of data."


MESSAGES: Messages = {
    "confirm": "Is it read rightly?",
    "unconfirmed": Advised(_unconfirmed, "Confirm that, or correct it below.", _confirm_with),
    "proposed": _proposed,
    "as_saved": lambda asked: f"{_proposed([], asked)} That is as when the study was saved.",
    "role": lambda column, content, role, **_: (
        f"{column} was taken as the {lowered(role_title(content, role))}."
    ),
    "by_count": "It has no column names, and as many columns as the mapping {mapping!r}.",
    "undated": Advised(
        "{file} has no column of dates, and no date in its title or name. {listing}.",
        "Choose the column under the file, or type its date there.",
        "Choose the column with --column time=NAME, or give --answer date=2024-03-31.",
    ),
    "in_file": "{file}: {cause}",
    "unanswered": Advised("{file}: {asked:each}", "Answer under the file.", _answer_with),
    "no_choice": "{file}: {key} cannot be {got!r:.60}. Use {choices:list 12 or}.",
    "no_content": "{file} cannot hold {got!r}. Use {choices:list 12 or}.",
    "no_such_file": "No file is called {pattern}, so what was set for it was not used.",
    "in_no_file": "No file has a column called {name!r}. Use one of {columns:list 20 or}.",
    "unused_answers": "No file had a use for the setting of {keys:list}.",
    # Whole tables
    "document": _document,
    "left_out": "Left out, as asked.",
    "skipped": "Skipped: {cause}",
    "no_table": "{file} was skipped, and there is no table of data. Add one. {why:each}",
    "no_rows": "{file} has no rows of data. Export it again, or remove it.",
    "too_large": "{file} is over {gigabytes} GB, the most for this kind of table. Keep the rows "
    "and columns that you need.",
    # Rows
    "header_row": "Row of column names (0 for none)",
    "not_a_row": "{file}: header_row is a row's number, not {answer!r:.40}.",
    "long_rows": "{file} has {n:# row} with more cells than its {width} columns, such as "
    "{example!r:.100}. Put quotes around cells that hold the separator.",
    "closing_row": "The closing row {text!r:.60} was skipped.",
    "cut_short": "The file stops in the middle of a row, so it may be cut short.",
    "unread": _unread,
    # Columns
    "lacks": Advised(
        "{file} has no {what}. {listing}.",
        "Choose the column under the file, or remove the file.",
        "Choose the column with --column {role}=NAME, or remove the file.",
    ),
    "called": "column called {name!r}",
    "for_roles": lambda content, roles: (
        f"column for {listed(lowered(role_title(content, role)) for role in roles)}"
    ),
    "of_stations": "column for the station",
    "of_times": "column of dates and times",
    "named": "Its columns are {columns:list 12}",
    "unnamed": "It has no row of column names, so they are {columns:list 3}",
    # Numbers and times
    "decimal_mark": "Which is the decimal mark?",
    "either_mark": "{cell} could be a fraction or a number over a thousand.",
    "date_digits": "In what order are the digits of {column}?",
    "date_order": "How are the dates written?",
    "either_order": "{cell!r} could have its day or its month first.",
    "mixed_dates": "{file} mixes dates with the day first ({day!r}) and the month first "
    "({month!r}). Write them all one way, best as 2024-03-31.",
    "dates_filled": "Rows with a time and no date took the date above them.",
    "names_filled": "Rows with no {column} took the one above them.",
    "clock": "Which clock are the times on?",
    "not_utc": "The times are marked as UTC, but the quiet hours show that they are local.",
    "stamps": "What does a row's time mark?",
}
CHOICES = {
    "confirm": {"yes": "Yes"},
    "decimal_mark": {"point": "Point (1,234.5)", "comma": "Comma (1.234,5)"},
    "date_order": {"month-first": "Month first", "day-first": "Day first"},
    "clock": {
        "local": "Local wall clock",
        "standard": "Standard time",
        "utc": "UTC",
        "offset": "Its UTC offset",
    },
    "stamps": {"start": "Interval's start", "end": "Interval's end"},
}
