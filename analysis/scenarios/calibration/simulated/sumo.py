"""SUMO's output: induction loops (E1), entry-exit detectors (E3), and edge or lane data."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from xml.parsers import expat

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.notes import note
from scenarist.analysis.readers.members import Member
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.tables import SKIP
from scenarist.analysis.scenarios.calibration.simulated import placing
from scenarist.analysis.scenarios.calibration.simulated.intervals import join_rows
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.corridor import MEASURES
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.units import MPH_PER_MPS

LOOPS, EDGES = "SUMO induction loops", "SUMO edge data"
_FORMATS = {"detector": LOOPS, "e3Detector": "SUMO entry-exit detectors", "meandata": EDGES}
_CONTENTS = {"simulated": "Simulation output", SKIP: "Leave it out"}
_COLUMNS = ["location", "lane", "second", "seconds", *MEASURES]
_SEED = re.compile(r'<seed value="(\d+)"')
_Row = tuple[str | float, ...]  # as _COLUMNS, in SUMO's units


class _NotOutput(Exception):
    """Stops the parser at the root of any other XML, however long that is."""


class _Output:
    """Gathers rows as the parser meets them, without building a tree."""

    def __init__(self) -> None:
        self.format = self.seed = self.label = self._edge = ""
        self.rows: list[_Row] = []
        self._span = 0.0, 0.0

    def read(self, path: Path) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CommentHandler = self._element, self._comment
        with path.open("rb") as file, suppress(_NotOutput):
            parser.ParseFile(file)

    def _comment(self, text: str) -> None:
        """SUMO repeats its configuration in a comment at the top."""
        if seed := _SEED.search(text):
            self.seed = seed[1]

    def _element(self, tag: str, given: dict[str, str]) -> None:
        if not self.format:
            if tag not in _FORMATS:
                raise _NotOutput
            self.format = _FORMATS[tag]
        elif tag == "interval":
            begin = _seconds(given["begin"])
            self._span, self.label = (begin, _seconds(given["end"]) - begin), given.get("id", "")
            if self.format != EDGES:
                time, occupancy = given.get("meanTravelTime", -1), given.get("occupancy", -1)
                volume = given.get("nVehContrib") or given.get("vehicleSum") or -1
                speed = given.get("speed") or given.get("meanSpeed") or -1
                self._add(given["id"], "", time, volume, speed, occupancy)
        elif tag in ("edge", "lane"):
            self._edge = given["id"] if tag == "edge" else self._edge
            # In lane data an edge has only its id. Vehicles that start on an edge never enter it.
            if len(given) > 1:
                entered = float(given.get("entered", np.nan)) + float(given.get("departed", 0))
                self._add(self._edge, given["id"], -1, entered, given.get("speed", -1), -1)

    def _add(self, location: str, lane: str, *measures: str | float) -> None:
        self.rows.append((location, lane, *self._span, *map(float, measures)))


def is_xml(member: Member) -> bool:
    if member.problem or member.is_document:
        return False
    with member.path.open("rb") as file:
        start = file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n")
    return member.suffix in (".xml", ".sumocfg") or start.startswith(b"<?xml")


def read_sumo(
    member: Member, context: Context, reading: ReadingSettings
) -> tuple[pd.DataFrame | None, FileReport]:
    source = FileReading(reading, member.name, member.source)
    output, cells, problem = _Output(), None, None
    try:
        if source.own.content != SKIP:
            output.read(member.path)
        if output.format:
            cells = _cells(output, source, context)
        else:
            source.note(note("simulated.skipped_xml"))
    except (expat.ExpatError, ValueError, KeyError) as error:
        problem = InputError("simulated.broken_xml", member.name, cause=str(error)).note
    except InputError as error:
        named = InputError("columns.in_file", member.name, cause=error.note)
        problem = (error if error.note.file else named).note
    return cells, FileReport(
        name=member.name,
        source=member.source,
        format=output.format or "Skipped",
        content="simulated" if output.format or problem else SKIP,
        contents=_CONTENTS,
        rows=len(output.rows),
        questions=tuple(source.asked.values()),
        notes=tuple(source.notes),
        problem=problem,
    )


def _cells(output: _Output, source: FileReading, context: Context) -> pd.DataFrame:
    rows = pd.DataFrame(output.rows, columns=_COLUMNS)
    # SUMO writes -1 where no vehicle passed.
    values = rows[list(MEASURES)].astype(float)
    rows[list(MEASURES)] = values.where((values >= 0) & (values < np.inf))
    rows["travel_time"] /= 60
    rows["speed"] *= MPH_PER_MPS
    if rows.empty or rows[list(MEASURES)].isna().all(axis=None):
        raise InputError("simulated.no_readings", source.name)
    rows = rows.assign(scenario="", alternative="", seed=output.seed, date=np.nan)
    rows = placing.on_the_clock(rows, source, context.targets)
    naming: placing.Naming = "edge" if output.format == EDGES else "detector"
    rows = placing.place_rows(rows, naming, source, context, output.label)
    return join_rows(source.name, rows, context.targets.scope) if len(rows) else rows


@lru_cache(4096)
def _seconds(text: str) -> float:
    """Seconds, or [days:]hours:minutes:seconds."""
    parts = reversed(text.split(":"))
    return sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False))
