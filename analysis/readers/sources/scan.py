"""Blocks of cells to rows of numbers, with impossible and imputed values taken out."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.formats.measures import is_spelled
from scenarist.analysis.readers.intervals import Readings, joined
from scenarist.analysis.readers.numbers import Spellings, as_typed, by_cell, distinct_text
from scenarist.analysis.readers.roles import PLACE_ROLES, unit_in
from scenarist.analysis.readers.sources import tmas
from scenarist.analysis.readers.sources.classes import (
    TOTAL,
    beside_the_road,
    is_total,
    truck_test,
    unmotorised,
)
from scenarist.analysis.readers.sources.places import DETAILS, column_text, describe_places
from scenarist.analysis.readers.sources.records import Piles
from scenarist.analysis.readers.sources.roads import road_of, same_road
from scenarist.analysis.readers.sources.spread import MEASURES, RowPart
from scenarist.analysis.readers.sources.stamps import TIME_ROLES, row_stamps
from scenarist.analysis.readers.sources.units import spelled_lengths
from scenarist.analysis.readers.sources.void_rows import UNOBSERVED, RowTests, void_rows, without
from scenarist.analysis.readers.table import InputTable

_ABOUT_ROWS = ("observed", "filled", "confidence", "class", "measure_name")
_ALL_STATIONS = r"(grand )?totals?|sum|(total,? )?all( (stations|sites|detectors|locations))?"
_HIGHEST = {
    "volume": np.inf,
    "speed": 250,
    "occupancy": 100,
    "travel_time": DAY,
    "pace": np.inf,
    "truck_pct": 100,
}


@dataclass
class Scan:
    """Turns blocks of cells into rows of numbers, giving each series a number as it is met."""

    table: InputTable
    parts: Sequence[RowPart]
    at_end: bool
    roads: Sequence[str]  # those to keep; empty for all
    scales: Mapping[str, float]  # by measure
    tally: Tally = field(default_factory=Tally)
    rows: int = 0
    _numbers: dict[tuple, int] = field(default_factory=dict)
    _spellings: Spellings = field(default_factory=Spellings)
    _details: list[pa.Table] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def columns(self) -> list[str]:
        roles = (*TIME_ROLES, *PLACE_ROLES, *DETAILS, *_ABOUT_ROWS)
        return [
            *(self.table.roles[role] for role in roles if role in self.table.roles),
            *(name for part in self.parts for name in part.columns.values()),
            *(name for part in self.parts for names in part.sums.values() for name in names),
            *tmas.extra_columns(self.table),
            *(column for column, _ in self._left_out),
        ]

    def __post_init__(self) -> None:
        table, parted = self.table, ("class", "lane", "direction")
        self._whole = {role: total_label(table, self.parts, role) for role in parted}
        self._speeds_summed = table.stated.get("speed_form") == "sum"
        self._truck_classes = truck_test(table.labels("class"))
        self._left_out = void_rows(table, UNOBSERVED) + _not_its_traffic(table, self.roads)
        self._dittoed = [
            name for name in table.columns_for(PLACE_ROLES) if _is_dittoed(table, name)
        ]

    def block(self, block: pa.Table, piles: Piles) -> list[tuple[int, Readings]]:
        for name in self._dittoed:
            at = block.column_names.index(name)
            block = block.set_column(at, name, pc.fill_null_forward(block[name]))
        table, block = self.table, without(block, self._left_out)
        if not len(block):
            return []
        stamps = row_stamps(table, block)
        seconds, faulty = tmas.adjusted(table, block, stamps.seconds)
        dated, offsets = ~np.isnan(seconds), stamps.offsets
        if not dated.all():
            undated = block.filter(~dated)
            _refuse_moved_columns(table, undated)
            self._count_undated(undated)
            block, seconds, faulty = block.filter(dated), seconds[dated], faulty[dated]
            offsets = None if offsets is None else offsets[dated]
            if not len(block):
                return []
        places, labels, details = self._places(block, offsets)
        time, imputed = seconds.astype("int64"), self._imputed(block)
        if "interval" in table.stated and not self.at_end:
            time -= time % int(table.stated["interval"])
        pieces = []
        numbered: dict[tuple, np.ndarray] = {}
        for part in self.parts:
            key = tuple(part.labels.items())
            if key not in numbered:
                numbered[key] = self._numbered(labels, part, details)
            piece = {"series": numbered[key][places], "time": time + part.seconds}
            pieces.append(self._measured(piece, block, part, imputed, faulty))
        with self._lock:
            self.rows += len(time) * len(pieces)
        return piles.deal(joined(pieces), self.at_end)

    def series(self) -> pd.DataFrame:
        *named, offsets = zip(*self._numbers, strict=True)
        spelled = ([self._spellings[name] for name in names] for names in named)
        columns = dict(zip(PLACE_ROLES, spelled, strict=True))
        labels = pd.DataFrame(columns | {"offset": np.array(offsets, float)})
        labels = tmas.named(self.table, labels)
        for role, whole in (("lane", ""), ("direction", "both")):
            labels.loc[labels[role].str.fullmatch(self._whole[role], case=False), role] = whole
        return describe_places(self.table, pa.concat_tables(self._details), labels)

    def _count_undated(self, rows: pa.Table) -> None:
        """Rows that hold something, yet no time. Times that cannot be read are counted already."""
        roles = self.table.roles
        column = roles.get("time") or roles.get("date") or roles["day"]
        given = {
            name: pc.not_equal(as_typed(rows[name]), "").fill_null(False).to_numpy()
            for name in rows.column_names
        }
        timed = given[column] & given[roles.get("date", column)]
        blank = np.count_nonzero(~timed & np.any(list(given.values()), axis=0))
        self.table.count_unread(column, [("", int(blank))] if blank else [])

    def _places(
        self, block: pa.Table, offsets: np.ndarray | None
    ) -> tuple[np.ndarray, dict[str, list], pa.Table]:
        """Each row's place, the places' labels by role, and a row of cells about each place."""
        roles = self.table.roles
        keys: dict[str, tuple[np.ndarray, list]] = {}
        for role in (role for role in PLACE_ROLES if role in roles):
            codes, texts = distinct_text(block[roles[role]])
            keys[role] = codes, texts.to_pylist()
        if offsets is not None and offsets.min() != offsets.max():
            codes, values = pd.factorize(offsets, use_na_sentinel=False)
            keys["offset"] = codes, [None if np.isnan(value) else value for value in values]
        places = np.zeros(len(block), "int64")
        for codes, names in keys.values():
            places = places * len(names) + codes
        places, distinct = pd.factorize(places)
        rows = np.empty(len(distinct), "int64")
        rows[places] = np.arange(len(block))
        labels: dict[str, list] = {role: [""] * len(rows) for role in PLACE_ROLES}
        labels["offset"] = [None if offsets is None else offsets[0]] * len(rows)
        labels |= {
            r: [names[c] for c in codes[rows].tolist()] for r, (codes, names) in keys.items()
        }
        details = list(dict.fromkeys(roles[role] for role in DETAILS if role in roles))
        return places, labels, block.select(details or block.column_names[:1]).take(rows)

    def _numbered(self, labels: dict[str, list], part: RowPart, details: pa.Table) -> np.ndarray:
        own = labels | {role: [label] * len(details) for role, label in part.labels.items()}
        with self._lock:
            for role in PLACE_ROLES:
                own[role] = [*map(self._spellings.plain, own[role])]
            keys = list(zip(*own.values(), strict=True))
            new = []
            for at, key in enumerate(keys):
                if key not in self._numbers:
                    self._numbers[key] = len(self._numbers)
                    new.append(at)
            if new:
                self._details.append(details.take(new))
            return np.array([self._numbers[key] for key in keys], "int32")

    def _imputed(self, block: pa.Table) -> np.ndarray:
        table, imputed = self.table, np.zeros(len(block), bool)
        if "observed" in table.roles:
            imputed |= _says(block[table.roles["observed"]], r"0+([.,]0*)?\s?%?|false|no")
        if "filled" in table.roles:
            imputed |= _says(block[table.roles["filled"]], r"1(\.0)?|true|yes|y")
        if "confidence" in table.roles:  # INRIX's 10 is history alone, with no vehicle seen
            column = table.roles["confidence"]
            if all(re.fullmatch(r"([12]\d|30)([.,]\d*)?", cell) for cell in table.sample(column)):
                imputed |= _says(block[column], r"10([.,]0*)?")
        return imputed

    def _measured(
        self,
        piece: Readings,
        block: pa.Table,
        part: RowPart,
        imputed: np.ndarray,
        faulty: np.ndarray,
    ) -> Readings:
        def count(finding: str, where: np.ndarray) -> None:
            self.tally.add(finding, piece["series"], piece["time"], where)

        impossible, valued = np.zeros((2, len(block)), bool)
        for measure, values in self._values(part, block):
            if measure in self.scales:
                values *= self.scales[measure]
            if measure == "speed" and self._speeds_summed and "volume" in piece:
                values /= np.where(piece["volume"] > 0, piece["volume"], np.nan)
            valued |= values == values
            wrong = (values < 0) | (values > _HIGHEST[measure])
            impossible |= wrong
            if measure in ("speed", "pace", "travel_time"):
                # With no vehicles there is no speed to give, so only other zeros are faults.
                count(findings.NO_SPEED, (values == 0) & (piece.get("volume", 1) != 0) & ~imputed)
                wrong |= values == 0
            np.putmask(values, wrong | imputed | faulty, np.nan)
            piece[measure] = 1 / values if measure == "pace" else values
        if "trucks" in part.sums:
            with np.errstate(invalid="ignore", divide="ignore"):
                share = 100 * self._sum(part.sums["trucks"], block) / piece["volume"]
            piece["truck_pct"] = np.where((share >= 0) & (share < 100.5), share, np.nan)
        elif self._truck_classes is not None and "volume" in piece:
            trucks = by_cell(block[self.table.roles["class"]], self._truck_classes)
            piece["truck_pct"] = trucks * np.float32(100)
        if "class" in self.table.roles:
            piece["is_total"] = _says(block[self.table.roles["class"]], self._whole["class"])
        count(findings.IMPUTED, imputed & valued)
        count(findings.FLAGGED, faulty)
        count(findings.IMPOSSIBLE, impossible & ~imputed)
        return piece

    def _values(self, part: RowPart, block: pa.Table) -> Iterator[tuple[str, np.ndarray]]:
        table = self.table
        if table.stated.get("rows") == "vehicle":
            yield "volume", np.ones(len(block), "float32")
        elif "volume" in part.sums:
            yield "volume", self._sum(part.sums["volume"], block)
        for measure, column in part.columns.items():
            cells = block
            if measure == "travel_time" and is_spelled(table, column):
                cells = pa.table({column: spelled_lengths(table, column_text(block, column))})
            elif measure != "volume" and (unit := table.cell_unit(column)):
                bare = pc.replace_substring_regex(block[column], f"(?i) ?{unit}$", "")
                cells = pa.table({column: bare})
            with np.errstate(over="ignore"):
                values = table.numbers(column, cells).astype("float32")
            if measure == "volume" and "per_lane" in table.stated:
                values *= table.numbers(table.roles["lanes"], block)
            if "measure_name" in table.roles:
                named = by_cell(block[table.roles["measure_name"]], lambda t: unit_in(t, MEASURES))
                values[named != measure] = np.nan
            yield measure, values

    def _sum(self, columns: Sequence[str], block: pa.Table) -> np.ndarray:
        """A class that is blank beside others that are not had no vehicles."""
        counts = np.array([self.table.numbers(name, block) for name in columns], "float32")
        return np.where(np.isnan(counts).all(axis=0), np.nan, np.nansum(counts, axis=0))


def _not_its_traffic(table: InputTable, roads: Sequence[str]) -> RowTests:
    """Rows of other roads or measures, of totals, and of what passes beside the road."""
    classes, lanes, stations = map(table.labels, ("class", "lane", "station"))
    patterns = []
    if len(totals := sorted(filter(is_total, lanes), key=len)) > 1:
        patterns.append(("lane", f"{re.escape(totals[0])} .+"))  # "Total northbound"
    if len(stations) > 2 and any(re.fullmatch(_ALL_STATIONS, s.lower()) for s in stations):
        patterns.append(("station", _ALL_STATIONS))
    beside = [] if table.known_format else beside_the_road(lanes)
    for role, names in (("class", unmotorised(classes)), ("lane", beside)):
        if names:
            patterns.append((role, "|".join(map(re.escape, names))))
            table.note(note("corridor.unused", columns=names))
    if code := table.stated.get("counted"):
        patterns.append(("measure_name", f"(?!(?:{code})$).*"))

    def is_elsewhere(road: str) -> bool:
        return not any(same_road(road_of(road), wanted) for wanted in roads)

    tests: RowTests = [(table.roles["road"], is_elsewhere)] if roads else []
    return tests + [(table.roles[r], re.compile(p, re.IGNORECASE).fullmatch) for r, p in patterns]


def total_label(table: InputTable, parts: Sequence[RowPart], role: str) -> str:
    """A pattern for the class, lane or direction that stands for all: by name, or as their sum."""
    sample, column = table.values, table.roles.get(role)
    counts = [part.columns["volume"] for part in parts if "volume" in part.columns]
    if not column or table.known_format:
        return TOTAL
    if not counts or len(labels := sample.texts(column)) < 3 or any(map(is_total, labels)):
        return TOTAL
    keys = table.columns_for(key for key in (*TIME_ROLES, *PLACE_ROLES, "class") if key != role)
    when, own = sample.groups(keys), sum(np.nan_to_num(sample.numbers(name)) for name in counts)
    half = pd.Series(np.isclose(2 * own, np.bincount(when, own)[when], rtol=0.02))
    telling = (np.bincount(when)[when] > 2) & (own > 0)
    always = half[telling].groupby(column_text(sample.cells, column)).agg(["mean", "size"])
    for name in always.index[(always["mean"] > 0.9) & (always["size"] > 2)][:1]:
        table.guess(role, column, note("corridor.total_class", name=name, column=column))
        return re.escape(name)
    return TOTAL


def _refuse_moved_columns(table: InputTable, undated: pa.Table) -> None:
    """Files that were pasted together each bring a header, and may not agree."""
    names = set(table.columns) - {""}
    moved = [
        name
        for name in undated.column_names
        if {*distinct_text(undated[name])[1].to_pylist()} & (names - {name})
    ]
    if len(moved) > 1:
        raise InputError("corridor.columns_move", table.name, columns=moved)


def _is_dittoed(table: InputTable, column: str) -> bool:
    """A sheet may name each place once, or merge its cells, beside that place's rows."""
    sample = table.values
    named = sample.cells[column].is_valid().to_numpy()
    if table.known_format or not named[:1].any() or named.mean() >= 0.2:
        return False
    # Where a name recurs and the other columns tell the rows apart, a blank is only unknown.
    keys = table.columns_for([*TIME_ROLES, *PLACE_ROLES, "class", "measure_name"])
    if named.sum() > len(sample.texts(column)) and sample.distinct(keys) > 0.9 * len(named):
        return False
    table.note(note("columns.names_filled", column=column))
    return True


def _says(cells: pa.ChunkedArray, pattern: str) -> np.ndarray:
    codes, texts = distinct_text(cells)
    return texts.to_pandas().str.fullmatch(pattern, case=False).to_numpy(bool)[codes]
