"""What each column of a table holds: a measure, a category, or only a name for the row."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.roles import squashed, words
from scenarist.analysis.readers.time_forms import TimeForm, holds_times
from scenarist.analysis.table.codes import COUNTER_ROWS, MOST_CATEGORIES, code_kind
from scenarist.analysis.table.settings import Use

# A column with fewer numbers than this among its cells is text.
NUMERIC_SHARE = 0.8

_ID, _TIME = note("table_files.an_id"), note("table_files.a_time")
_NOT_CLUSTERED = {"id": _ID, "time": _TIME}
_UNKNOWN = {"na", "n/a", "#n/a", "nan", "null", "<na>", "?"}
_NO_EVENT = {"0", "no", "none", "false", "dry", "clear", "normal", "no incident", "no rain"}
_ID_WORDS = {"id", "uuid", "guid", "fid", "objectid"}
_DATE_WORDS = {"date", "datetime", "timestamp", "yyyymmdd"}
# These name a row only where they are the whole heading and no value repeats.
_ROW_NAMES = re.compile(
    r"(row|index|obs|observation|record|case|day|station|site|sensor|detector|key|serial|"
    r"unnamed\d*|column1|)(no|num|number|nr|code|index)?|doy|dayofyear"
)


@dataclass(frozen=True)
class ColumnProfile:
    name: str
    use: Use  # as recognised
    reason: Note | None  # why it is not clustered, if it is not
    names_rows: bool  # an id or a date
    is_event: bool
    contents: Note  # in a few words
    blanks: int


def as_categories(text: pd.Series, numbers: np.ndarray | None) -> pd.Series:
    """Numbers where every cell is one; else each spelling of a word becomes its first."""
    known = text.mask(text.str.lower().isin(_UNKNOWN))
    if numbers is not None and not np.isnan(numbers[known.notna().to_numpy()]).any():
        return pd.Series(numbers)
    plain = known.str.normalize("NFKC").str.lower().str.replace(r"\s+", " ", regex=True)
    return known.groupby(plain.str.removesuffix(".")).transform("first")


def unusual(values: pd.Series) -> np.ndarray:
    """Where a column departs from its value for "nothing happened", or else from its commonest."""
    counts = values.value_counts()
    calm = [value for value in counts.index[:MOST_CATEGORIES] if _is_calm(value)]
    return (values.notna() & ~values.isin(calm or counts.index[:1])).to_numpy()


def profile_columns(
    text: pd.DataFrame, numbers: dict[str, np.ndarray], worded: set[str], spot_codes: bool
) -> dict[str, ColumnProfile]:
    """`numbers` has the mostly numeric columns, and `worded` those of them with other text too."""
    profiles = {}
    for position, name in enumerate(text.columns):
        values = pd.Series(numbers[name]) if name in numbers else as_categories(text[name], None)
        use: Use = "number" if name in numbers else "category"
        # Such as lanes blocked: 0, 1, 2, 3+.
        if name in worded and values.nunique() <= 6 < values.count() / 3:
            use, values = "category", as_categories(text[name], None)
        may_count = position == 0 and len(numbers) > 1
        reason = _why_not(name, text[name], values, may_count, name in numbers)
        if use == "number" and not reason and text[name].str.fullmatch(r"0\d{2,}").any():
            reason = _ID  # a measure is not written with leading zeros
        names_rows = reason in (_ID, _TIME)
        if use == "number" and not reason and spot_codes:
            code = code_kind(name, values.dropna(), alone=len(numbers) == 1)
            use, reason = "category" if code == "category" else use, _NOT_CLUSTERED.get(code)
            names_rows = bool(reason) and 2 * values.nunique() >= len(values)  # a year seldom does
        profiles[name] = ColumnProfile(
            name=name,
            use="ignore" if reason else use,
            reason=reason,
            names_rows=names_rows,
            is_event=not reason and _marks_events(values),
            contents=_contents(text[name] if reason else values),
            blanks=int((text[name] if reason else values).isna().sum()),
        )
    return profiles


def _why_not(
    name: str, text: pd.Series, values: pd.Series, may_count: bool, numeric: bool
) -> Note | None:
    known, heading = values.dropna(), words(name)
    if not len(known):
        return note("table_files.empty")
    cells = text.dropna().head(200).tolist()
    if not numeric and holds_times(cells, TimeForm.DATED | TimeForm.CLOCK, NUMERIC_SHARE):
        return _TIME
    if _DATE_WORDS & {*heading[:1], *heading[-1:]} and not _has_fractions(known, below=1000):
        return _TIME
    if _has_fractions(known):
        return None
    distinct = known.nunique()
    if _ID_WORDS & {*heading[:1], *heading[-1:]}:
        return _ID
    if known.dtype.kind != "f":
        if distinct == len(known) >= 3:
            return _ID
        too_many = distinct > MOST_CATEGORIES or distinct > max(8, len(known) / 2)
        return note("table_files.free_text") if too_many else None
    if holds_times(cells, TimeForm.COMPACT, share=1):
        return _TIME
    counts_rows = may_count and len(known) >= COUNTER_ROWS and (np.diff(known) == 1).all()
    named = distinct == len(known) and _ROW_NAMES.fullmatch(squashed(name))
    return _ID if counts_rows or named else None


def _has_fractions(known: pd.Series, below: float = np.inf) -> bool:
    return known.dtype.kind == "f" and bool(((known % 1 != 0) & (known < below)).any())


def _is_calm(value: object) -> bool:
    return level_name(value).lower() in _NO_EVENT


def _marks_events(values: pd.Series) -> bool:
    """Mostly 0 or "none", or a category that is nearly always the same."""
    if values.dtype.kind == "f" and (values.min() < 0 or (values == 0).mean() <= 0.5):
        return False
    events = int(unusual(values).sum())
    calm = values.dtype.kind == "f" or any(map(_is_calm, values.dropna().unique()))
    return 3 <= events < len(values) * (0.5 if calm else 0.2)


def _contents(values: pd.Series) -> Note:
    known = values.dropna()
    if known.empty:
        return note("table_files.nothing")
    if known.dtype.kind == "f":
        return note("table_files.range", least=float(known.min()), most=float(known.max()))
    first = [f"{value:.24}" for value in known.unique()[:3]]
    return note("table_files.values", first=first, n=known.nunique())
