"""What any study may say of a table: its columns, its dates and numbers, and its questions."""

from collections.abc import Collection

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import counted, listed

# Questions that have a flag of their own.
_FLAGS = {"date_order": "--date-order ", "timezone": "--timezone ", "scenario": "--scenario "}


def _answer_with(key: str, choices: Collection[str], **_: object) -> str:
    flag = _FLAGS.get(key, f"--answer {key}=")
    first, *others = choices or ["VALUE"]
    if len(others) == 1:
        return f"Answer with {flag}{first} or {flag}{others[0]}."
    return f"Answer with {flag}{first}" + (f" (or {listed(others, 5, 'or')})." if others else ".")


def _unread(column: str, n: int, example: str) -> str:
    what = f"{counted(n, 'cell')} of {column}" if column else counted(n, "row")
    return f"{what} could not be read, such as {example!r:.80}."


MESSAGES: Messages = {
    "in_file": "{file}: {cause}",
    "unanswered": Advised("{file}: {asked:each}", "Answer under the file.", _answer_with),
    "no_choice": "{file}: {key} cannot be {got!r:.60}. Use {choices:list 12 or}.",
    "no_content": "{file} cannot hold {got!r}. Use {choices:list 12 or}.",
    "no_such_file": "No file is called {pattern}, so what was set for it was not used.",
    "unused_answers": "No file had a use for the setting of {keys:list}.",
    # Whole tables
    "document": "Skipped: a document, not data.",
    "left_out": "Left out, as asked.",
    "skipped": "Skipped: {cause}",
    "no_table": "{file} was skipped, and there is no table of data. Add one.",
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
    "for_roles": "column for {labels:list}",
    "of_times": "column of dates and times",
    "named": "Its columns are {columns:list 12}",
    "unnamed": "It has no row of column names, so they are {columns:list 3}",
    # Numbers and times
    "decimal_mark": "Which is the decimal mark?",
    "either_mark": "{cell} could be a fraction or a number over a thousand.",
    "date_order": "Which comes first in the dates?",
    "either_order": "{cell!r} could have its day or its month first.",
    "mixed_dates": "{file} mixes dates with the day first ({day!r}) and the month first "
    "({month!r}). Write them all one way, best as 2024-03-31.",
    "dates_filled": "Rows with a time and no date took the date above them.",
    "clock": "Which clock are the times on?",
    "not_utc": "The times are marked as UTC, but the quiet hours show that they are local.",
    "stamps": "What does a row's time mark?",
}
CHOICES = {
    "decimal_mark": {"point": "A point (1,234.5)", "comma": "A comma (1.234,5)"},
    "date_order": {"month-first": "Month first (03/31)", "day-first": "Day first (31/03)"},
    "clock": {
        "local": "Local wall clock",
        "standard": "Standard time all year",
        "utc": "UTC",
        "offset": "The file's UTC offset",
    },
    "stamps": {"start": "The start of its interval", "end": "The end of its interval"},
}
