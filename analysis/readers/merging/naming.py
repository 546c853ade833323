"""Which station each series of each file belongs to, and what is known of that station."""

import re
from collections.abc import Sequence
from itertools import combinations
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
from scenarist.analysis.readers.intervals import measures_of
from scenarist.analysis.readers.sources.places import PlaceList
from scenarist.analysis.readers.sources.roads import bound_in, each
from scenarist.analysis.readers.sources.series_file import SeriesFile
from scenarist.analysis.readers.sources.spread import MEASURES

TEXTS = ["name", "road", "direction", "site", "ramp"]
FIGURES = ["milepost_mi", "latitude", "longitude", "length_mi", "lanes", "order", "mainline"]
_NOT_A_NAME = re.compile(
    rf"(?<![a-z\d])((19|20)\d\d([-_]?\d\d){{0,2}}|{'|'.join(MEASURES.values())})(?![a-z\d])|\(\d\)",
    re.IGNORECASE,
)


def name_series(files: Sequence[SeriesFile], lists: Sequence[PlaceList]) -> pd.DataFrame:
    """Every file's series in turn, with `station` and `lane` as the study knows them."""
    unnamed = _names_from_files([f for f in files if (f.series["station"] == "").all()])
    series = pd.concat(
        [f.series.assign(file=f.name, with_site=f.named_with_site) for f in files],
        ignore_index=True,
    )
    blank = series["station"] == ""
    stand_in = (
        series["site"].mask(series["site"] == "", series["file"].map(unnamed)).fillna("Unnamed")
    )
    series["station"] = series["station"].mask(blank, stand_in)
    listed = listed_places(lists)
    parts = listed[listed["detector"] != ""].drop_duplicates("detector").set_index("detector")
    is_part = series["station"].isin(parts.index) & ~series["station"].isin(listed["station"])
    series["lane"] = series["lane"].mask(is_part, series["station"])
    series["station"] = series["station"].mask(is_part, series["station"].map(parts["station"]))
    shared = series.groupby("station")["site"].transform("nunique") > 1
    with_site = (series["with_site"] | shared) & (series["site"] != "") & ~blank
    series["id"] = series["station"].mask(with_site, series["site"] + " " + series["station"])
    # A two-way total is never added to its directions, nor kept beside them.
    ways = series.groupby("id")["direction"]
    directed = ways.transform("max") != ""
    series["used"] = ~(series["two_way"] & directed)
    known = series["direction"].mask(series["direction"] == "")
    several = known.groupby(series["id"]).transform("nunique") > 1
    series["station"] = series["id"].mask(
        several, (series["id"] + " " + series["direction"]).str.strip()
    )
    return series


def listed_places(lists: Sequence[PlaceList]) -> pd.DataFrame:
    columns = ["station", "detector", *TEXTS, *FIGURES]
    frames = [listed.places for listed in lists] or [pd.DataFrame(columns=columns)]
    places = pd.concat(frames, ignore_index=True).reindex(columns=columns)
    texts = ["station", "detector", *TEXTS]
    return places.astype(dict.fromkeys(texts, "str") | dict.fromkeys(FIGURES, float)).fillna(
        dict.fromkeys(texts, "")
    )


def describe_stations(series: pd.DataFrame | None, lists: Sequence[PlaceList]) -> pd.DataFrame:
    """A row per station that has readings, or per listed one if none has. A list's word wins."""
    places = _first_known(listed_places(lists))
    if series is not None:
        series = series[series["used"]]
        own, ids = _first_known(series), series.groupby("station")["id"].first()
        places = places.set_axis(places.index.map(_as_number))
        places = places[~places.index.duplicated()].reindex(ids.map(_as_number)).set_axis(ids.index)
        places["direction"] = own["direction"].fillna(places["direction"])
        places = places.fillna(own)
    places = places.fillna(dict.fromkeys(TEXTS, "")).rename_axis("station").reset_index()
    places["name"] = places["name"].mask(places["name"] == "", places["station"])
    unknown = places["direction"] == ""
    places["direction"] = places["direction"].mask(unknown, each(places["station"], bound_in))
    return places.assign(mainline=places["mainline"] != 0)


def _as_number(station: str) -> str:
    """Saving may have turned 0970 into 970 or 970.0 in one file and not in another."""
    return station.lstrip("0").removesuffix(".0")


def _first_known(places: pd.DataFrame) -> pd.DataFrame:
    known = places[["station", *TEXTS, *FIGURES]].replace({name: {"": np.nan} for name in TEXTS})
    return known.astype(dict.fromkeys(TEXTS, "str")).groupby("station").first()


def _names_from_files(files: Sequence[SeriesFile]) -> dict[str, str]:
    """Files that name no station are one station, unless their readings contradict each other."""
    stems = {f.name: re.sub(r"(\.\w{2,7})?(\.gz)?$", "", f.name, count=1) for f in files}
    short = {name: _tidied(PurePosixPath(stem).name) for name, stem in stems.items()}
    if not any(_disagree(*pair) for pair in combinations(files[:60], 2)):
        return dict.fromkeys(short, next(iter(short.values()), ""))
    for names in (short, {name: _tidied(stem) for name, stem in stems.items()}):
        alike = (
            pair for pair in combinations(files, 2) if names[pair[0].name] == names[pair[1].name]
        )
        if not any(_disagree(*pair) for pair in alike):
            return names
    return stems


def _tidied(stem: str) -> str:
    return _NOT_A_NAME.sub("", stem).strip(" _-./") or "Station"


def _disagree(one: SeriesFile, other: SeriesFile) -> bool:
    for length in one.readings.keys() & other.readings.keys():
        first, second = one.readings[length], other.readings[length]
        _, here, there = np.intersect1d(first["time"], second["time"], return_indices=True)
        for name in set(measures_of(first)) & set(measures_of(second)):
            if len(here) > 1 and np.mean(np.abs(first[name][here] - second[name][there]) > 0) > 0.5:
                return True
    return False
