"""Which station each series of each file belongs to, and what is known of that station."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.readers.numbers import Spellings, plain_name
from scenarist.analysis.readers.sources.places import PlaceList
from scenarist.analysis.readers.sources.roads import bound_in, each
from scenarist.analysis.readers.sources.series_file import SeriesFile

TEXTS = ["name", "road", "direction", "site", "ramp"]
FIGURES = ["milepost_mi", "latitude", "longitude", "length_mi", "lanes", "order", "mainline"]


def name_series(files: Sequence[SeriesFile], lists: Sequence[PlaceList]) -> pd.DataFrame:
    """Every file's series in turn, with `station` and `lane` as the study knows them."""
    series = pd.concat(
        [
            f.series.assign(file=f.name, with_site=f.named_with_site, stand_in=f.stand_in)
            for f in files
        ],
        ignore_index=True,
    )
    spellings = Spellings()
    for label in ("group", "site", "station", "lane"):
        series[label] = each(series[label], spellings.plain).map(spellings)
    blank = series["station"] == ""
    stand_in = series["site"].mask(series["site"] == "", series["stand_in"])
    series["station"] = series["station"].mask(blank, stand_in)
    listed = listed_places(lists) if lists else None
    if listed is not None:
        parts = listed[listed["detector"] != ""].drop_duplicates("detector").set_index("detector")
        is_part = series["station"].isin(parts.index) & ~series["station"].isin(listed["station"])
        series["lane"] = series["lane"].mask(is_part, series["station"])
        series["station"] = series["station"].mask(is_part, series["station"].map(parts["station"]))
    shared = series.groupby("station")["site"].transform("nunique") > 1
    with_site = (series["with_site"] | shared) & (series["site"] != "") & ~blank
    series["id"] = series["station"].mask(with_site, series["site"] + " " + series["station"])
    grouped = (series["group"] + " " + series["id"]).str.strip()
    by_group = listed is not None and (listed["group"] != "").any()
    series["listed_as"] = grouped if by_group else series["id"]
    groups = series["group"].mask(series["group"] == "").groupby(series["id"]).transform("nunique")
    series["id"] = series["id"].mask(groups > 1, grouped)
    # A two-way total is never added to its directions, nor kept beside them.
    directed = (series["direction"] != "").groupby(series["id"]).transform("any")
    series["used"] = ~(series["two_way"] & directed)
    known = series["direction"].mask(series["direction"] == "")
    several = known.groupby(series["id"]).transform("nunique") > 1
    series["station"] = series["id"].mask(
        several, (series["id"] + " " + series["direction"]).str.strip()
    )
    return series


def listed_places(lists: Sequence[PlaceList]) -> pd.DataFrame:
    columns = ["group", "station", "detector", *TEXTS, *FIGURES]
    frames = [listed.places for listed in lists] or [pd.DataFrame(columns=columns)]
    places = pd.concat(frames, ignore_index=True).reindex(columns=columns)
    texts = ["group", "station", "detector", *TEXTS]
    return places.astype(dict.fromkeys(texts, "str") | dict.fromkeys(FIGURES, float)).fillna(
        dict.fromkeys(texts, "")
    )


def describe_stations(series: pd.DataFrame | None, lists: Sequence[PlaceList]) -> pd.DataFrame:
    """A row per station that has readings, or per listed one if none has. A list's word wins."""
    if series is not None and not lists:
        places = _first_known(series[series["used"]]).astype(dict.fromkeys(FIGURES, float))
    else:
        places = _as_listed(series, listed_places(lists))
    places = places.fillna(dict.fromkeys(TEXTS, "")).rename_axis("station").reset_index()
    places["name"] = places["name"].mask(places["name"] == "", places["station"])
    unknown = places["direction"] == ""
    places["direction"] = places["direction"].mask(unknown, each(places["station"], bound_in))
    return places.assign(mainline=places["mainline"] != 0)


def _as_listed(series: pd.DataFrame | None, listed: pd.DataFrame) -> pd.DataFrame:
    if series is None:
        return _first_known(listed)
    if (series["group"] != "").any():
        listed["station"] = (listed["group"] + " " + listed["station"]).str.strip()
    places, series = _first_known(listed), series[series["used"]]
    own, ids = _first_known(series), series.groupby("station")["listed_as"].first()
    places = places.set_axis(places.index.map(_as_number))
    places = places[~places.index.duplicated()].reindex(ids.map(_as_number)).set_axis(ids.index)
    places["direction"] = own["direction"].fillna(places["direction"])
    return places.fillna(own)


def _as_number(station: str) -> str:
    """Saving may have turned 0970 into 970 or 970.0 in one file and not in another."""
    return plain_name(station).lstrip("0").removesuffix(".0")


def _first_known(places: pd.DataFrame) -> pd.DataFrame:
    known = places[["station", *TEXTS, *FIGURES]].replace({name: {"": np.nan} for name in TEXTS})
    return known.astype(dict.fromkeys(TEXTS, "str")).groupby("station").first()
