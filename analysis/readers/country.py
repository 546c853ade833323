"""What the files show of where the corridor is. That decides bare speeds' unit, and holidays.

A file's signs are a country's code, or "abroad" (outside the United States), "miles" and "km".
Month-first dates are none: Canada's portals write them, and a spreadsheet rewrites dates.
"""

import re
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files

import numpy as np

from scenarist.analysis.readers.formats.format import title_text
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.table import InputTable

# Longitudes, and the latitudes there of the contiguous states' borders, drawn a little inside.
_NORTH = (
    (-125, -123.2, -123.1, -95, -89.5, -84.4, -83.06, -83.05, -80, -78.9, -76.3, -74.7, -71, -67),
    (48.2, 48.2, 49, 49, 48, 46.4, 42.3, 41.6, 42.2, 43, 43.9, 44.9, 45, 45.1),
)  # fmt: skip
_SOUTH = (
    (-125, -117, -114.7, -111, -106.6, -106.3, -103, -101, -99.5, -97.4, -80, -79.9, -67),
    (33, 32.6, 32.7, 31.4, 31.8, 31.76, 29.6, 29.5, 27.6, 26, 24.5, 31, 41),
)  # fmt: skip
_US_ROUTE = r"(?i)(?<![a-z\d])(i|us|interstate)[- ]\d{1,3}(?!\d)"


def signs_in(table: InputTable) -> frozenset[str]:
    """From its format, its headings, its title and its first rows."""
    title, roles = title_text(table), table.roles
    about = " ".join([*table.columns, table.member.stem, title])
    signs = {table.stated.get("country") or country_of_zone(table.stated.get("zone"))}
    signs |= {"miles" * says(about, "mph|mi|miles?|mile ?(post|marker|point)|postmile|abs pm")}
    signs |= {"miles" * ("looks_miles" in table.stated)}
    signs |= {"km" * says(about, "km|kmh|kph|kilometres?|kilometers?")}
    places = [
        cell for r in ("road", "location") if r in roles for cell in table.sample(roles[r])[:5]
    ]
    posts = says(" ".join(table.columns), "milepost(?! mi)|mile marker|postmile")
    if re.search(_US_ROUTE, " ".join(places)) or (
        posts and says(about, "mph") and "km" not in signs
    ):
        signs.add("US")
    if {"latitude", "longitude"} <= set(roles):
        title = ",".join("".join(table.sample(roles[r])[:1]) for r in ("latitude", "longitude"))
    if position := re.search(r"(?<![\d.])(-?\d\d?\.\d+), ?(-?\d{1,3}\.\d+)", title):
        signs.add(_sign_of_position(float(position[1]), float(position[2])))
    return frozenset(filter(None, signs))


def country_from(zone: str | None, signs: Iterable[Collection[str]]) -> str | None:
    """The ISO code that the time zone gives, or else that all the files agree on."""
    found = {sign for each in signs for sign in each if sign.isupper() or sign == "abroad"}
    codes = found - {"abroad"}
    agreed = len(codes) == 1 and found != {"US", "abroad"}
    return country_of_zone(zone) or (codes.pop() if agreed else None)


def units_in_use(country: str | None, signs: Collection[str]) -> tuple[str, ...]:
    """Those of bare speeds and distances, if the evidence gives any. Britain uses both."""
    if country not in (None, "GB"):
        return ("mph", "mi") if country == "US" else ("kmh",)
    if "km" in signs:
        return () if "miles" in signs else ("kmh",)
    return ("mph", "mi") if "miles" in signs else ()


def country_of_zone(zone: str | None) -> str | None:
    return "US" if str(zone).startswith("US/") else _zone_countries().get(str(zone))


@cache
def _zone_countries() -> dict[str, str]:
    lines = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8").splitlines()
    return {row[2]: row[0] for line in lines if len(row := line.split("\t")) > 2}


def _sign_of_position(latitude: float, longitude: float) -> str:
    if -125 < longitude < -67 and np.interp(longitude, *_SOUTH) < latitude < np.interp(
        longitude, *_NORTH
    ):
        return "US"
    return "abroad" if latitude and longitude > -140 else ""  # Alaska and Hawaii lie further west
