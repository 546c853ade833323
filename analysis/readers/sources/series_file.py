"""A table of detector readings or probe travel times, of any size."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.formats.accounting import account_for_rest
from scenarist.analysis.readers.intervals import GrowingReadings, Readings, take
from scenarist.analysis.readers.roles import unit_in
from scenarist.analysis.readers.sources import units
from scenarist.analysis.readers.sources.records import FINE_ROWS, Reducer, piles_for
from scenarist.analysis.readers.sources.roads import road_of
from scenarist.analysis.readers.sources.scan import Scan
from scenarist.analysis.readers.sources.spread import (
    MEASURES,
    measures_by_row,
    parts_of,
    probe_parts,
)
from scenarist.analysis.readers.sources.stamps import (
    Clock,
    ask_clock,
    ask_stamped_at_end,
    doubt_half_days,
)
from scenarist.analysis.readers.strays import far_from_rest, set_aside
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.totals import series_totals
from scenarist.analysis.threads import streamed
from scenarist.analysis.units import SPEEDS

_NIGHT = 3  # o'clock
_YEARLESS = re.compile(r"(?i)\W?(\d\d?[/-](\d\d?|[a-z]{3})|[a-z]{3} \d\d?)([ ),]+\d\d?:|$)")


@dataclass(frozen=True)
class SeriesFile:
    name: str
    source: str  # detectors or probe
    # A row per series: PLACE_ROLES, offset (seconds ahead of UTC, or NaN), and see places.py.
    series: pd.DataFrame
    readings: Mapping[int, Readings]  # by the seconds in an interval
    clock: Clock
    tally: Tally
    named_with_site: bool = False
    stand_in: str = "Unnamed"  # for a station that the file does not name


def read_series(table: InputTable, source: str) -> SeriesFile:
    parts = parts_of(table) if source == "detectors" else probe_parts(table)
    stated = table.stated
    columns = {measure: name for part in parts for measure, name in part.columns.items()}
    columns = measures_by_row(table) or columns
    unit = units.volume_unit(table, columns["volume"], parts) if "volume" in columns else "count"
    if unit == "count" and "volume" in table.roles and not table.known_format:
        units.ask_absent(table)
    scales = {} if table.known_format else units.scales(table, columns)
    scan = Scan(table, parts, ask_stamped_at_end(table), _ask_roads(table), scales)
    if not table.known_format:
        measures = {*columns, *(m for part in parts for m in part.sums)}
        vehicles = stated.get("rows") == "vehicle"
        account_for_rest(table, scan.columns, set(MEASURES) if vehicles else measures)
    if "speed" in columns and not unit_in(columns["speed"], MEASURES):  # a station's or a slot's
        said = [text for text in (table.grid.sheet, table.member.stem) if unit_in(text, SPEEDS)]
        columns["speed"] = table.roles.get("speed") or [*said, "Speed"][0]
    if "occupancy" in columns and not unit_in(columns["occupancy"], MEASURES):
        columns["occupancy"] = table.roles.get("occupancy", "Occupancy")
    with piles_for(table) as piles:
        with table.stage(0, 0.8):
            for dealt in table.map_blocks(lambda b: scan.block(b, piles), scan.columns, True):
                piles.add(dealt)
        if not piles.filled():
            if scan.roads:
                raise InputError("corridor.no_road", table.name, roads=scan.roads)
            raise no_times(table)
        series = scan.series()
        paired = {"volume", "speed"} <= set(columns) or source == "probe"
        fine = piles.count == 1 and scan.rows <= FINE_ROWS * (1 if paired else 10)
        is_lane = (series["lane"] != "").to_numpy() & ("named_with_site" not in stated)
        reduce = Reducer(table, scan.tally, is_lane, scan.at_end, unit, fine)
        growing: dict[int, GrowingReadings] = {}
        reduced = streamed(lambda number: reduce(piles.load(number)), piles.filled())
        with closing(reduced):  # no thread may still be reading when the piles are removed
            for number, by_length in enumerate(reduced):
                table.progress(
                    0.8 + 0.2 * number / piles.count, note("progress.adding", table.name)
                )
                for length, piece in by_length.items():
                    likely_rows = len(piece["time"]) * (len(piles.filled()) - number)
                    growing.setdefault(length, GrowingReadings(likely_rows)).add(piece)
    readings = {length: growing[length].whole() for length in sorted(growing)}
    readings = _without_strays(table, readings, scan.tally)
    units.convert(table, columns, list(readings.values()), scan.tally, series)
    pieces = list(readings.values())
    impossible = sum(
        n for (kind, _), (n, _) in scan.tally.counts.items() if kind == findings.IMPOSSIBLE
    )
    impossible += sum(n for name, (n, _) in table.unread.items() if name in columns.values())
    if impossible > scan.rows / 2 and not table.known_format:  # a wrong column, or a wrong unit
        table.guess("impossible", "", note("corridor.mostly_impossible"))
    if source == "probe" and _quiet_at_night(pieces):
        stated["looks_local"] = "yes"
    doubt_half_days(table, pieces[0]["time"])
    lull = _lull(pieces[0])
    clock = ask_clock(table, series["offset"].to_numpy(), lull > _NIGHT)
    clock = replace(clock, quiet_at_night=lull == _NIGHT and not table.given("clock"))
    table.totals = {**table.totals, **series_totals(source, series, readings.values())}
    return SeriesFile(
        table.name, source, series, readings, clock, scan.tally, "named_with_site" in stated
    )


def _without_strays(
    table: InputTable, readings: dict[int, Readings], tally: Tally
) -> dict[int, Readings]:
    kept = {}
    for length, piece in readings.items():
        time = piece["time"]
        stray = far_from_rest(time)
        if set_aside(table, np.column_stack([time[stray]] * 2)):
            tally.add(findings.STRAY, piece["series"], time, stray)
            piece = take(piece, ~stray)
        kept[length] = piece
    return kept


def no_times(table: InputTable) -> InputError:
    if not table.rows:
        return table.no_rows()
    column = table.roles.get("date") or table.roles.get("time") or table.roles["day"]
    column = next((c for c in table.unread if c == table.roles.get("time")), column)
    example = "".join(table.sample(column)[:1])
    code = "corridor.no_year" if _YEARLESS.match(example) else "corridor.no_times"
    return InputError(code, table.name, column=column, example=example)


def _ask_roads(table: InputTable) -> list[str]:
    """A district's file has every freeway, and a year of them is far more than a study needs."""
    if "road" not in table.roles:
        return []
    answer = table.ask("roads", note("corridor.roads"), (), "all")
    return [] if answer.lower() == "all" else [road_of(road) for road in answer.split(",")]


def _lull(piece: Readings) -> int:
    """The hour, as written, of the volumes' one deep lull; 0 if they have none."""
    some = take(piece, slice(None, None, len(piece["time"]) // 100_000 | 1))
    hours = some["time"] % DAY // 3600
    hourly = pd.Series(some.get("volume", np.nan), hours).groupby(level=0).mean()
    if hourly.count() < 24 or not 0 < hourly.min() < 0.25 * hourly.max():
        return 0
    if hourly.loc[1:5].min() > 1.5 * hourly.min():
        return int(hourly.idxmin()) if hourly.idxmin() > 6 else 0
    return _NIGHT if hourly.loc[2:4].min() < 1.1 * hourly.min() else 0


def _quiet_at_night(pieces: Sequence[Readings]) -> bool:
    """Whether probe readings thin out in the small hours as written, as on a local clock."""
    counts = sum(np.bincount(piece["time"] % DAY // 3600, minlength=24) for piece in pieces)
    counts = np.asarray(counts)
    return bool(counts.min() > 0 and counts.argmin() <= 4 and counts.min() < 0.7 * counts.max())
