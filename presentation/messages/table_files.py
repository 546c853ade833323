"""The analyst's own table: its files, and what each column holds."""

from scenarist.presentation.messages import Messages
from scenarist.presentation.wording import listed

MESSAGES: Messages = {
    "stacked": "Stacked, in this order: {names:list}.",
    "unit_in_cells": "{column} was read as numbers in {unit}.",
    "other_sheet": "Skipped: its columns are not those of {main}, the largest table in the file.",
    "other_columns": "{file} does not have the columns of {main}, so they cannot be one table. "
    "Remove one of them, or join them first.",
    # Why a column is not clustered
    "empty": "empty",
    "an_id": "an id",
    "a_time": "a date or time",
    "free_text": "text with too many different values",
    # What it holds
    "nothing": "nothing",
    "range": "{least:,.6g} to {most:,.6g}",
    "values": lambda first, n: listed(first) + f", of {n:,} values" * (n > len(first)),
}
