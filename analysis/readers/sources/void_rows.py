"""Rows that a table itself marks as nothing that happened: forecasts, faults and false alarms."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from scenarist.analysis.notes import note
from scenarist.analysis.readers.numbers import by_cell
from scenarist.analysis.readers.roles import spaced
from scenarist.analysis.readers.table import InputTable

RowTests = list[tuple[str, Callable[[str], object]]]  # a column, and whether a cell voids its row
UNOBSERVED = re.compile(
    r"forecast(ed)?|fcst|predict(ed|ion)|projected|prognose|(\w+ )?(fault|error|failure)|faulty"
    r"|bad|invalid|not valid|failed|suspect|rejected|erroneous|malfunction\w*|off ?line"
)
CALLED_OFF = re.compile(
    r"cancell?ed( \w+)*|false (alarm|call|report)|unfounded|duplicate( \w+)?|void(ed)?"
    r"|(system )?test( (event|incident|call|only))?|entered in error"
)
_NO, _YES = re.compile("0( 0)?|false|no?"), re.compile("1( 0)?|true|y(es)?")
# Columns of yes or no, by their whole names, and the answer that voids a row.
_FLAGS = {
    r"(is |data )?(valid|ok|good)( flag)?": _NO,
    r"(is |data )?(invalid|error|fault|suspect|cancell?ed|false alarm|duplicate)( flag)?": _YES,
}


def void_rows(table: InputTable, words: re.Pattern[str]) -> RowTests:
    """The columns that give some rows such a word and others none."""
    if table.known_format:
        return []
    found = {}
    for column in dict.fromkeys([*table.spare(), *table.columns_for(["type", "class", "group"])]):
        if (distinct := table.values.distinct([column])) < 50:
            texts = table.values.texts(column)
            own = next((a for n, a in _FLAGS.items() if re.fullmatch(n, spaced(column))), words)
            void = {text for text in texts if own.fullmatch(spaced(text))}
            void = {text for text in void if not spaced(text).startswith("no ")}  # "No error"
            if 0 < len(void) < distinct:
                found[column] = void
    if not found:
        return []
    column = next(iter(found))
    why = note("corridor.marked_void", column=column, words=sorted(found[column]))
    text, kinds = note("corridor.void"), ("leave-out", "keep")
    kept = table.ask("void", text, kinds, why=why, proposed="leave-out") == "keep"
    return [(column, void.__contains__) for column, void in found.items() if not kept]


def without(cells: pa.Table, left_out: RowTests) -> pa.Table:
    for column, test in left_out:
        if len(cells):
            cells = cells.filter(~np.asarray(by_cell(cells[column], test), bool))
    return cells
