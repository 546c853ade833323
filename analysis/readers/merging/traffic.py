"""All files of detector readings, or of probe readings, as one table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import lcm

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Finding, Tally
from scenarist.analysis.readers.intervals import (
    GrowingReadings,
    Readings,
    combine,
    fullest,
    in_order,
    joined,
    roll_up,
    run_lengths,
    run_starts,
    spans,
    take,
)
from scenarist.analysis.readers.merging.clocks import WallClock
from scenarist.analysis.readers.merging.faults import drop_dead_and_stuck
from scenarist.analysis.readers.merging.filling import as_table, completed, observed_counts
from scenarist.analysis.readers.merging.naming import describe_stations, name_series
from scenarist.analysis.readers.sources.beats import QUARTER
from scenarist.analysis.readers.sources.places import PlaceList
from scenarist.analysis.readers.sources.series_file import SeriesFile
from scenarist.analysis.readers.sources.stamps import clocks_may_change
from scenarist.analysis.threads import streamed

_BATCH_ROWS = 250_000


@dataclass(frozen=True)
class MergedTraffic:
    readings: pd.DataFrame
    places: pd.DataFrame
    minutes: int
    findings: list[Finding]
    notes: list[Note]


def merge_traffic(
    source: str,
    files: Sequence[SeriesFile],
    lists: Sequence[PlaceList],
    clock: WallClock,
    progress: Progress,
    counts_only: bool = False,
) -> MergedTraffic:
    finish = observed_counts if counts_only else partial(completed, source)
    if not files:
        nothing = {"series": np.zeros(0, "int32"), "time": np.zeros(0, "int64")}
        table = as_table(source, finish(nothing, QUARTER, Tally()), [])
        return MergedTraffic(table, describe_stations(None, lists), QUARTER // 60, [], [])
    series = name_series(files, lists)
    places, keys = describe_stations(series, lists), series[["station", "lane"]]
    lanes = keys[series["used"]].drop_duplicates().sort_values(["station", "lane"])
    lane_of = pd.MultiIndex.from_frame(lanes).get_indexer(pd.MultiIndex.from_frame(keys))
    lane_of = np.where(series["used"], lane_of, -1).astype("int32")
    station_of = pd.Index(places["station"]).get_indexer(lanes["station"]).astype("int32")
    length = min(lcm(*{max(step, QUARTER) for file in files for step in file.readings}), DAY)
    found, pieces = [], []
    edges = np.cumsum([0, *(len(file.series) for file in files)])
    for file, (first, last) in zip(files, pairwise(edges), strict=True):
        found += file.tally.findings(file.name, source, keys["station"].iloc[first:last].tolist())
        pieces += [_Piece(file, step, lane_of[first:last]) for step in file.readings]
    by_lane, by_station = Tally(), Tally()
    is_total = (lanes["lane"] == "").to_numpy()

    def checked(wanted: np.ndarray) -> Readings:
        some = [(piece.step, piece.of_lanes(wanted, clock)) for piece in pieces]
        readings = _pooled([each for each in some if len(each[1]["time"])], length, by_lane)
        if source == "detectors":
            drop_dead_and_stuck(readings, length, by_lane)
        readings = _by_station(readings, station_of, is_total)
        if "pace" in readings:
            miles = places["length_mi"].to_numpy("float32")[readings["series"]]
            derived = readings.pop("pace") * miles
            timed = readings.get("travel_time", derived)
            readings["travel_time"] = np.where(np.isnan(timed), derived, timed)
        return finish(readings, length, by_station)

    merged = GrowingReadings(sum(piece.counts.sum() for piece in pieces))
    for readings in streamed(checked, _batches(pieces, station_of, progress)):
        merged.add(readings)
    names = places["station"].tolist()
    found += by_lane.findings("", source, lanes["station"].tolist())
    found += by_station.findings("", source, names)
    notes = [note("corridor.long_interval", minutes=length // 60)] if length > QUARTER else []
    return MergedTraffic(
        as_table(source, merged.whole(), names), places, length // 60, found, notes
    )


class _Piece:
    """One file's readings of one interval length, to be taken a few lanes at a time."""

    def __init__(self, file: SeriesFile, step: int, lane_of: np.ndarray) -> None:
        self.file, self.step, self.lane_of, self.readings = file, step, lane_of, file.readings[step]
        self.starts = run_starts(self.readings["series"])
        self.counts = run_lengths(self.starts, len(self.readings["time"]))
        self.lanes = lane_of[self.readings["series"][self.starts]]  # of each run; -1 if unused

    def of_lanes(self, wanted: np.ndarray, clock: WallClock) -> Readings:
        runs = wanted[self.lanes] & (self.lanes >= 0)
        some = take(self.readings, spans(self.starts[runs], self.counts[runs]))
        if self.file.clock.kind != "local" and self.step < DAY:
            offsets = self.file.series["offset"].to_numpy()[some["series"]]
            some["time"] = clock.times(some["time"], offsets, self.file.clock)
            if len(offsets) and offsets.min() < offsets.max():  # summer's hour comes first
                some = take(some, np.argsort(-offsets, kind="stable"))
        return some | {"series": self.lane_of[some["series"]]}


