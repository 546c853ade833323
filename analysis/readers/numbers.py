"""Cells as text and as numbers, however they were typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

DecimalMark = Literal[".", ","]

_CODES = np.array([99.9, 255, 999, 9999])
NO_VALUE = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "<na>", "\\n", "missing"}
    | {"no data", "no data."}
    | {"m", "*", "-", "--", "---", "–", "—", ".", "?", "#value!", "#div/0!", "#ref!", "#num!"}
)

# A mark is certainly decimal unless it could be setting off thousands.
_SHOWS = {
    mark: re.compile(
        rf"[-+]?(\d*{m}(\d{{1,2}}|\d{{4,}})|(0?|\d{{4,}}){m}\d+|\d{{1,3}}({other}\d{{3}})+{m}\d+"
        rf"|\d{{1,3}}({other}\d{{3}}){{2,}})([eE][-+]?\d+)?"
    )
    for mark, m, other in ((".", r"\.", ","), (",", ",", r"\."))
}
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_ORNAMENT = r"^[$€£]|[%$€£]$|[\s'’\x{a0}\x{202f}\x{2009}]"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
FLOAT = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"


def distinct_text(cells: pa.Array | pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
    """Each cell's position among the distinct texts, so that each is parsed once. Blank is ""."""
    if isinstance(cells, pa.ChunkedArray):
        cells = cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()
    if pa.types.is_dictionary(cells.type):
        cells = cells.dictionary_decode()
    encoded = cells.dictionary_encode(null_encoding="encode")
    return encoded.indices.to_numpy(), as_typed(encoded.dictionary).fill_null("")


def by_cell(cells: pa.Array | pa.ChunkedArray, judge: Callable[[str], object]) -> np.ndarray:
    """`judge` of every cell's text, called once for each distinct one."""
    codes, texts = distinct_text(cells)
    return np.array([judge(text) for text in texts.to_pylist()])[codes]


def as_typed(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Trimmed text, without the guards that keep a spreadsheet from changing or running it."""
    text = pc.utf8_trim_whitespace(cells.cast(pa.string()))
    if pc.any(pc.or_(pc.starts_with(text, "'"), pc.starts_with(text, '="'))).as_py():
        text = pc.replace_substring_regex(text, r"""(?s)^="(.*)"$|^'([=@+\t\r-].*)$""", r"\1\2")
    return text


@lru_cache(maxsize=1 << 16)
def plain_name(name: str) -> str:
    """One spelling for names that differ only by Unicode form, width or the kind of space."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).split())


class Spellings(dict[str, str]):
    """By a key that its spellings share, the one to show: a plain one if any was ever typed.

    Retyped or saved again, a name may also change its case, and a number gain a ".0".
    """

    def plain(self, name: str) -> str:
        key = re.sub(r"^(\d+)\.0$", r"\1", plain_name(name).casefold())
        if self.setdefault(key, name) != name:
            self[key] = min(name, self[key], key=lambda own: (own != plain_name(own), own))
        return key


def decimal_mark(texts: Iterable[str]) -> DecimalMark | None:
    """The mark that most of these cells can only be using, if any shows it."""
    marked = [text.strip() for text in texts if "." in text or "," in text]
    points, commas = (sum(bool(_SHOWS[mark].fullmatch(text)) for text in marked) for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def parse_numbers(
    cells: pa.Array | pa.ChunkedArray, plain: bool, settle: Callable[[str], DecimalMark]
) -> tuple[np.ndarray, list[tuple[str, int]]]:
    """Floats, and each text that is no number with its count.

    `plain` says that 1.234 is known to be a fraction. `settle` is called with such a cell where
    the column does not show its decimal mark.
    """
    if plain or not pa.types.is_string(cells.type):
        try:
            cells[:200].cast(pa.float64())  # a failing cast is slow, so try a little first
            values = cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
            if not np.isinf(values).any():
                return values, []
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            pass
    codes, texts = distinct_text(cells)
    bare = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKC"), _ORNAMENT, "")
    bare = pc.replace_substring_regex(bare, r"^−(.*)$|^\((.*)\)$|^([\d.,]+)-$", r"-\1\2\3")
    marked = bare.filter(pc.match_substring_regex(bare, r"^[-+]?[\d.,]*[.,]")).to_pylist()
    mark = decimal_mark(marked[:5000])
    if mark is None:
        either = next(filter(_EITHER.fullmatch, marked), None)
        mark = settle(either) if either else "."
    group = "," if mark == "." else "."
    grouped = pc.match_substring_regex(bare, rf"^[-+]?\d{{1,3}}([{group}]\d{{3}})+([{mark}]\d*)?$")
    bare = pc.if_else(grouped, pc.replace_substring(bare, group, ""), bare)
    bare = pc.replace_substring(bare, ",", ".")
    is_number = pc.match_substring_regex(bare, FLOAT)
    values = pc.if_else(is_number, bare, None).cast(pa.float64()).to_numpy(zero_copy_only=False)
    values = np.where(np.isinf(values), np.nan, values)
    return values[codes], unreadable(codes, texts, np.isnan(values))


def unreadable(codes: np.ndarray, texts: pa.Array, failed: np.ndarray) -> list[tuple[str, int]]:
    """The failed texts that do not just say "no value", each with how many cells hold it."""
    places = np.flatnonzero(failed)
    found = [
        (text, at)
        for text, at in zip(texts.take(places).to_pylist(), places, strict=True)
        if text.lower() not in NO_VALUE
    ]
    counts = np.bincount(codes, minlength=len(texts)) if found else codes
    return [(text, int(counts[at])) for text, at in found]


def stands_for_none(
    values: np.ndarray, codes: np.ndarray = _CODES, reach: float = 0.1
) -> np.ndarray:
    """Codes such as 255 that could be readings, but come far oftener than any figure near them."""
    found = np.zeros(len(values), bool)
    for code in codes[np.fmax.reduce(values, initial=0) + 0.01 >= codes].astype(values.dtype):
        near = values[(values > (1 - reach) * code) & (values < (1 + reach) * code)]
        others = np.unique(near[near != code], return_counts=True)[1].max(initial=0)
        if max(4 * others, 2) < np.count_nonzero(near == code) < len(values) / 2:
            found |= values == code
    return found
