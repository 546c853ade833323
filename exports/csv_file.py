"""Write a table as CSV that is safe to open in a spreadsheet."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

# What a spreadsheet would run. A signed number is harmless.
_FORMULA = r"^(?:[=@\t\r]|[+-].*[^\d.,eE+-]|[+-].*[^eE][+-])"
_NEEDS_QUOTES = r'[",\r\n]'


def write_csv(table: pd.DataFrame, path: Path, decimals: int | None = 6) -> None:
    """ISO dates, empty cells for unknowns, and an apostrophe before text like a formula."""
    names = _as_text(table.columns)
    # Arrow quotes all text or none. A lone empty cell would otherwise be a blank line.
    quoted = _needs_quotes(names) or (len(names) == 1 and table.isna().any(axis=None))
    arrays = []
    for _, column in table.items():
        if column.dtype.kind in "iuf":
            rounded = column if decimals is None else column.round(decimals)
            arrays.append(pa.array(rounded, from_pandas=True))
            continue
        codes, distinct = pd.factorize(column)
        text = _as_text(pd.Index(distinct))
        quoted = quoted or _needs_quotes(text)
        arrays.append(text.take(pa.array(codes, mask=codes < 0)))
    style = "needed" if quoted else "none"
    options = pyarrow.csv.WriteOptions(quoting_style=style, quoting_header=style)
    pyarrow.csv.write_csv(pa.Table.from_arrays(arrays, names.to_pylist()), str(path), options)


def _as_text(values: pd.Index) -> pa.Array:
    text = pa.array(values.astype(str).to_numpy(object), pa.large_string())
    return pc.replace_substring_regex(text, _FORMULA, r"'\0")


def _needs_quotes(text: pa.Array) -> bool:
    return bool(pc.any(pc.match_substring_regex(text, _NEEDS_QUOTES)).as_py())
