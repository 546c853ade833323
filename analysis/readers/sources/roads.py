"""Roads and directions, spelled one way."""

import re
from collections.abc import Callable

import pandas as pd

from scenarist.analysis.readers.numbers import plain_name

_COMPASS = r"(n|s|e|w|north|south|east|west)[ /-]?(?:b|bound|bd)?"
_NO_DIRECTION = re.compile(
    r"both.*|all.*|unk.*|none|null|n/?a|no direction|-+|[ns]b?/[ns]b?|[ew]b?/[ew]b?"
)
_STATES = (
    "al|ak|az|ar|ca|co|ct|de|dc|fl|ga|hi|id|il|in|ia|ks|ky|la|me|md|ma|mi|mn|ms|mo|mt|ne|nv|nh|nj|"
    "nm|ny|nc|nd|oh|ok|or|pa|ri|sc|sd|tn|tx|ut|vt|va|wa|wv|wi|wy"
)
_PREFIXES = {
    "I-": "i|ih|is|interstate",
    "US-": r"us|u\.s\.|us (?:hwy|highway|route)",
    "SR-": f"sr|sh|th|state (?:route|road|highway|hwy)|{_STATES}",
    "": "route|rte|rt|hwy|highway|freeway|fwy|",
}
_ROUTES = {
    prefix: re.compile(rf"(?:{names})[ -]?0*(\d{{1,4}})(?:\.0)?(?=$|[ /,_-]|{_COMPASS}\b)")
    for prefix, names in _PREFIXES.items()
}
_STREET = re.compile(r"\d+ (st|street|ave?|avenue|rd|road|pl|place|dr|drive)\b")
_AT_END = re.compile(rf"(?:[ _-]|(?<=\d)){_COMPASS}$")
_BOUND = re.compile(r"(?<![a-z])([nsew])(?:b|/b|orthbound|outhbound|astbound|estbound)(?![a-z])")


def direction_of(text: str) -> str:
    """N, S, E or W; "" for unknown or both; any other label tidied."""
    text = plain_name(text).lower()
    if match := re.fullmatch(_COMPASS, text.replace(".", "")):
        return match[1][0].upper()
    if _NO_DIRECTION.fullmatch(text):
        return ""
    return text.upper() if len(text) < 4 else text.capitalize()


def road_of(text: str) -> str:
    """I-5 from "I5-N" or "Interstate 5". Of "I-695 AT I-95", the first."""
    text = re.split(r" (?:at|@|/|near|past|prior to|before|after) ", plain_name(text).lower())[0]
    for prefix, route in _ROUTES.items():
        if (match := route.match(text)) and not _STREET.match(text):
            return prefix + match[1]
    return _AT_END.sub("", text).upper()


def route_in(location: str) -> str:
    """The numbered road that a location in words begins with, if it does."""
    road = road_of(location)
    return road if re.fullmatch(r"(I|US|SR)-\d+", road) else ""


def direction_in(text: str) -> str:
    """The direction in "SR57-S", "Sunnyside NB" or "I-95 north at exit 4"."""
    text = re.split(r" (?:at|@|/|to|-) ", plain_name(text).lower())[0].strip()
    match = _BOUND.search(text) or (_AT_END.search(text) if re.search(r"\d", text) else None)
    return match[1][0].upper() if match else ""


def bound_in(name: str) -> str:
    """The direction in an id such as I5_NB. A bare letter, as in 14E, may be anything."""
    found = set(_BOUND.findall(plain_name(name).lower()))
    return found.pop().upper() if len(found) == 1 else ""


def each(texts: pd.Series, tidy: Callable[[str], object]) -> pd.Series:
    """`tidy` of every text, called once for each distinct one."""
    tidied = {text: tidy(text) for text in texts.unique()}
    if len(tidied) == 1:  # as of every column that a file lacks, and mapping is slow
        return pd.Series(*tidied.values(), index=texts.index)
    return texts.map(tidied)


def same_road(one: str, other: str) -> bool:
    """Whether they are equal, or one is the other's bare number."""
    return one == other or one == other.rpartition("-")[2] or other == one.rpartition("-")[2]
