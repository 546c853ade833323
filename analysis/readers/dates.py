"""Dates and times in any usual spelling.

A stamp is split at its first colon. However long the file, few distinct texts lie on either side
(the hours of a year; the seconds of an hour), and each is parsed once.
"""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.readers.numbers import distinct_text, unreadable

DateOrder = Literal["day-first", "month-first"]

NAN = float("nan")
DAY = 86_400
_EPOCH = dt.date(1970, 1, 1).toordinal()
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30).toordinal() - _EPOCH
MINGUO, _BUDDHIST = 1911, 543  # how far Taiwan's years are behind, and Thailand's ahead
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ABROAD = (
    "ene(ro)?$|gen(naio)?$|jän", "f[eé]v", "mär|mrt|maart", "a[bv]r", "(maio?|mei|mag(gio)?)$",
    "juin|giu", "juil|lug", "ao[uû]t|ago", "set(embro|tembre)?$", "okt|ott|out(ubro)?$", "nov",
    "déc|dez|dic",
)  # fmt: skip
_ZONES = {
    "z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4, "cst": -6,
    "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "akst": -9, "akdt": -8, "hst": -10,
    "eet": 2, "eest": 3, "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}  # fmt: skip
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? *")
_NUMERIC_DATE = re.compile(r"(\d{1,4}) ?[-/.年 ] ?(\d{1,2}) ?[-/.月 ] ?(\d{1,4})[.日]?")
_DATE_AND_HOUR = re.compile(r"(?:(.*?)(?:,? +(?:at |- )?|(?<=\d)[t_-]))?(\d{1,2})")
AFTER_HOUR = re.compile(
    r"(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])(?![a-z]?[sd]t)\.? ?m?\.?)? ?([a-z]{1,4})? ?"
    r"(?:([-+])(\d\d?):?(\d\d)?)?"
)
DOT_NET = r"/date\((\d{12,13})(?:([-+]\d\d)(\d\d))?\)/"  # Unix time, and the local offset
_SAS_DATE = r"^(\d\d[A-Za-z]{3}\d{2,4}|\d{8}):"  # 31MAR2024:07:30:00, 20240331:0730
_CLOCK_FIRST = (  # 7:30 PM EST on March 31, 2024
    r"(?i)^(\d\d?(?::\d\d)+(?: ?[ap]m)?(?: utc| gmt| [a-z]{1,2}[sd]t)?),? (?:on )?"
    r"([^:]+[ /.-]\d{4}|\d{4}-\d\d-\d\d)$"
)
_REORDERED = ((_SAS_DATE, r"\1 "), (_CLOCK_FIRST, r"\2 \1"))
# [start,end), start/end, start - end. The end may lack the date.
_SPAN = (
    r'^[\[(]?"?(?P<start>.*?\d:\d\d[^,/"]*?)"?(?: ?[,/–~] ?| - | to )"?'
    r'(?P<end>.*\d:\d\d.*?)"?[\])]?$'
)
_TIGHT_SPAN = r"^(?P<start>.*\d:\d\d)-(?P<end>\d\d?:\d\d(?::\d\d)?)$"
# 2024年3月31日 7時30分, 2024/3/31 下午 07:30 and their Korean like, rewritten step by step.
_EASTERN = (
    (r"(\d+) ?[年년] ?(\d+) ?[月월] ?(\d+) ?[日일] ?(\(.\))? ?", r"\1/\2/\3 "),
    (r"(\d) ?[時时시]$", r"\1:00"),
    (r"(\d) ?[時时시] ?(\d+) ?[分분] ?(\d+) ?[秒초]", r"\1:\2:\3"),
    (r"(\d) ?[時时시] ?(\d+) ?[分분]?", r"\1:\2"),
    (r":(\d)\b", r":0\1"),
    (r"(上午|午前|오전) ?(.*)", r"\2 am"),
    (r"(下午|午後|오후) ?(.*)", r"\2 pm"),
    (r" $", ""),
)
# 7:30 Uhr, 7h-8h, 7h30-7h45
_HOURS_ABROAD = (
    (r"(?i)(:\d\d) ?(uhr|uur|hrs?|hs?)\.?$", r"\1"),
    (r"(?i)^(\d\d?) ?h ?(\d\d) ?- ?\d\d? ?h ?\d*$", r"\1:\2"),
    (r"(?i)^(\d\d?) ?h? ?- ?\d\d? ?(h|uhr) ?\d*$", r"\1:00"),
)
_CLOCK = r"(\d{1,2})(?:[:._]?(\d\d))?(?::00)? ?([ap])?\.?m?\.?"
_RANGE = re.compile(
    rf"(?:h|hr|hour|t|v|vol|volume)?[ _]?{_CLOCK}(?:[ _]?(?:-|–|to|_| )[ _]?{_CLOCK})?"
)
_CLOCK_RANGE = r"^(\d\d?(?::\d\d)+) ?(?:-|–|to) ?\d\d?(?::\d\d)+$"
# Times without a colon: 0730, 073000, 7.30, 7h30, 7 pm, 07.
_BARE_TIME = re.compile(
    r"(?:(.*?)(?:,? +|(?<=\d)[t_]))?(\d{1,2}?)(?:[.h]?(\d\d)(?:\.?(\d\d))?)?h?"
    r"( ?[ap]\.?m\.?| ?utc|z)?"
)


@dataclass(frozen=True)
class Stamps:
    seconds: np.ndarray  # since 1970 as written, NaN where unknown
    offsets: np.ndarray | None = None  # seconds ahead of UTC, NaN where a stamp states none

    @property
    def written(self) -> np.ndarray:
        return as_datetimes(self.seconds)

    @property
    def utc(self) -> np.ndarray:
        """Stamps that state no offset stay as written."""
        ahead = 0 if self.offsets is None else np.nan_to_num(self.offsets)
        return as_datetimes(self.seconds - ahead)


@dataclass(frozen=True)
class ParsedStamps:
    """A column read both ways, until its date order is known."""

    codes: np.ndarray
    texts: pa.Array
    day_first: np.ndarray
    month_first: np.ndarray
    offsets: np.ndarray

    def only(self, order: DateOrder) -> list[str]:
        """The texts that are dates in this order and not in the other."""
        day, month = ~np.isnan(self.day_first), ~np.isnan(self.month_first)
        return self.texts.filter(day & ~month if order == "day-first" else month & ~day).to_pylist()

    def either(self) -> str | None:
        """A text that is a different date in each order."""
        differ = np.flatnonzero(np.abs(self.day_first - self.month_first) > 0)
        return self.texts[differ[0]].as_py() if len(differ) else None

    def spread(self, order: str) -> float:
        """Seconds from the first time to the last."""
        seconds = self.day_first if order == "day-first" else self.month_first
        return float(np.fmax.reduce(seconds) - np.fmin.reduce(seconds))

    def depends_on_order(self) -> bool:
        return not np.array_equal(self.day_first, self.month_first, equal_nan=True)

    def read(self, order: DateOrder) -> tuple[Stamps, list[tuple[str, int]]]:
        seconds = self.day_first if order == "day-first" else self.month_first
        offsets = None if np.isnan(self.offsets).all() else self.offsets[self.codes]
        failed = unreadable(self.codes, self.texts, np.isnan(seconds))
        return Stamps(seconds[self.codes], offsets), failed


def as_datetimes(seconds: np.ndarray) -> np.ndarray:
    known = ~np.isnan(seconds)
    micro = np.round(np.where(known, seconds, 0) * 1e6).astype("int64").view("datetime64[us]")
    return np.where(known, micro, np.datetime64("NaT", "us"))


def as_seconds(times: object) -> np.ndarray:
    stamps = np.asarray(times, dtype="datetime64[us]")
    return np.where(np.isnat(stamps), np.nan, stamps.view("int64") / 1e6)


def plain_iso(cells: pa.Array | pa.ChunkedArray) -> Stamps | None:
    """A column wholly in ISO form with no offsets, which Arrow reads faster still."""
    try:
        cells[:100].cast(pa.timestamp("s"))  # a failing cast is slow, so try a little first
        seconds = cells.cast(pa.timestamp("s")).cast(pa.int64()).cast(pa.float64())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
    values = seconds.to_numpy(zero_copy_only=False)
    return None if (np.abs(values) > 230 * 365 * DAY).any() else Stamps(values)


def parse_stamps(cells: pa.Array | pa.ChunkedArray) -> ParsedStamps:
    codes, texts = distinct_text(cells)
    if iso := plain_iso(texts):
        return ParsedStamps(codes, texts, iso.seconds, iso.seconds, np.full(len(texts), np.nan))
    spaced = span_edge(texts, "start")
    for written, plain in _REORDERED:
        if any(re.match(written, text[:80]) for text in texts[:3].to_pylist()):
            spaced = pc.replace_substring_regex(texts, written, plain)
    return ParsedStamps(codes, texts, *_parse(spaced, dated=True))


def span_form(texts: Sequence[str]) -> str | None:
    """The pattern of these texts, if each gives both a start and an end."""
    some = [text[:80] for text in texts[:40] if text]
    if sum(bool(re.match(_SPAN, text)) for text in some) > len(some) / 2:
        return _SPAN
    # What follows 07:00- could be an offset from UTC, but that seldom changes.
    ends = {match["end"] for text in some if (match := re.match(_TIGHT_SPAN, text))}
    return _TIGHT_SPAN if len(ends) > max(4, len(set(some)) / 4) else None


def span_edge(texts: pa.Array, edge: Literal["start", "end"]) -> pa.Array:
    """Texts that are no spans stay as they are."""
    form = span_form(texts[:40].to_pylist())
    return (
        pc.replace_substring_regex(texts, form, r"\1" if edge == "start" else r"\2")
        if form
        else texts
    )


def parse_clock(cells: pa.Array | pa.ChunkedArray) -> tuple[Stamps, list[tuple[str, int]]]:
    """Times of day as seconds after midnight. Whole numbers are hours if none is over 24."""
    codes, texts = distinct_text(cells)
    for written, plain in _HOURS_ABROAD:
        texts = pc.replace_substring_regex(texts, written, plain)
    digits = pc.utf8_is_digit(texts)
    figures = texts.filter(digits).to_pylist()
    if any(len(text) > 2 or int(text) > 24 for text in figures):
        width = 6 if sum(len(text) > 4 for text in figures) > len(figures) / 2 else 4
        texts = pc.if_else(digits, pc.utf8_lpad(texts, width, "0"), texts)
    seconds, _, offsets = _parse(pc.replace_substring_regex(texts, _CLOCK_RANGE, r"\1"), False)
    for at in np.flatnonzero(np.isnan(seconds))[:300]:
        start = slot_start(texts[at].as_py().lower()[:80])
        seconds[at] = NAN if start is None else start
    stamps = Stamps(seconds[codes], None if np.isnan(offsets).all() else offsets[codes])
    return stamps, unreadable(codes, texts, np.isnan(seconds))


def slot_start(name: str) -> int | None:
    """The seconds after midnight at which a slot such as 0730 or 7:00-7:15 pm begins."""
    match = _RANGE.fullmatch(name)
    if not match or (name.isdigit() and len(name) != 4):
        return None
    hour, minute, half, end_hour, end_minute, end_half = match.groups()
    start = int(hour) * 60 + int(minute or 0)
    if half:
        start = start % 720 + 720 * (half == "p")
    elif end_half:  # in "11:00-12:00PM" the mark belongs to the end of the range
        end = (int(end_hour) * 60 + int(end_minute or 0)) % 720 + 720 * (end_half == "p")
        start = (end - (end - start) % 720) % 1440
    return start * 60 if start <= 1440 and int(minute or 0) in range(0, 60, 5) else None


def _parse(texts: pa.Array, dated: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    for written, plain in (
        _EASTERN if len(texts) and not pc.all(pc.string_is_ascii(texts)).as_py() else ()
    ):
        texts = pc.replace_substring_regex(texts, written, plain)
    halves = pc.split_pattern(texts, ":", max_splits=1)
    starts, pieces = halves.offsets.to_numpy()[:-1], halves.values
    split = np.diff(halves.offsets.to_numpy()) == 2
    day_first, month_first, offsets = np.full((3, len(texts)), np.nan)
    if split.any():
        left = _each(pieces.take(starts[split]), _before_colon, dated)
        rest, half_day, offsets[split] = _each(pieces.take(starts[split] + 1), _after_colon)
        time = _on_the_24_hour_clock(left[2], half_day) * 3600 + rest
        day_first[split], month_first[split] = left[0] + time, left[1] + time
    if not split.all():
        whole = _each(texts.filter(~split), _without_colon, dated)
        day_first[~split], month_first[~split], offsets[~split] = whole
    return day_first, month_first, offsets


def plainly(text: str) -> str:
    for written, plain in (*_HOURS_ABROAD, _REORDERED[1], *_EASTERN * (not text.isascii())):
        text = re.sub(written, plain, text)
    return text


def _each(texts: pa.Array, parse: Callable[..., object], *arguments: object) -> np.ndarray:
    encoded = texts.dictionary_encode()
    parsed = [parse(text[:80].lower(), *arguments) for text in encoded.dictionary.to_pylist()]
    return np.array(parsed, dtype=float).T[:, encoded.indices.to_numpy()]


def _on_the_24_hour_clock(hour: np.ndarray, half_day: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(half_day) | (hour > 12), hour, hour % 12 + half_day)


@lru_cache(maxsize=1 << 16)
def _before_colon(text: str, dated: bool) -> tuple[float, float, float]:
    match = _DATE_AND_HOUR.fullmatch(text)
    if not match or int(match[2]) > (24 if dated else 48):
        return NAN, NAN, NAN
    first, second = parse_date(match[1] or "") if dated else (0, 0)
    return first, second, int(match[2])


@lru_cache(maxsize=1 << 16)
def _after_colon(text: str) -> tuple[float, float, float]:
    """Seconds into the hour; 0 for a.m. and 12 for p.m.; the offset from UTC."""
    match = AFTER_HOUR.fullmatch(" ".join(text.split()))
    if not match:
        return NAN, NAN, NAN
    minute, second, half, zone, sign, hours, minutes = match.groups()
    seconds = float((second or "0").replace(",", "."))
    if int(minute) > 59 or seconds >= 61 or (zone and zone not in _ZONES):
        return NAN, NAN, NAN
    offset = _ZONES[zone] * 3600 if zone else NAN
    if sign:
        offset = int(f"{sign}1") * (int(hours) * 3600 + int(minutes or 0) * 60)
    return int(minute) * 60 + seconds, {"a": 0, "p": 12}.get(half, NAN), offset


def _without_colon(text: str, dated: bool) -> tuple[float, float, float]:
    if dated:
        day_first, month_first = parse_date(text)
        if day_first == day_first or month_first == month_first:
            return day_first, month_first, NAN
        if re.fullmatch(r"(19|20)\d{8}(\d\d){0,2}", text):
            text = f"{text[:8]} {text[8:]}"
        elif re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", text):  # Unix time, in s or ms
            seconds = float(text) / (1000 if float(text) > 1e11 else 1)
            return seconds, seconds, 0
        elif match := re.fullmatch(DOT_NET, text):
            ahead = int(match[2] or 0) * 3600 + int(f"{(match[2] or '+')[0]}{match[3] or 0}") * 60
            return int(match[1]) / 1000 + ahead, int(match[1]) / 1000 + ahead, ahead
        elif re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):  # a spreadsheet's count of days
            seconds = round((float(text.replace(",", ".")) + _SPREADSHEET_EPOCH) * DAY)
            return seconds, seconds, NAN
    elif re.fullmatch(r"0[.,]\d{3,}|0[.,]\d", text):  # a spreadsheet's fraction of a day
        seconds = round(float(text.replace(",", ".")) * DAY)
        return seconds, seconds, NAN
    match = _BARE_TIME.fullmatch(text)
    if not match:
        return NAN, NAN, NAN
    date, hour, minute, second, ending = match.groups()
    *days, hours = _before_colon(f"{date} {hour}" if date else hour, dated)
    rest, half_day, offset = _after_colon(f"{minute or '00'}:{second or '00'}{ending or ''}")
    time = float(_on_the_24_hour_clock(np.array(hours), np.array(half_day))) * 3600 + rest
    return days[0] + time, days[1] + time, offset


@lru_cache(maxsize=1 << 16)
def parse_date(text: str) -> tuple[float, float]:
    """Midnight's seconds since 1970, read day first and read month first."""
    text = WEEKDAY.sub("", text).removeprefix("民國")
    if week := re.fullmatch(r"(\d{4})-?w([0-5]\d)-?([1-7])", text):
        return (float(from_iso_week(*np.array(week.groups(), float)[:, None])[0]),) * 2
    if re.fullmatch(r"(18|19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    if match := _NUMERIC_DATE.fullmatch(text):
        first, second, third = match.groups()
        if re.match(r"(09|1[0-2])\d([/年]|[-.]\d\d[-.]\d\d$)", text):
            first = str(int(first) + MINGUO)
        if len(first) == 4:
            return (_midnight(first, second, third),) * 2
        return _midnight(third, second, first), _midnight(third, first, second)
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b| de(?= )", "", text))
    months = list(filter(None, map(month_of, words)))
    figures = [word for word in words if word.isdigit()]
    if len(words) != 3 or len(months) != 1 or len(figures) != 2:
        return NAN, NAN
    day, year = figures[::-1] if len(figures[0]) == 4 else figures
    return (_midnight(year, str(months[0]), day),) * 2


def month_of(word: str) -> int:
    """From 1, or 0 for a word that is no month in the languages of western Europe."""
    word = word.lower()
    return next(
        (n for n, own in enumerate(_ABROAD, 1) if word[:3] == MONTHS[n - 1] or re.match(own, word)),
        0,
    )


def weekday_of(cell: str) -> float:
    """From 1 for Monday, by its number or its English name."""
    names = [*"1234567", "mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    return names.index(cell[:3].lower()) % 7 + 1 if cell[:3].lower() in names else NAN


def from_iso_week(year: np.ndarray, week: np.ndarray, day: np.ndarray) -> np.ndarray:
    """Midnight's seconds since 1970. The first week has the 4th of January."""
    years = (np.nan_to_num(year) - 1970).astype("int64").astype("datetime64[Y]")
    fourth = years.astype("datetime64[D]").astype("int64") + 3
    days = fourth - (fourth + 3) % 7 + 7 * (week - 1) + day - 1
    return np.where((year > 1900) & (week >= 1) & (week <= 53), days * DAY, np.nan)


def _midnight(year: str, month: str, day: str) -> float:
    full = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 69 else 1900)
    full -= _BUDDHIST * (2500 < full < 2620)
    try:
        date = dt.date(full, int(month), int(day))
    except (ValueError, OverflowError):
        return NAN
    return (date.toordinal() - _EPOCH) * DAY if 1700 < full < 2200 else NAN
