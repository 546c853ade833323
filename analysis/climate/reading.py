"""Climate files as tables of stations and years, whichever of LTPP's keys they carry."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from scenarist.analysis.climate.measures import UnitGuesses, measure_columns, named_parameters
from scenarist.analysis.climate.parameters import KNOWN
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.roles import Column, Layout, column_named, squashed
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import read_tables
from scenarist.analysis.settings import ReadingSettings

_PLACE = (
    Column(
        "station",
        "vws id, station id, station, weather station id, weather station, site id, site, stn, "
        "station number, station code, wban, id",
    ),
    Column("section", "shrp id, section id, section"),
    Column("state_code", "state code"),
    Column("name", "station name, name, state code exp, state, state name"),
    Column("latitude", "latitude, lat, lat dd", "number"),
    Column("longitude", "longitude, lon, long, lng, lon dd", "number"),
)
_MEASURES = tuple(Column(p.key, p.names, "number") for p in KNOWN.values())
_YEAR = Column("year", "year, yr, date", required=True)
YEARS = Layout("years", (*_PLACE, _YEAR, *_MEASURES))
STATIONS = Layout("stations", (*_PLACE, *_MEASURES))

UNDATED = 0  # the year of values that are already long-term means
_DATED_NAME = re.compile(r"(.*[^\W\d_].*?)[\s_.(-]*((?:1[89]|20)\d\d)\)?")


@dataclass(frozen=True)
class ClimateTable:
    name: str
    places: pd.DataFrame  # a row per row of the file: station, section, name, latitude, longitude
    # A column per parameter, indexed by the row of `places` and the year.
    values: pd.DataFrame


@dataclass(frozen=True)
class ClimateFiles:
    tables: tuple[ClimateTable, ...]
    files: tuple[FileReport, ...]


def read_climate(files: InputFiles, reading: ReadingSettings, progress: Progress) -> ClimateFiles:
    guesses = UnitGuesses()
    read = partial(read_tables, unpack(files), partial(_read, guesses), reading, progress)
    tables, reports = read()
    if guesses.overrule():
        tables, reports = read()
    return ClimateFiles(tuple(tables), reports)


def _read(guesses: UnitGuesses, table: InputTable) -> ClimateTable | None:
    layout = table.match([STATIONS, YEARS])
    if layout is YEARS and column_named("month", table.columns):
        table.note(note("climate_files.monthly", table.name))
        return None
    is_sheet = table.name != table.member.name
    if is_sheet and not table.roles.keys() & {"station", "section", "latitude", *KNOWN}:
        table.note(note("climate_files.no_stations", table.name))
        return None
    places = _places(table)
    years = _years(table) if layout is YEARS else np.full(len(places), UNDATED)
    if lost := int((places[["station", "section"]].isna().all(axis=1) | np.isnan(years)).sum()):
        table.note(note("climate_files.rows_skipped", n=lost))
    free = table.spare()
    dated = {c: match for c in free if layout is STATIONS and (match := _DATED_NAME.fullmatch(c))}
    if dated:
        values = _unstacked(table, dated, guesses)
    else:
        named = named_parameters(table, free)
        numeric = dict.fromkeys([*named.values(), *filter(table.is_numeric, free)])
        raw = pd.DataFrame({column: table.numbers(column) for column in numeric}, places.index)
        values = measure_columns(table, raw.set_index([raw.index, years]), named, guesses)
    values = values.rename_axis(["row", "year"]).loc[lambda v: v.index.get_level_values(1).notna()]
    if layout is YEARS and not values.count().any():
        if is_sheet or "state_code" in table.roles:
            table.note(note("climate_files.no_values", table.name))
            return None
        raise table.lacks(note("climate_files.of_values"), "mean_temperature")
    return ClimateTable(table.name, places, values)


def _places(table: InputTable) -> pd.DataFrame:
    roles, text = table.roles, table.role_text
    if not roles.keys() & {"station", "section", "name"}:
        raise table.lacks(note("columns.of_stations"), "station")

    def code(role: str, digits: int) -> pd.Series:
        """A spreadsheet drops the leading zeros of LTPP's codes."""
        return text(role).str.removesuffix(".0").str.upper().str.zfill(digits)

    station = text("station" if roles.keys() & {"station", "section"} else "name")
    if squashed(roles.get("station", "")) == "vwsid":
        station = code("station", 6)
    section = text("section")
    if "state_code" in roles:
        section = code("state_code", 2) + "-" + code("section", 4)
    places = pd.DataFrame({"station": station, "section": section, "name": text("name")})
    return places.join(_position(table))


def _position(table: InputTable) -> pd.DataFrame:
    limits = {"latitude": 90, "longitude": 360}
    if not limits.keys() <= table.roles.keys():
        return pd.DataFrame(columns=list(limits), dtype=float)
    position = pd.DataFrame({role: table.numbers(table.roles[role]) for role in limits})
    wrong = (position.abs() > pd.Series(limits)).any(axis=1) | (position == 0).all(axis=1)
    if wrong.any():
        table.note(note("climate_files.no_position", n=int(wrong.sum())))
    position = position.mask(wrong | position.isna().any(axis=1), axis=0)
    if "state_code" in table.roles and position["longitude"].between(50, 180).any():
        table.note(note("climate_files.west"))
        position["longitude"] = -position["longitude"].abs()
    position["longitude"] -= 360 * (position["longitude"] > 180)
    return position


def _years(table: InputTable) -> np.ndarray:
    column = table.roles["year"]
    codes, texts = pd.factorize(table.text[column].fillna(""))
    found = texts.str.replace(r"^([12])[,.' ](\d{3})$", r"\1\2", regex=True).str.extract(
        r"(?<!\d)((?:1[789]|2[01])\d\d)(?!\d)", expand=False
    )
    if found.isna().all():
        raise InputError("climate_files.no_years", table.name, column=column, cell=texts[0])
    return found.astype(float).to_numpy()[codes]


def _unstacked(
    table: InputTable, dated: dict[str, re.Match[str]], guesses: UnitGuesses
) -> pd.DataFrame:
    """From a column per parameter and year, such as PRECIP_1980."""
    columns = {(m[1], int(m[2])): table.numbers(column) for column, m in dated.items()}
    raw = pd.DataFrame(columns).stack(level=1)
    named = {key: name for key, name in named_parameters(table, list(raw)).items() if name in raw}
    return measure_columns(table, raw, named, guesses)
