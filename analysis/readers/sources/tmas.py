"""The codes in FHWA's Traffic Monitoring Guide volume records."""

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.readers.numbers import by_cell
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.readers.table import InputTable

_DIRECTIONS = dict(zip("12345678", ("N", "NE", "E", "SE", "S", "SW", "W", "NW"), strict=True))
_BOTH_WAYS = ("0", "9")
_DETECTOR_FAULT = "2"
# Which part of each hour a record holds: 1 to 4 are quarters, and A to L are five minutes.
_INCREMENTS = {code: at * 900 for at, code in enumerate("1234")} | {
    code: at * 300 for at, code in enumerate("ABCDEFGHIJKL")
}


def _column(table: InputTable, name: str) -> str | None:
    is_tmas = table.stated.get("layout") == "tmas"
    return column_named(name, table.columns) if is_tmas else None


def extra_columns(table: InputTable) -> list[str]:
    return [c for c in (_column(table, "Restrictions"), _column(table, "Time increment")) if c]


def has_increments(table: InputTable) -> bool:
    column = _column(table, "Time increment")
    return bool(column and set(table.sample(column)) & set(_INCREMENTS))


def adjusted(
    table: InputTable, block: pa.Table, seconds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each record's start within the hour added on, and whether its detector was faulty."""
    faulty = np.zeros(len(block), bool)
    if column := _column(table, "Restrictions"):
        faulty = by_cell(block[column], lambda code: code == _DETECTOR_FAULT)
    if column := _column(table, "Time increment"):
        seconds = seconds + by_cell(block[column], lambda code: _INCREMENTS.get(code, 0))
    return seconds, faulty


def named(table: InputTable, labels: pd.DataFrame) -> pd.DataFrame:
    """Directions as compass points. Lane 0 is all lanes."""
    if table.stated.get("layout") != "tmas":
        return labels
    return labels.assign(
        direction=labels["direction"].replace({**_DIRECTIONS, **dict.fromkeys(_BOTH_WAYS, "both")}),
        lane=labels["lane"].replace("0", ""),
    )


def with_degrees(table: InputTable, cells: pa.Table) -> pa.Table:
    """Station records give millionths of a degree, and longitudes west with no sign."""
    for role, sign in (("latitude", 1), ("longitude", -1)):
        if table.stated.get("layout") == "tmas" and (column := table.roles.get(role)):
            values = np.abs(table.numbers(column, cells))
            degrees = pa.array(sign * np.where(values > 180, values / 1e6, values))
            cells = cells.set_column(cells.column_names.index(column), column, degrees)
    return cells