def _batches(
    pieces: Sequence[_Piece], station_of: np.ndarray, progress: Progress
) -> Iterator[np.ndarray]:
    """A few stations' lanes at a time, so that working memory does not grow with the study."""
    rows = np.zeros(station_of.max() + 1)
    for piece in pieces:
        np.add.at(rows, station_of[piece.lanes], piece.counts * (piece.lanes >= 0))
    batch_of = ((np.cumsum(rows) - rows) // _BATCH_ROWS)[station_of]
    for batch in np.unique(batch_of):
        progress(batch / (batch_of.max() + 1), note("progress.readings"))
        yield batch_of == batch


def _pooled(pieces: Sequence[tuple[int, Readings]], length: int, tally: Tally) -> Readings:
    """One reading for each lane and interval, however the files overlap or divide the measures."""

    def once(readings: Readings) -> Readings:
        kept, repeats, differs = fullest(readings)
        if repeats.any():
            where, changing = (kept["series"], kept["time"]), clocks_may_change(kept["time"])
            tally.add(findings.REPEATED, *where, repeats & ~differs)
            tally.add(findings.CLOCKS_BACK, *where, differs & changing)
            tally.add(findings.CONFLICT, *where, differs & ~changing)
        return kept

    by_step = defaultdict(list)
    for step, piece in pieces:
        by_step[step].append(piece)
    rolled = [roll_up(once(joined(by_step[step])), step, length) for step in sorted(by_step)]
    return once(joined(rolled)) if len(rolled) > 1 else rolled[0]


def _by_station(readings: Readings, station_of: np.ndarray, is_total: np.ndarray) -> Readings:
    """Lanes added up. A lane that is missing takes its usual part out of the station's share."""
    lane, stations = readings["series"], station_of[readings["series"]]
    if is_total[lane].all():
        return {**readings, "series": stations}
    whole = take({**readings, "series": stations}, is_total[lane])
    parts = take({**readings, "series": stations}, ~is_total[lane])
    if "volume" in parts:
        lane, known = lane[~is_total[lane]], parts["share"] > 0
        seen = np.bincount(lane, known, len(station_of))
        most = np.zeros(station_of.max() + 1)
        np.maximum.at(most, station_of, seen)
        counted = np.bincount(lane, np.fmax(parts["volume"], 0), len(station_of))
        usual = (counted + 1e-6) / np.maximum(
            np.bincount(lane, parts["share"], len(station_of)), 1e-6
        )
        usual *= seen >= np.maximum(0.2 * most[station_of], 1)  # a lane seldom seen is not missed
        weight = usual / np.maximum(np.bincount(station_of, usual), 1e-12)[station_of]
        parts["share"] = (np.fmin(parts["share"], 1) * weight[lane]).astype("float32")
    parts = in_order(parts)
    added = combine(parts, parts["time"])
    return fullest(joined([whole, added]))[0] if len(whole["time"]) else added
