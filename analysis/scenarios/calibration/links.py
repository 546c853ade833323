"""The analyst's table of stations and their simulator links, and finding a place by any name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from unicodedata import normalize

import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.roles import Column, Layout
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import read_tables
from scenarist.analysis.scenarios.calibration.targets import Place, Targets
from scenarist.analysis.settings import ReadingSettings

MOST_LANES = 20
PLACE_NAMES = "location, station, station id, location id, segment, segment id, site, tmc, tmc code"
LINK_NAMES = "link, link id, link no, edge, edge id, sumo edge, section, section id"
_LINKS = Layout(
    "links",
    (
        Column("station", f"{PLACE_NAMES}, detector, detector id, id", required=True),
        Column("link", f"{LINK_NAMES}, vissim link, aimsun section", required=True),
        Column("lanes", "lanes, number of lanes, num lanes, lane count", "number"),
        Column("detectors", "detectors, detector ids, loops"),
    ),
)


@dataclass(frozen=True)
class Link:
    place: int
    link: str
    lanes: int | None
    detectors: tuple[str, ...] = ()  # the model's own names for its detectors at the place


@dataclass(frozen=True)
class LinkTable:
    links: tuple[Link, ...]  # in the order driven
    files: tuple[FileReport, ...] = ()


def read_links(
    files: InputFiles, targets: Targets, reading: ReadingSettings, progress: Progress
) -> LinkTable:
    if not files.files:  # each place's id is then its link's
        return LinkTable(tuple(Link(at, p.id, p.lanes) for at, p in enumerate(targets.places)))
    read = partial(_read, targets=targets, taken={})
    tables, reports = read_tables(unpack(files), read, reading, progress)
    links = sorted((link for table in tables for link in table), key=lambda link: link.place)
    return LinkTable(tuple(links), reports)


def require_no_problem(reports: Sequence[FileReport]) -> None:
    if problem := next((report.problem for report in reports if report.problem), None):
        raise InputError(problem)


def place_called(name: str, places: Sequence[Place]) -> int | None:
    """By id, then by name; then whatever the case, or a zero that a spreadsheet has dropped."""
    for spelling in (str, _loosely):
        for names in ([p.id for p in places], [p.name for p in places]):
            found = [at for at, own in enumerate(names) if own and spelling(own) == spelling(name)]
            if len(found) == 1:
                return found[0]
    return None


def _loosely(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split()).removesuffix(".0").lstrip("0")


def _read(table: InputTable, targets: Targets, taken: dict[int, Link]) -> list[Link]:
    table.match([_LINKS])
    rows = table.typed().dropna(subset=["station", "link"]).drop_duplicates()
    links, unknown = [], []
    for row in rows.to_dict("records"):
        place = place_called(row["station"], targets.places)
        if place is None:
            unknown.append(row["station"])
            continue
        if place in taken:
            raise InputError("calibration.station_twice", table.name, station=row["station"])
        link = Link(place, row["link"], targets.places[place].lanes, _names(row.get("detectors")))
        if pd.notna(lanes := row.get("lanes")):
            if lanes % 1 or not 1 <= lanes <= MOST_LANES:
                raise InputError(
                    "calibration.odd_lanes",
                    table.name,
                    station=row["station"],
                    lanes=lanes,
                    most=MOST_LANES,
                )
            link = replace(link, lanes=int(lanes))
        links.append(taken.setdefault(place, link))
    if not links:
        raise InputError("calibration.no_links", table.name, ids=[p.id for p in targets.places])
    if unknown:
        table.note(note("calibration.unknown_stations", names=unknown))
    if unlinked := [place.id for at, place in enumerate(targets.places) if at not in taken]:
        table.note(note("calibration.unlinked", ids=unlinked))
    return links


def _names(cell: object) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s,;|]+", cell)) if isinstance(cell, str) else ()
