"""Write a table as CSV that is safe to open in a spreadsheet."""

import re
from codecs import BOM_UTF8
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

# What a spreadsheet would run. A signed number is harmless.
_FORMULA = re.compile(r"[=@\t\r]|[+-].*[^0-9.,eE+-]|[+-].*[^eE][+-]")
_ESCAPED_ID = re.compile(r"'-[\w#.:-]+", re.ASCII)


def write_csv(
    table: pd.DataFrame,
    path: Path,
    decimals: int | None = 6,
    *,
    for_excel: bool = False,
    ids: str | None = None,
) -> None:
    """ISO dates, empty cells for unknowns, and an apostrophe before text like a formula.

    Excel reads UTF-8 only after a byte-order mark, which simulators do not expect. So there is one
    only `for_excel`, and only if some text is not ASCII. A simulator must find the column of
    `ids` as it is, so there an id such as -4711#0, which can call nothing, gets no apostrophe.
    """
    names, arrays = _as_text(table.columns), []
    written = "".join(names)
    for name, column in table.items():
        if column.dtype.kind in "iuf":
            rounded = column if decimals is None else column.round(decimals)
            arrays.append(pa.array(rounded, from_pandas=True))
            continue
        codes, distinct = pd.factorize(column)
        texts = _as_text(pd.Index(distinct))
        if name == ids:
            texts = [text[1:] if _ESCAPED_ID.fullmatch(text) else text for text in texts]
        written += "".join(texts)
        arrays.append(pa.array(texts, pa.large_string()).take(pa.array(codes, mask=codes < 0)))
    # Arrow quotes all text or none. A lone empty cell would otherwise be a blank line.
    lone_blank = len(names) == 1 and table.isna().any(axis=None)
    style = "needed" if lone_blank or any(mark in written for mark in '",\r\n') else "none"
    options = pyarrow.csv.WriteOptions(quoting_style=style, quoting_header=style)
    with path.open("wb") as file:
        file.write(BOM_UTF8 if for_excel and not written.isascii() else b"")
        pyarrow.csv.write_csv(pa.Table.from_arrays(arrays, names), file, options)


def _as_text(values: pd.Index) -> list[str]:
    texts = values.astype(str).to_numpy(object).tolist()
    return [f"'{text}" if _FORMULA.match(text) else text for text in texts]
