"""Whole numbers that measure nothing: parts of a date, codes and row numbers."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from scenarist.analysis.readers.roles import words

MOST_CATEGORIES = 50
# Shorter runs of 1, 2, 3 are as likely to be measurements.
COUNTER_ROWS = 12

# Each pattern is of a whole heading, in words. "Crashes per year" and "route miles" are measures.
_NUMBERED = r"( (no|num|number|nr|code|cd))?"
_OF = r"((?!per |by |a )\w+ )?"
_DATE_PARTS = {
    rf"{_OF}(year|yr|fy|yyyy)": (1800, 2200),
    r"(month|mo)( of year)?": (0, 12),
    r"(week|wk)( of year)?": (0, 53),
    r"(quarter|qtr)": (1, 4),
    r"day( of (month|year))?|doy": (1, 366),
    r"hour( of day)?": (0, 24),
    r"year month|yyyymm": (180001, 220012),
}
_IDS = re.compile(
    rf"({_OF}(zip|zipcode|postcode|postal|fips|geoid|taz|tmc)|row|line|seq|sequence|obs|serial|"
    rf"station|site|sensor|detector|route|rte|highway|segment|link|county|district|tract|state){_NUMBERED}"
)
_CATEGORIES = re.compile(
    rf"((?!.*\b(per|by)\b).+ )?(code|cd|type|class|category)|"
    rf"(weekday|dow|day of week|direction|region|zone){_NUMBERED}"
)


def code_kind(name: str, known: pd.Series, alone: bool) -> Literal["id", "time", "category", ""]:
    """Empty for a measure. `alone` says that the table has no other column of numbers."""
    if (known % 1).any():
        return ""
    heading, values = " ".join(words(name)), known.unique()
    for part, (least, most) in _DATE_PARTS.items():
        if re.fullmatch(f"({part}){_NUMBERED}", heading) and known.between(least, most).all():
            return "time"
    if _IDS.fullmatch(heading):
        return "id"
    if _CATEGORIES.fullmatch(heading):
        return "category" if len(values) <= min(MOST_CATEGORIES, max(8, len(known) / 2)) else "id"
    # 1, 2, 3 and so on to the last row, perhaps over again where tables were stacked.
    counts_up = np.array_equal(values, np.arange(len(values)) + 1)
    steps_by_one = ((np.diff(known) == 1) | (known.iloc[1:] == 1)).all()
    return "id" if counts_up and steps_by_one and len(values) >= COUNTER_ROWS and not alone else ""
