"""A sheet's rows as SpreadsheetML. Only a Formula is ever a formula: text stays text.

XlsxWriter makes the rest of the workbook, but takes ten times as long as this over each cell.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import isfinite
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_col_to_name

_EPOCH = dt.date(1899, 12, 30).toordinal()
_LONGEST_TEXT = 32_767
# What XML cannot hold is written as _x0001_, and so is the underscore of text that looks like that.
_CODED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Formula(NamedTuple):
    text: str
    value: Any  # what it gives, for readers that do not calculate


# Its cells, then numbers that are all known and share one style.
Row = tuple[Sequence[Any], Sequence[float]]


def rows_xml(rows: Sequence[Row], styles: Sequence[int], suffix: str) -> Iterator[str]:
    """From row 2 on. `suffix` is added to the name of each sheet that a formula names."""
    columns = [f'<c s="{style}" r="{xl_col_to_name(at)}' for at, style in enumerate(styles)]
    between, sheet_end = f'</v></c><c s="{styles[-1]}"><v>', f"{suffix}!"
    for number, (cells, numbers) in enumerate(rows, 2):
        row = str(number)
        parts = [f'<row r="{row}">']
        for column, cell in zip(columns, cells, strict=False):
            if isinstance(cell, Formula):
                text, value = escape(cell.text[1:]).replace("!", sheet_end), cell.value
                if isinstance(value, str) or not (shown := _number(value)):
                    shown = _text(value) if isinstance(value, str) else ""
                    parts.append(f'{column}{row}" t="str"><f>{text}</f><v>{shown}</v></c>')
                else:
                    parts.append(f'{column}{row}"><f>{text}</f><v>{shown}</v></c>')
            elif isinstance(cell, str):
                words = f'<is><t xml:space="preserve">{_text(cell)}</t></is>'
                parts.append(f'{column}{row}" t="inlineStr">{words}</c>')
            elif cell is not None and (shown := _number(cell)):
                parts.append(f'{column}{row}"><v>{shown}</v></c>')
        if numbers:  # a cell without an address follows the one before it
            run = between.join(["%.15g"] * len(numbers)) % tuple(numbers)
            parts.append(f'{columns[len(cells)]}{row}"><v>{run}</v></c>')
        yield "".join(parts) + "</row>"


def _number(value: Any) -> str:
    """Empty if it is not known."""
    if isinstance(value, dt.date):
        return str(value.toordinal() - _EPOCH)
    return f"{float(value):.15g}" if isfinite(value) else ""


@lru_cache(4096)
def _text(words: str) -> str:
    return _CODED.sub(lambda odd: f"_x{ord(odd[0]):04X}_", escape(words[:_LONGEST_TEXT]))
