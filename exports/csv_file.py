"""Write a table as CSV that is safe to open in a spreadsheet."""

from codecs import BOM_UTF8
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

# What a spreadsheet would run. A signed number is harmless.
_FORMULA = r"^(?:[=@\t\r]|[+-].*[^\d.,eE+-]|[+-].*[^eE][+-])"
_ESCAPED_ID = r"^'(-[\w#.:-]+)$"
_NEEDS_QUOTES = r'[",\r\n]'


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
    names = _as_text(table.columns)
    # Arrow quotes all text or none. A lone empty cell would otherwise be a blank line.
    quoted = _needs_quotes(names) or (len(names) == 1 and table.isna().any(axis=None))
    arrays, plain = [], _is_ascii(names)
    for name, column in table.items():
        if column.dtype.kind in "iuf":
            rounded = column if decimals is None else column.round(decimals)
            arrays.append(pa.array(rounded, from_pandas=True))
            continue
        codes, distinct = pd.factorize(column)
        text = _as_text(pd.Index(distinct))
        if name == ids:
            text = pc.replace_substring_regex(text, _ESCAPED_ID, r"\1")
        quoted, plain = quoted or _needs_quotes(text), plain and _is_ascii(text)
        arrays.append(text.take(pa.array(codes, mask=codes < 0)))
    style = "needed" if quoted else "none"
    options = pyarrow.csv.WriteOptions(quoting_style=style, quoting_header=style)
    with path.open("wb") as file:
        file.write(BOM_UTF8 if for_excel and not plain else b"")
        pyarrow.csv.write_csv(pa.Table.from_arrays(arrays, names.to_pylist()), file, options)


def _as_text(values: pd.Index) -> pa.Array:
    text = pa.array(values.astype(str).to_numpy(object), pa.large_string())
    return pc.replace_substring_regex(text, _FORMULA, r"'\0")


def _needs_quotes(text: pa.Array) -> bool:
    return bool(pc.any(pc.match_substring_regex(text, _NEEDS_QUOTES)).as_py())


def _is_ascii(text: pa.Array) -> bool:
    return pc.all(pc.string_is_ascii(text)).as_py() is not False
