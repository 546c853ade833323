"""Which roads, directions and stations a study is about."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.sources.roads import direction_in, direction_of, road_of, same_road
from scenarist.analysis.scenarios.scope_settings import MOST_ROADWAYS, ScopeSettings
from scenarist.analysis.times import DAY, parse_range


@dataclass(frozen=True)
class Roadway:
    road: str
    direction: str
    # The inventory's rows on it, with location, kind and reporting (whether it has readings).
    places: pd.DataFrame
    notes: tuple[Note, ...]
    ramps: pd.DataFrame  # likewise, its on- and off-ramps that have readings

    @property
    def name(self) -> str:
        return f"{self.road} {self.direction}".strip()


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
    texts = ["name", "road", "direction", "ramp"]
    places = pd.concat(parts, ignore_index=True)
    places = places.reindex(columns=places.columns.union(texts, sort=False))
    places[numbers] = places[numbers].astype(float)
    places[texts] = places[texts].astype(object).fillna("").astype(str)
    places["name"] = places["name"].where(places["name"] != "", places["location"])
    return places.assign(mainline=places["mainline"].astype("boolean").fillna(True).astype(bool))


def roadways_in(places: pd.DataFrame) -> dict[str, tuple[str, str]]:
    """The road and direction of each roadway in an inventory, by its name."""
    places = _mainline(places, [])
    if not places["reporting"].any():
        return {}
    pairs = _leading(places)[["road", "direction"]].drop_duplicates()
    for column in pairs:  # a station that states none goes with those that do
        if (pairs[column] != "").any():
            pairs = pairs[pairs[column] != ""]
    return {" ".join(pair).strip(): pair for pair in sorted(pairs.itertuples(False, None))}


def is_both(direction: str | None) -> bool:
    return bool(direction) and not direction_of(direction or "")


def choose_roadways(data: CorridorData, scope: ScopeSettings) -> list[Roadway]:
    places = inventory(data)
    if "probes" in scope.ignore:
        places = places[places["kind"] == "station"]
    if not places["reporting"].any():
        raise InputError("scope.no_traffic")
    named = _named(places, scope.stations) if scope.stations else places

    def roadway(road: str | None, direction: str | None) -> Roadway:
        """The stations that were named on one roadway say nothing of another."""
        own = named["reporting"]
        for column, wanted in (("road", road), ("direction", direction)):
            own = own & (fits(named[column], [wanted]) | (named[column] == "") if wanted else True)
        changes = {"road": road, "direction": direction} | ({} if own.any() else {"stations": ()})
        return _choose(data, places, scope.model_copy(update=changes))

    if scope.roadways:
        chosen = [roadway(*pair) for pair in _listed(scope.roadways, roadways_in(places))]
    elif is_both(scope.direction) or (scope.stations and not scope.direction):
        first = roadway(scope.road, None)
        among = _mainline(places, []) if is_both(scope.direction) else named
        among = _matching(among, "road", first.road) if is_both(scope.direction) else among
        others = sorted(set(_leading(among)["direction"]) - {"", first.direction})
        road = first.road if is_both(scope.direction) else scope.road
        notes = [said for said in first.notes if said.code != "scope.direction_chosen"]
        if is_both(scope.direction) and not others:
            notes.append(caution("scope.one_direction_only"))
        chosen = [replace(first, notes=tuple(notes)), *(roadway(road, other) for other in others)]
    else:
        chosen = [roadway(scope.road, scope.direction)]
    if len(chosen) > MOST_ROADWAYS:
        raise InputError("scope.many_roadways", count=len(chosen), most=MOST_ROADWAYS)
    if scope.stations and not any(r.places["location"].isin(scope.stations).any() for r in chosen):
        elsewhere = caution("scope.stations_elsewhere", names=list(scope.stations))
        chosen[0] = replace(chosen[0], notes=(*chosen[0].notes, elsewhere))
    return chosen


def _listed(asked: tuple[str, ...], held: dict[str, tuple[str, str]]) -> list[tuple[str, str]]:
    def means(text: str, road: str, direction: str) -> bool:
        before, _, last = text.strip().rpartition(" ")
        on_road = not before or same_road(road_of(before), road_of(road))
        one_way = direction and direction_of(last) == direction_of(direction)
        whole_road = road and not direction_in(text) and same_road(road_of(text), road_of(road))
        return bool(text.lower() == "all" or (on_road and one_way) or whole_road)

    pairs = []
    for text in asked:
        found = [held[text]] if text in held else [p for p in held.values() if means(text, *p)]
        if not found:
            raise InputError("scope.no_match", column="roadway", wanted=text, offered=list(held))
        pairs += found
    return list(dict.fromkeys(pairs))


def _choose(data: CorridorData, every: pd.DataFrame, scope: ScopeSettings) -> Roadway:
    places, notes = every, list[Note]()
    places = _named(places, scope.stations) if scope.stations else _mainline(places, notes)
    if scope.road:
        places = _matching(places, "road", scope.road)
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
    ramps = every[every["reporting"] & (every["ramp"] != "")]
    ramps = ramps[~ramps["location"].isin(places["location"])]
    for column, own in (("road", road), ("direction", direction)):
        alone = every.loc[every[column] != "", column].nunique() < 2
        ramps = ramps[fits(ramps[column], [own]) | ((ramps[column] == "") & alone)]
    return Roadway(road, direction, places.reset_index(drop=True), tuple(notes), ramps)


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
    beside = places["reporting"] & ~places["mainline"]
    if beside.sum() == places["reporting"].sum():
        return places
    if others := int((beside & (places["ramp"] == "")).sum()):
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
        within = table[(minute - start) % DAY < end - start]
        table = table if within.empty else within
    pace = 1 / table["speed_mph"].clip(lower=3) if kind == "station" else table["travel_time_s"]
    by_place = pace.groupby(table[kind], observed=True)
    directions = places[places["direction"] != ""].set_index("location")["direction"]
    load, why = by_place.mean() / by_place.quantile(0.05), "delay"
    if load.reindex(directions.index).isna().all():
        load, why = table.groupby(kind, observed=True)["volume"].mean(), "traffic"
    return str(load.reindex(directions.index).groupby(directions).mean().fillna(0).idxmax()), why
