"""Vissim's result lists (.att): comments, then a table whose first heading begins with its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO

import numpy as np
import pandas as pd

from scenarist.analysis.notes import caution
from scenarist.analysis.readers.roles import unit_in
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.scenarios.calibration.simulated.coding import UnlikeFiles, coded, kept
from scenarist.analysis.scenarios.calibration.simulated.parts import RunTotals
from scenarist.analysis.scenarios.calibration.simulated.units import top_speed
from scenarist.analysis.scenarios.calibration.targets import Targets, TimedRoute
from scenarist.analysis.units import DISTANCES, SPEEDS

FORMAT = "Vissim results"
_HEADER = re.compile(rb"\$(?<=^.)([A-Z]+):[^\r\n]*;[^\r\n]*", re.MULTILINE)  # ^ first is slow
_UNIT = re.compile(rb"^\* ?([A-Z]+)(?:\(ALL\))?: .*\[([^\]]+)\]\s*$", re.MULTILINE)
_TITLE = re.compile(rb"^\* ?Table: *([^\r\n]+)", re.MULTILINE)
_COMMENT = re.compile(rb"\n\*[^\n]*")
_JUDGED = ("DATACOLLECTIONMEASUREMENTEVALUATION", "VEHICLETRAVELTIMEMEASUREMENTEVALUATION")
_SUMMARIES = ("avg", "stddev", "min", "max")  # listed among the runs
_LENGTH_TOLERANCE = 0.2


@dataclass(frozen=True)
class ResultList:
    name: str
    title: str
    table: bytes  # from its headings on
    stated: dict[str, str]  # the units that its comments give, as answers

    @property
    def is_judged(self) -> bool:
        return self.name in _JUDGED

    @property
    def layout(self) -> tuple[bytes, bytes | None]:
        """Its headings and last interval: runs of different lengths cannot be read as one."""
        headings, last = self.table.partition(b"\n")[0], self.table.rstrip().rpartition(b"\n")[2]
        cells = dict(zip(headings.split(b";"), last.split(b";"), strict=False))
        return headings, cells.get(b"TIMEINT")


def is_vissim(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf").startswith(b"$VISION")


def result_lists(content: bytes) -> list[ResultList]:
    headers, lists = list(_HEADER.finditer(content)), []
    edges = [0, *(header.start() for header in headers), len(content)]
    for at, header in enumerate(headers):
        comments, table = content[edges[at] : edges[at + 1]], content[edges[at + 1] : edges[at + 2]]
        units = {name.decode(): unit.decode("latin-1") for name, unit in _UNIT.findall(comments)}
        speed = units.get("SPEEDAVGARITH") or units.get("SPEEDAVGHARM") or units.get("SPEED", "")
        stated = {
            "speed_unit": unit_in(speed, SPEEDS),
            "travel_time_unit": "min" if units.get("TRAVTM") == "min" else "s",
            "volume_unit": "count",
            "distance_unit": unit_in(units.get("DISTTRAV", ""), DISTANCES),
        }
        title = (_TITLE.findall(comments) or [header[1]])[-1].decode("latin-1").strip()
        known = {key: unit for key, unit in stated.items() if unit}
        lists.append(ResultList(header[1].decode(), title, _COMMENT.sub(b"", table), known))
    return lists


def network_totals(results: ResultList, file: str) -> list[RunTotals]:
    """Vissim calls the vehicles that are waiting to enter the latent demand."""
    if b"DEMANDLATENT" not in results.table.partition(b"\n")[0]:
        return []
    rows = pd.read_csv(StringIO(results.table.decode("latin-1")), sep=";", dtype="str")
    rows = rows[rows.iloc[:, 0].str.isdecimal() & rows["TIMEINT"].str.contains("-")]
    numbers = rows.apply(lambda column: pd.to_numeric(column.str.replace(",", "."), "coerce"))
    return [
        RunTotals(
            file,
            str(seed),
            own["DEMANDLATENT"].iloc[-1],
            waiting_veh_h=own["DELAYLATENT"].sum() / 3600 if "DELAYLATENT" in own else np.nan,
        )
        for seed, own in numbers.groupby(rows.iloc[:, 0])
    ]


def has_routes(columns: Sequence[str]) -> bool:
    return "VEHICLETRAVELTIME" in columns[0].upper()


def roles(columns: Sequence[str]) -> dict[str, str]:
    """The columns that Vissim's layout settles. An empty name is a role that it lacks."""
    if not columns[0].upper().endswith(":SIMRUN"):
        return {}
    found = {"seed": columns[0]}
    if not any(column.upper().endswith("MEASUREMENT") for column in columns):
        for ending in ("MEASUREMENT\\NAME", "MEASUREMENT\\NO"):
            for column in (column for column in columns if column.upper().endswith(ending)):
                found["link"] = column
    # Each measure has a column for every class of vehicle too.
    totals = {
        "volume": "VEHS",
        "speed": "SPEEDAVGARITH",
        "travel_time": "TRAVTM",
        "occupancy": "OCCUPRATE",
    }
    found |= {role: f"{name}(ALL)" for role, name in totals.items() if f"{name}(ALL)" in columns}
    if "speed" not in found and "SPEEDAVGHARM(ALL)" in columns:
        found["speed"] = "SPEEDAVGHARM(ALL)"
    # The vehicles that were timed along a route are no count at any station.
    return found | ({"volume": ""} if has_routes(columns) else {})


def single_runs(rows: pd.DataFrame, table: InputTable) -> pd.DataFrame:
    """Without the summaries of the runs; but their mean, where the runs were not saved."""
    labels = rows["seed"].cat.categories
    single = ~rows["seed"].isin(labels[labels.str.lower().isin(_SUMMARIES)])
    if single.all() or single.groupby(rows["file"]).any().all():
        return kept(rows, single)
    if single.any():
        raise UnlikeFiles(single.groupby(rows["file"]).any())
    table.note(caution("simulated_tables.only_the_mean"))
    return rows[rows["seed"].isin(labels[labels.str.lower() == "avg"])]


def routes_like(route: TimedRoute, table: InputTable, targets: Targets) -> list[str] | None:
    """The model's routes that could be this one, by name or by length. None if nothing tells."""
    locations = np.asarray(coded(table, "link"))
    for column in table.spare("name"):
        if named := set(locations[table.text[column].str.casefold() == route.id.casefold()]):
            return list(named)
    lengths = [(targets.places[at].length_mi or np.nan) * s for at, s in route.parts.items()]
    unit = DISTANCES.get(table.stated.get("distance_unit", ""))
    if not unit or "DISTTRAV(ALL)" not in table.columns or len(set(locations)) == 1:
        return None
    miles = pd.Series(table.numbers("DISTTRAV(ALL)") * unit.size).groupby(locations).max()
    times = pd.Series(table.numbers(table.roles["travel_time"])).groupby(locations).median()
    possible = ~(miles / times * 3600 > 1.35 * top_speed(targets))
    return list(miles.index[possible & ((miles / sum(lengths) - 1).abs() < _LENGTH_TOLERANCE)])
