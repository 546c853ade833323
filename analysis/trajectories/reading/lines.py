"""A table with a whole trip in each row, as a list of points or as WKT."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.numbers import FLOAT
from scenarist.analysis.readers.table import InputTable

_PORTO_INTERVAL = "15"


def along_lines(table: InputTable, trips: pd.DataFrame) -> pd.DataFrame:
    """Rows that hold [[x, y], ...] or LINESTRING (x y, ...), as a row for each point."""
    column = table.roles["line"]
    text = pa.array(table.text[column].fillna(""), pa.large_string())
    bare = pc.replace_substring_regex(text, r"(?i)^\s*linestring", "")
    for mark in "[](),":
        bare = pc.replace_substring(bare, mark, " ")
    bare = pc.replace_substring_regex(pc.ascii_trim_whitespace(bare), "(?i)^empty$", "")
    cells = pc.ascii_split_whitespace(bare)
    row, numbers = pc.list_parent_indices(cells).to_numpy(), pc.list_flatten(cells)
    filled = pc.not_equal(numbers, "")
    row, numbers = row[filled.to_numpy(zero_copy_only=False)], numbers.filter(filled)
    counts = np.bincount(row, minlength=len(trips))
    commas = pc.count_substring(text, ",").to_numpy()
    wrong = (counts > 0) & (
        (counts % 2 > 0) | ((commas != counts - 1) & (2 * commas != counts - 2))
    )
    brackets = pc.count_substring(text, "[").to_numpy()
    wrong |= (counts > 0) & (brackets > 0) & (2 * brackets != counts + 2)
    wrong[row[~pc.match_substring_regex(numbers, FLOAT).to_numpy(zero_copy_only=False)]] = True
    if wrong.any():
        cell = table.text[column].iloc[wrong.argmax()]
        raise InputError("gps_files.not_a_line", table.name, column=column, cell=cell)
    fixes = trips.iloc[row[::2]].reset_index(drop=True)
    fixes[["x", "y"]] = numbers.cast(pa.float64()).to_numpy().reshape(-1, 2)
    fixes["order"] = fixes.groupby(row[::2]).cumcount().astype(float)
    if "time" in table.roles:
        usual = _PORTO_INTERVAL if column.upper() == "POLYLINE" else "0"
        answer = table.ask("interval", note("gps_files.interval"), (), usual)
        interval = pd.to_numeric(answer, errors="coerce")
        if not 0 <= interval < 1e9:
            raise InputError("gps_files.not_seconds", table.name, answer=answer)
        if interval:
            table.note(note("gps_files.apart", seconds=float(interval)))
        fixes["seconds"] += fixes["order"] * (interval or np.nan)
    return fixes
