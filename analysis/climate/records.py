"""All files joined: each station's values by year, and its position."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from scenarist.analysis.climate.parameters import KNOWN, Parameter, parameter_for
from scenarist.analysis.climate.reading import UNDATED, ClimateFiles, ClimateTable
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note

_MOST_NOTES = 10
_POSITION = ["latitude", "longitude"]


@dataclass(frozen=True)
class Records:
    stations: pd.DataFrame  # by station, in order: name, latitude, longitude
    values: pd.DataFrame  # by station and year: a column per parameter
    sections: pd.DataFrame  # section, station, latitude, longitude
    notes: tuple[Note, ...]
    assumptions: tuple[Note, ...]  # made in reading the files

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter_for(key) for key in self.values]

    @property
    def dated(self) -> bool:
        return bool(self.values.index[0][1] != UNDATED)


def join_records(data: ClimateFiles) -> Records:
    notes: list[Note] = []
    measured = _measured(data, notes)
    places = pd.concat([table.places for table in data.tables], keys=range(len(data.tables)))
    measuring = places.index.get_level_values(0).isin(measured)
    places["station"] = _stations(places, places["station"][measuring].dropna().unique())
    parts = [_by_station(data.tables[n], places.loc[n, "station"]) for n in measured]
    values = _combined(parts, notes)
    ids = values.index.unique("station")
    # A station is where its own rows say, else at the first of its sections.
    ordered = places.assign(linked=~measuring).sort_values(
        ["linked", "section"], na_position="first"
    )
    stations = ordered.groupby("station")[["name", *_POSITION]].first().reindex(ids)
    if unplaced := int(stations["latitude"].isna().sum()):
        notes.append(caution("climate.no_coordinates", n=unplaced))
    sections = places.groupby("section", as_index=False)[["station", *_POSITION]].first()
    sections = sections[ids.get_indexer(sections["station"]) >= 0]
    return Records(stations, values, sections, tuple(notes), _assumptions(data))


def _assumptions(data: ClimateFiles) -> tuple[Note, ...]:
    """The files' notes that bear on the result, each once."""
    said = (each for report in data.files if report.used for each in report.notes)
    notes = [each for each in dict.fromkeys(said) if each.code != "climate_files.not_climate"]
    more = len(notes) - _MOST_NOTES
    return (*notes[:_MOST_NOTES], *[note("climate.more_notes", n=more)] * (more > 0))


def _measured(data: ClimateFiles, notes: list[Note]) -> list[int]:
    """The tables whose values are used: those with years, if there are any."""
    filled = {n: table for n, table in enumerate(data.tables) if table.values.count().any()}
    dated = [n for n, table in filled.items() if table.values.index[0][1] != UNDATED]
    if not filled:
        raise InputError("climate.no_values", files=[report.name for report in data.files])
    if dated and (rest := [table.name for n, table in filled.items() if n not in dated]):
        notes.append(note("climate.only_positions", files=rest))
    return dated or list(filled)


def _stations(places: pd.DataFrame, measured: Sequence[str]) -> pd.Series:
    """Each row's station: as written, else its section's, else the section itself."""
    section, known = places["section"], pd.Series(measured, dtype="str")
    links = places.dropna(subset=["section", "station"]).groupby("section")["station"].first()
    written = places["station"].fillna(section.map(links).astype("str")).fillna(section)
    # LTPP names a station after its section, without the hyphen; spreadsheets drop zeros.
    by_spelling = known.set_axis(_plain(known)).loc[lambda s: ~s.index.duplicated(keep=False)]
    others = pd.Series(pd.Index(written.dropna().unique()).difference(measured), dtype="str")
    respelled = _plain(others).map(by_spelling).set_axis(others).dropna()
    return written.map(respelled).astype("str").fillna(written) if len(respelled) else written


def _plain(ids: pd.Series) -> pd.Series:
    return ids.str.upper().str.replace(r"^0+|\.0$|[-_ ]", "", regex=True)


def _by_station(table: ClimateTable, stations: pd.Series) -> pd.DataFrame:
    """One row per station and year. Sections that share a station repeat its rows."""
    rows, years = (table.values.index.get_level_values(level) for level in ("row", "year"))
    keys = pd.MultiIndex.from_arrays([stations.array[rows], years.astype(int)])
    values = table.values.set_axis(keys.rename(["station", "year"]))[stations.notna().array[rows]]
    if values.index.is_unique:
        return values
    grouped = values.groupby(["station", "year"])
    low = grouped.min()
    if (clash := (grouped.max() > low).any(axis=1)).any():
        station, year = clash.idxmax()
        year = None if year == UNDATED else year
        raise InputError("climate.clashing_rows", file=table.name, station=station, year=year)
    return low


def _combined(parts: Sequence[pd.DataFrame], notes: list[Note]) -> pd.DataFrame:
    values = pd.concat(parts)
    if not values.index.is_unique:
        grouped = values.groupby(["station", "year"])
        values = grouped.first()
        if clashes := int((grouped.max() > grouped.min()).sum().sum()):
            notes.append(caution("climate.files_disagree", n=clashes))
    values = values.dropna(how="all").dropna(how="all", axis=1).sort_index()
    if values.empty:
        raise InputError("climate.no_station")
    return values[[key for key in KNOWN if key in values] + sorted(set(values) - set(KNOWN))]
