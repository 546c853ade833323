"""Which road, direction and stations a study is about."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.sources.roads import direction_of, road_of, same_road
from scenarist.analysis.scenarios.scope_settings import ScopeSettings, period_minutes
from scenarist.presentation.wording import counted, listed

_COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}


@dataclass(frozen=True)
class Roadway:
    road: str
    direction: str
    # The inventory's rows on it, with location, kind and reporting (whether it has readings).
    places: pd.DataFrame
    notes: tuple[str, ...]


def direction_name(direction: str) -> str:
    return f"{_COMPASS[direction]}bound" if direction in _COMPASS else direction


def fits(stated: pd.Series, wanted: Collection[str]) -> np.ndarray:
    """Whether each road or direction, going by the column's name, is one of those wanted."""

    def same(one: str, other: str) -> bool:
        if stated.name == "road":
            return same_road(road_of(one), road_of(other))
        return direction_of(one) == direction_of(other)

    names = [name for name in stated.dropna().unique() if any(same(name, w) for w in wanted)]
    return stated.isin(names).to_numpy()


def inventory(data: CorridorData) -> pd.DataFrame:
    """Stations and probe segments in one table."""
    parts = []
    for kind, places, readings in (
        ("station", data.stations, data.detectors),
        ("segment", data.segments, data.travel_times),
    ):
        reporting = places[kind].isin(readings[kind].unique())
        part = places.rename(columns={kind: "location"}).assign(kind=kind, reporting=reporting)
        parts.append(part.astype({"location": str}))
    numbers = ["milepost_mi", "order", "latitude", "longitude", "length_mi", "lanes"]
    texts = ["name", "road", "direction"]
    places = pd.concat(parts, ignore_index=True)
    places[numbers] = places[numbers].astype(float)
    places[texts] = places[texts].astype(object).fillna("").astype(str)
    places["name"] = places["name"].where(places["name"] != "", places["location"])
    return places.assign(mainline=places["mainline"].astype("boolean").fillna(True).astype(bool))


def choose_roadway(data: CorridorData, scope: ScopeSettings) -> Roadway:
    places, notes = inventory(data), list[str]()
    if "probes" in scope.ignore:
        places = places[places["kind"] == "station"]
    if not places["reporting"].any():
        raise InputError(
            "There are no detector readings or probe travel times to study. Add a file of "
            "either: incidents and weather alone are not enough."
        )
    places = _named(places, scope.stations) if scope.stations else _mainline(places, notes)
    if scope.road:
        places = _matching(places, "road", scope.road)
    if scope.direction and not direction_of(scope.direction):
        raise InputError("A study covers one direction. Choose one, such as N or southbound.")
    if scope.direction:
        places = _matching(places, "direction", scope.direction)

    road, roads = scope.road or "", _leading(places)["road"]
    if len(roads := roads[roads != ""]):
        road = roads.mode().iloc[0]
        others = sorted(set(roads[~fits(roads, [road])]))
        if others and not scope.stations:
            notes.append(f"{road} is studied, with the most locations; not {listed(others, 4)}.")
        if not scope.stations:
            places = _matching(places, "road", road)

    direction = direction_of(scope.direction or "")
    directions = sorted(set(_leading(places)["direction"]) - {""})
    if len(directions) > 1 and scope.stations:
        raise InputError(
            f"The chosen stations are {listed(map(direction_name, directions))}, and a study "
            "covers one direction. Choose a direction, or the stations of one."
        )
    if len(directions) > 1:
        direction, why = _busier(data, _leading(places), scope)
        notes.append(
            f"The files hold {listed(map(direction_name, directions))} traffic. The study is of "
            f"the {direction_name(direction)}, which has {why}; study each direction by itself."
        )
    elif directions:
        direction = directions[0]
    elif places["reporting"].sum() > 1:
        notes.append("The traffic files give no direction, so all locations are taken as one.")
    if directions:
        places = _one_way(places, direction, notes, keep_unlabelled=bool(scope.stations))
    probed = (places["reporting"] & (places["kind"] == "segment")).any()
    if len(data.travel_times) and not probed and "probes" not in scope.ignore:
        notes.append("No probe segment is on the chosen road, direction and stations.")
    return Roadway(road, direction, places.reset_index(drop=True), tuple(notes))


def _leading(places: pd.DataFrame) -> pd.DataFrame:
    """The reporting stations, or failing those the segments: what the defaults go by."""
    reporting = places[places["reporting"]]
    return reporting[reporting["kind"] == reporting["kind"].iloc[0]]


def _named(places: pd.DataFrame, names: tuple[str, ...]) -> pd.DataFrame:
    known = places.loc[places["reporting"], "location"]
    if unknown := sorted(set(names) - set(known)):
        raise InputError(
            f"There are no readings for {listed(unknown)}. Use {listed(known, 8, 'or')}."
        )
    return places[places["location"].isin(names)]


def _mainline(places: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    others = int((places["reporting"] & ~places["mainline"]).sum())
    if others == places["reporting"].sum():
        return places
    if others:
        notes.append(f"Ramps and managed lanes are left out: {counted(others, 'station')}.")
    return places[places["mainline"]]


def _matching(places: pd.DataFrame, column: str, wanted: str) -> pd.DataFrame:
    """The places with that road or direction, and those that state none."""
    stated = places[column] != ""
    same = fits(places[column], [wanted])
    offered = sorted(set(places.loc[stated & places["reporting"], column]))
    if offered and not (same & places["reporting"]).any():
        raise InputError(
            f"No chosen location has the {column} {wanted!r}. Use {listed(offered, 8, 'or')}."
        )
    return places[same | ~stated]


def _one_way(
    places: pd.DataFrame, direction: str, notes: list[str], keep_unlabelled: bool
) -> pd.DataFrame:
    """A place of no direction is kept only where none of its kind has one."""
    stated = places["direction"] != ""
    labelled_kind = (stated & places["reporting"]).groupby(places["kind"]).transform("any")
    doubtful = ~stated & labelled_kind & (not keep_unlabelled)
    if len(names := places.loc[doubtful & places["reporting"], "location"]):
        notes.append(f"Left out, as their direction is not given: {listed(names)}.")
    same = fits(places["direction"], [direction])
    return places[(same | ~stated) & ~doubtful]


def _busier(data: CorridorData, places: pd.DataFrame, scope: ScopeSettings) -> tuple[str, str]:
    kind = places["kind"].iloc[0]
    table = data.detectors if kind == "station" else data.travel_times
    if scope.period:
        start, end = period_minutes(scope.period)
        minute = table["time"].to_numpy("datetime64[m]").astype(np.int64)
        within = table[(minute - start) % 1440 < end - start]
        table = table if within.empty else within
    pace = 1 / table["speed_mph"].clip(lower=3) if kind == "station" else table["travel_time_s"]
    by_place = pace.groupby(table[kind], observed=True)
    directions = places[places["direction"] != ""].set_index("location")["direction"]
    load, why = by_place.mean() / by_place.quantile(0.05), "the more delay"
    if load.reindex(directions.index).isna().all():
        load, why = table.groupby(kind, observed=True)["volume"].mean(), "the more traffic"
    return str(load.reindex(directions.index).groupby(directions).mean().fillna(0).idxmax()), why
