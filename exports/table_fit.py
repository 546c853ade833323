"""Fit a document's table to the page, so that no word or number is broken across lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

USUAL_POINTS, SMALLEST_POINTS = 8.5, 6.5
PADDING_POINTS = 4  # on each side of a cell
# In ems. A longer word, such as a checksum, may break; a longer text wraps.
_LONGEST_WORD, _LONGEST_TEXT = 14, 42
_MEASURED_AT = 100
# Arial Bold is nowhere much wider than the font that is measured.
_ALLOWANCE = 1.04


@dataclass(frozen=True)
class TableFit:
    widths: list[float]  # in points
    type_size: float


def fit_table(columns: Sequence[Sequence[str]], room: float) -> TableFit:
    """`columns` have their headings first, and `room` is in points.

    Every column fits its longest word, in smaller type if need be. What is left goes first to
    the columns that need little more to stand on one line.
    """
    least = np.array([_widest(" ".join(column).split(), _LONGEST_WORD) for column in columns])
    lines = ["\n".join(column[1:]).splitlines() for column in columns]
    wanted = np.maximum(least, [_widest(column, _LONGEST_TEXT) for column in lines])
    for_text = max(room / 2, room - 2 * PADDING_POINTS * len(columns))
    size = float(np.clip(np.floor(2 * for_text / least.sum()) / 2, SMALLEST_POINTS, USUAL_POINTS))
    ems = for_text / size
    if least.sum() > ems:
        widths = _shared(least, ems)
    else:
        widths = least + _shared(wanted - least, ems - least.sum())
        headings = np.array([_widest(column[:1], _LONGEST_WORD) for column in columns])
        widths += _shared(np.maximum(headings - widths, 0), max(0, ems - widths.sum()))
        widths += (ems - widths.sum()) * wanted / wanted.sum()
    return TableFit(list(widths * size + (room - for_text) / len(columns)), size)


def _shared(claims: np.ndarray, amount: float) -> np.ndarray:
    """Small claims are met in full, and the large ones share the rest equally."""
    given = np.zeros(len(claims))
    for served, at in enumerate(np.argsort(claims)):
        given[at] = min(claims[at], (amount - given.sum()) / (len(claims) - served))
    return given


def _widest(texts: Sequence[str], most: float) -> float:
    return min(most, max([1.0, *(sum(map(_ems, text)) for text in set(texts))]))


@lru_cache(4096)
def _ems(character: str) -> float:
    from matplotlib.font_manager import findfont, get_font  # Web workers do without matplotlib.

    font = get_font(findfont("DejaVu Sans"))
    if not font.get_char_index(ord(character)):  # most likely East Asian, which is square
        return 1.0
    font.set_size(_MEASURED_AT, 72)
    return _ALLOWANCE * font.load_char(ord(character)).linearHoriAdvance / 2**16 / _MEASURED_AT
