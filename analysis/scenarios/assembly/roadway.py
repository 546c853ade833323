"""Which road, direction and stations a study is about."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.sources.roads import direction_of, road_of, same_road
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.times import parse_range


@dataclass(frozen=True)
class Roadway:
    road: str
    direction: str
    # The inventory's rows on it, with location, kind and reporting (whether it has readings).
    places: pd.DataFrame
    notes: tuple[Note, ...]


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
    places, notes = inventory(data), list[Note]()
    if "probes" in scope.ignore:
        places = places[places["kind"] == "station"]
    if not places["reporting"].any():
        raise InputError("scope.no_traffic")
    places = _named(places, scope.stations) if scope.stations else _mainline(places, notes)
    if scope.road:
        places = _matching(places, "road", scope.road)
    if scope.direction and not direction_of(scope.direction):
        raise InputError("scope.both_directions")
    if scope.direction:
        places = _matching(places, "direction", scope.direction)

    road, roads = scope.road or "", _leading(places)["road"]
    if len(roads := roads[roads != ""]):
        road = roads.mode().iloc[0]
        others = sorted(set(roads[~fits(roads, [road])]))
        if others and not scope.stations:
            notes.append(note("scope.road_chosen", road=road, others=others))
        if not scope.stations:
            places = _matching(places, "road", road)

    direction = direction_of(scope.direction or "")
    directions = sorted(set(_leading(places)["direction"]) - {""})
    if len(directions) > 1 and scope.stations:
        raise InputError("scope.mixed_stations", directions=directions)
    if len(directions) > 1:
        direction, by = _busier(data, _leading(places), scope)
        notes.append(note("scope.direction_chosen", chosen=direction, directions=directions, by=by))
    elif directions:
        direction = directions[0]
    elif places["reporting"].sum() > 1:
        notes.append(note("scope.no_directions"))
    if directions:
        places = _one_way(places, direction, notes, keep_unlabelled=bool(scope.stations))
    probed = (places["reporting"] & (places["kind"] == "segment")).any()
    if len(data.travel_times) and not probed and "probes" not in scope.ignore:
        notes.append(note("scope.no_probes"))
    return Roadway(road, direction, places.reset_index(drop=True), tuple(notes))


def _leading(places: pd.DataFrame) -> pd.DataFrame:
    """The reporting stations, or failing those the segments: what the defaults go by."""
    reporting = places[places["reporting"]]
    return reporting[reporting["kind"] == reporting["kind"].iloc[0]]


def _named(places: pd.DataFrame, names: tuple[str, ...]) -> pd.DataFrame:
    known = places.loc[places["reporting"], "location"]
    if unknown := sorted(set(names) - set(known)):
        raise InputError("scope.unknown_stations", unknown=unknown, known=list(known))
    return places[places["location"].isin(names)]


def _mainline(places: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    others = int((places["reporting"] & ~places["mainline"]).sum())
    if others == places["reporting"].sum():
        return places
    if others:
        notes.append(note("scope.mainline_only", count=others))
    return places[places["mainline"]]


def _matching(places: pd.DataFrame, column: str, wanted: str) -> pd.DataFrame:
    """The places with that road or direction, and those that state none."""
    stated = places[column] != ""
    same = fits(places[column], [wanted])
    offered = sorted(set(places.loc[stated & places["reporting"], column]))
    if offered and not (same & places["reporting"]).any():
        raise InputError("scope.no_match", column=column, wanted=wanted, offered=offered)
    return places[same | ~stated]


def _one_way(
    places: pd.DataFrame, direction: str, notes: list[Note], keep_unlabelled: bool
) -> pd.DataFrame:
    """A place of no direction is kept only where none of its kind has one."""
    stated = places["direction"] != ""
    labelled_kind = (stated & places["reporting"]).groupby(places["kind"]).transform("any")
    doubtful = ~stated & labelled_kind & (not keep_unlabelled)
    if len(names := places.loc[doubtful & places["reporting"], "location"]):
        notes.append(note("scope.no_direction", names=list(names)))
    same = fits(places["direction"], [direction])
    return places[(same | ~stated) & ~doubtful]


def _busier(data: CorridorData, places: pd.DataFrame, scope: ScopeSettings) -> tuple[str, str]:
    kind = places["kind"].iloc[0]
    table = data.detectors if kind == "station" else data.travel_times
    if scope.period:
        start, end = parse_range(scope.period)
        minute = table["time"].to_numpy("datetime64[m]").astype(np.int64)
        within = table[(minute - start) % 1440 < end - start]
        table = table if within.empty else within
    pace = 1 / table["speed_mph"].clip(lower=3) if kind == "station" else table["travel_time_s"]
    by_place = pace.groupby(table[kind], observed=True)
    directions = places[places["direction"] != ""].set_index("location")["direction"]
    load, why = by_place.mean() / by_place.quantile(0.05), "delay"
    if load.reindex(directions.index).isna().all():
        load, why = table.groupby(kind, observed=True)["volume"].mean(), "traffic"
    return str(load.reindex(directions.index).groupby(directions).mean().fillna(0).idxmax()), why
