"""Match a table's columns to the meanings that a study looks for, by their usual names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from scenarist.analysis.readers.numbers import plain_name
from scenarist.analysis.units import Unit

PLACE_ROLES = ("group", "site", "station", "direction", "lane")
# What a name has in brackets, unless that says where it was measured.
ASIDE = r"[(\[](?!([nsew]b|[nf]s|\w+bound|(lane|dir\w*) ?\d)[)\]]).*?[)\]]"
_UNIT_WORDS = {
    "mph", "kmh", "kph", "kmph", "km", "mi", "miles", "h", "hr", "hour", "per", "m", "s", "sec",
    "secs", "seconds", "min", "mins", "minutes", "hours", "hrs", "mm", "cm", "in", "inch", "inches",
    "pct", "percent", "veh", "vehicles", "vph", "utc", "gmt", "local", "deg", "degrees", "ft",
    "mps",
}  # fmt: skip


@dataclass(frozen=True)
class Column:
    """A meaning that a column can have."""

    key: str  # presentation/roles.py has its title
    # Its usual names, best first, separated by commas. Case, spacing, punctuation and a trailing
    # unit do not matter: "travel time" matches TravelTime and "Travel_Time (min)".
    names: str
    type: Literal["text", "number", "time"] = "text"
    required: bool = False


@dataclass(frozen=True)
class Layout:
    """A kind of table. `key` is what FileMapping.content holds."""

    key: str
    columns: tuple[Column, ...]

    def lacking(self, roles: Mapping[str, str]) -> list[Column]:
        return [column for column in self.columns if column.required and column.key not in roles]


def words(name: str) -> list[str]:
    return spaced(name).split()


@lru_cache(maxsize=1 << 14)
def spaced(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain_name(name)).replace("%", " pct ")
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


@lru_cache(maxsize=1 << 14)
def squashed(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return "".join(words(name))


def says(name: str, pattern: str) -> bool:
    """Whether a name has these whole words, whatever its case and punctuation."""
    return bool(pattern and re.search(rf"\b({pattern})\b", spaced(name)))


def unit_in(name: str, units: Mapping[str, Unit | str]) -> str | None:
    """The key of the first unit, or pattern, that a name states: "kmh" in "Speed (km/h)"."""
    spellings = ((key, u if isinstance(u, str) else u.spelling) for key, u in units.items())
    return next((key for key, spelling in spellings if says(name, spelling)), None)


def column_named(name: str, columns: Sequence[str]) -> str | None:
    if name in columns:
        return name
    return next((column for column in columns if squashed(column) == squashed(name)), None)


def match_roles(
    wanted: Sequence[Column], columns: Sequence[str], given: Mapping[str, str]
) -> dict[str, str]:
    """Role key to column name. `given` comes first, then whole names, then names less a unit."""
    roles = {role.key: given[role.key] for role in wanted if role.key in given}
    for spelling in (squashed, _without_unit):
        free = [column for column in reversed(columns) if column not in roles.values()]
        by_name = {spelling(column): column for column in free}
        for role in wanted:
            for name in role.names.split(",") if role.key not in roles else ():
                if squashed(name) and squashed(name) in by_name:
                    roles[role.key] = by_name.pop(squashed(name))
                    break
    return {key: column for key, column in roles.items() if column}


@lru_cache(maxsize=1 << 14)
def _without_unit(name: str) -> str:
    parts = words(re.sub(ASIDE, "", name, flags=re.IGNORECASE))
    while len(parts) > 1 and parts[-1] in _UNIT_WORDS:
        parts.pop()
    return "".join(parts)
