"""A table's values as the text shown on screen and in documents."""

import datetime as dt
import re
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

# Column to format specification, such as ".0%" or ",.1f".
Formats = Mapping[str, str]
UNKNOWN = "–"


def cell_text(value: Any, spec: str | None = None) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return UNKNOWN
    if isinstance(value, bool | np.bool_):
        return "Yes" if value else "No"
    if spec:
        text = format(value, spec)
        # What rounds to zero has no sign.
        return text[1:] if re.fullmatch(r"[+-][0.]+%?", text) else text
    if isinstance(value, dt.datetime):
        return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    if isinstance(value, Integral):
        return f"{value:,}"
    if isinstance(value, Real):
        return f"{value:,.0f}" if abs(float(value)) >= 100 else f"{value:.3g}"
    return str(value)


def is_numeric(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
