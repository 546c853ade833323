"""Where things are: lists of stations and segments, and the like columns of any other table."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.notes import note
from scenarist.analysis.readers.numbers import as_typed
from scenarist.analysis.readers.roles import unit_in
from scenarist.analysis.readers.sources import tmas
from scenarist.analysis.readers.sources.roads import direction_in, direction_of, each, road_of
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.units import DISTANCES

DETAILS = ("name", "road", "milepost", "latitude", "longitude", "length", "lanes", "type", "order")
_MILEPOSTS = {key: unit.spelling for key, unit in DISTANCES.items()} | {
    "mi": "mi|miles?|milepost|mile ?marker|pm|postmile|mp|mm"
}
_OFF_MAINLINE = re.compile(
    r"^(hv|or|fr|ff|cd|on|off)$|ramp|slip|hov|\bhot\b|fwy-fwy|coll|connector|express|managed"
    r"|entrance|entry|exit",
    re.IGNORECASE,
)
_RAMPS = {
    "on": re.compile(r"(?i)^(or|on)$|(?<![a-z])on[ _-]?(ramp|slip)|ramp[ _-]?on\b|entrance|entry"),
    "off": re.compile(r"(?i)^(fr|off)$|(?<![a-z])off[ _-]?(ramp|slip)|ramp[ _-]?off|exit"),
}


@dataclass(frozen=True)
class PlaceList:
    name: str
    source: str  # detectors or probe
    places: pd.DataFrame  # as from describe_places, with station and detector
    zone: str | None


def column_text(cells: pa.Table, column: str | None, otherwise: str = "") -> pd.Series:
    if column in cells.column_names:
        return as_typed(cells[column]).fill_null("").to_pandas()
    return pd.Series(otherwise, index=range(len(cells)), dtype="str")


def text_of(table: InputTable, cells: pa.Table, role: str) -> pd.Series:
    """A role's text, or what the file states for every row, or ""."""
    return column_text(cells, table.roles.get(role), table.stated.get(role, ""))


def numbers_of(table: InputTable, cells: pa.Table, role: str) -> np.ndarray:
    if role not in table.roles:
        return np.full(len(cells), np.nan)
    return table.numbers(table.roles[role], cells)


def describe_places(table: InputTable, cells: pa.Table, labels: pd.DataFrame) -> pd.DataFrame:
    """`labels`, with what these rows say of name, road, direction, position, length and lanes."""
    name, road, kind = (text_of(table, cells, role) for role in ("name", "road", "type"))
    direction = labels["direction"] if "direction" in labels else text_of(table, cells, "direction")
    if "direction" in table.stated:
        direction = direction.mask(direction == "", table.stated["direction"])
    implied = each(road, direction_in)
    implied = implied.mask(implied == "", each(name, direction_in))
    latitude, longitude = (numbers_of(table, cells, role) for role in ("latitude", "longitude"))
    if "coordinates" in table.roles:
        pair = text_of(table, cells, "coordinates").str.extract(r"(-?\d+\.\d+)[,; ]+(-?\d+\.\d+)")
        latitude, longitude = pair.astype(float).to_numpy().T
    on_earth = (np.abs(latitude) <= 90) & (np.abs(longitude) <= 180) & (latitude != 0)
    if "station" in labels and (stated := table.stated.get("station")):
        labels = labels.assign(station=labels["station"].mask(labels["station"] == "", stated))
    about = {
        "name": name,
        "road": each(road, road_of),
        "direction": each(direction, direction_of).mask(direction == "", implied),
        "two_way": direction == "both",
        "milepost_mi": _miles(table, cells, "milepost"),
        "latitude": np.where(on_earth, latitude, np.nan),
        "longitude": np.where(on_earth, longitude, np.nan),
        "length_mi": _miles(table, cells, "length"),
        "lanes": numbers_of(table, cells, "lanes"),
        "order": numbers_of(table, cells, "order"),
        "mainline": each(
            kind, lambda text: float(not _OFF_MAINLINE.search(text)) if text else np.nan
        ),
        "ramp": each(kind, lambda text: next((k for k in _RAMPS if _RAMPS[k].search(text)), "")),
    }
    return pd.DataFrame({**dict(labels.items()), **about})  # quicker than adding each column


def _miles(table: InputTable, cells: pa.Table, role: str) -> np.ndarray:
    values = numbers_of(table, cells, role)
    if np.isnan(values).all():
        return values
    column, key = table.roles[role], f"{role}_unit"
    if named := unit_in(column, _MILEPOSTS):
        table.stated[key] = named
    metric = unit_in(" ".join(table.columns), {"km": "km|kmh|kph"})
    text = note("units.question", column=column)
    why, default = note("units.unstated", column=column), metric or "mi" * table.known_format
    # No station or segment stands for fifty miles of road.
    proposed = "m" if np.nanmedian(values) > (50 if role == "length" else 1500) else "mi"
    unit = table.ask(key, text, tuple(DISTANCES), default or None, why=why, proposed=proposed)
    return values * DISTANCES[unit].size


def read_places(table: InputTable, source: str) -> PlaceList:
    cells = table.cells(table.columns)
    labels = pd.DataFrame(
        {role: text_of(table, cells, role) for role in ("group", "station", "detector")}
    )
    places = describe_places(table, tmas.with_degrees(table, cells), labels)
    if "active_from" in table.roles:
        # A segment is listed again for each version of the map. The latest comes first.
        since = table.times(table.roles["active_from"], cells).seconds
        places = places.iloc[np.argsort(-np.nan_to_num(since), kind="stable")]
    places = places[places["station"] != ""]
    distinct = places.drop_duplicates(
        ["group", "station", "detector"] + ["direction"] * (source != "probe")
    )
    if len(distinct) < len(places):
        table.note(note("corridor.repeated_places", n=len(places) - len(distinct)))
    table.totals = {
        "stations" if source == "detectors" else "segments": len(
            distinct[["group", "station"]].drop_duplicates()
        )
    }
    zones = text_of(table, cells, "timezone")
    zone = zones[zones.str.contains("/")].mode()
    stated = table.stated.get("zone")
    return PlaceList(table.name, source, distinct, zone.iloc[0] if len(zone) else stated)
