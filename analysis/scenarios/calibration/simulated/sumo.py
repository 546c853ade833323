"""SUMO's output: detectors (E1, E2, E3), edge or lane data, and a run's statistics or summary."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from xml.parsers import expat

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.members import Member
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.scenarios.calibration.simulated import placing
from scenarist.analysis.scenarios.calibration.simulated.coding import grouped
from scenarist.analysis.scenarios.calibration.simulated.file_names import in_name
from scenarist.analysis.scenarios.calibration.simulated.parts import RunPart, RunTotals, parts_of
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.corridor import MEASURES
from scenarist.analysis.units import MPH_PER_MPS

EDGES, TOTALS = "SUMO edge data", "SUMO statistics"
_FORMATS = {
    "detector": "SUMO induction loops",
    "e3Detector": "SUMO entry-exit detectors",
    "meandata": EDGES,
    "statistics": TOTALS,
    "summary": TOTALS,
}
_SEED = re.compile(r'<seed value="(\d+)"')


class _NotOutput(Exception):
    """Stops the parser at the root of any other XML, however long that is."""


class SumoOutput:
    """Gathers rows as the parser meets them, without building a tree."""

    def __init__(self) -> None:
        self.format = self.seed = self.label = self._edge = ""
        self.whole_edges = False  # a mesoscopic loop, on whichever lane, counts the whole edge
        self.names: list[str] = []  # each row's location and lane
        self.numbers: list[float] = []  # its second, seconds and MEASURES, in SUMO's units
        self._totals: dict[str, str] = {}
        self._span = 0.0, 0.0
        self._parser = expat.ParserCreate()

    def read(self, path: Path, name: str) -> None:
        self._parser.StartElementHandler, self._parser.CommentHandler = self._root, self._comment
        try:
            with path.open("rb") as file, suppress(_NotOutput):
                self._parser.ParseFile(file)
        except (expat.ExpatError, ValueError, KeyError) as error:
            raise InputError("simulated.broken_xml", name, cause=str(error)) from None

    def totals(self, name: str) -> RunTotals:
        inserted, waiting, discarded, delay = (
            pd.to_numeric(self._totals.get(key, "nan"), errors="coerce")
            for key in ("inserted", "waiting", "discarded", "totalDepartDelay")
        )
        unserved = waiting + np.nan_to_num(discarded)
        seed = self.seed or in_name(name, "seed")
        return RunTotals(name, seed, unserved, inserted + unserved, delay / 3600)

    def _comment(self, text: str) -> None:
        """SUMO repeats its configuration in a comment at the top."""
        if seed := _SEED.search(text):
            self.seed = seed[1]

    def _root(self, tag: str, _: dict[str, str]) -> None:
        if tag not in _FORMATS:
            raise _NotOutput
        self.format = _FORMATS[tag]
        handlers = {EDGES: self._edge_data, TOTALS: self._statistic}
        self._parser.StartElementHandler = handlers.get(self.format, self._detector)

    def _statistic(self, tag: str, given: dict[str, str]) -> None:
        if tag in ("vehicles", "vehicleTripStatistics", "step"):
            self._totals |= given

    def _detector(self, tag: str, given: dict[str, str]) -> None:
        if tag != "interval":
            return
        get, begin = given.get, _seconds(given["begin"])
        volume = float(get("nVehContrib") or get("vehicleSum") or -1)
        if "entered" in given:
            self.whole_edges, volume = True, float(given["entered"]) + float(get("departed", 0))
        self.names += given["id"], ""
        self.numbers += (
            begin,
            _seconds(given["end"]) - begin,
            float(get("meanTravelTime", -1)),
            volume,
            float(get("speed") or get("meanSpeed") or -1),
            float(get("occupancy", -1)),
        )

    def _edge_data(self, tag: str, given: dict[str, str]) -> None:
        if tag == "interval":
            begin = _seconds(given["begin"])
            self._span, self.label = (begin, _seconds(given["end"]) - begin), given.get("id", "")
            return
        self._edge = given["id"] if tag == "edge" else self._edge
        # In lane data an edge has only its id. Vehicles that start on an edge never enter it.
        if len(given) > 1:
            entered = float(given.get("entered", -1)) + float(given.get("departed", 0))
            self.names += self._edge, given["id"]
            self.numbers += *self._span, -1, entered, float(given.get("speed", -1)), -1


def is_xml(member: Member, start: bytes) -> bool:
    declared = start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<?xml")
    return declared or member.suffix in (".xml", ".sumocfg")


def sumo_parts(
    outputs: Sequence[SumoOutput],
    layout: FileReading,
    sources: Sequence[FileReading],
    context: Context,
) -> list[RunPart]:
    """Of files in one format."""
    numbers = np.concatenate([output.numbers for output in outputs]).reshape(-1, 6)
    # SUMO writes -1 where no vehicle passed.
    values = np.where((numbers[:, 2:] >= 0) & (numbers[:, 2:] < np.inf), numbers[:, 2:], np.nan)
    if np.isnan(values).all():
        raise InputError("simulated.no_readings", layout.name)
    rows = pd.DataFrame(values * [1 / 60, 1, MPH_PER_MPS, 1], columns=list(MEASURES))
    names = np.array([name for output in outputs for name in output.names], object)
    file = np.repeat(np.arange(len(outputs)), [len(output.names) // 2 for output in outputs])
    blank = pd.Categorical.from_codes(np.zeros(len(file), np.int8), [""])
    rows = rows.dropna(axis=1, how="all").assign(
        file=file,
        second=numbers[:, 0],
        seconds=numbers[:, 1],
        date=np.nan,
        location=pd.Categorical(names[::2]),
        lane=pd.Categorical(names[1::2]),
        seed=pd.Categorical([output.seed for output in outputs])[file],
        **dict.fromkeys(("scenario", "alternative", "year"), blank),
    )
    rows = placing.on_the_clock(rows, layout, context)
    naming: placing.Naming = "edge" if outputs[0].format == EDGES else "detector"
    labels = [output.label for output in outputs]
    rows = placing.place_rows(rows, naming, layout, sources, context, labels)
    if outputs[0].whole_edges:
        # The lanes of one edge agree to the last digit.
        alike = rows.filter(["file", "place", "start", *MEASURES])
        rows = rows.iloc[grouped(*(alike[name] for name in alike))[1]]
    return parts_of(rows, sources, context) if len(rows) else []


@lru_cache(4096)
def _seconds(text: str) -> float:
    """Seconds, or [days:]hours:minutes:seconds."""
    parts = reversed(text.split(":"))
    return sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False))
