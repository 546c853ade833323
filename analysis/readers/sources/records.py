"""Raw readings of any number to 15-minute intervals, in flat memory.

A large file's rows are dealt into piles on disk, each holding whole half-days, and each
pile is then reduced in memory exactly as a small file is.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.intervals import (
    Readings,
    combine,
    in_order,
    joined,
    measures_of,
    roll_up,
    run_lengths,
    run_starts,
    spans,
    take,
)
from scenarist.analysis.readers.numbers import stands_for_none
from scenarist.analysis.readers.sources.beats import (
    QUARTER,
    in_pieces,
    longer_steps,
    steadied,
    tidy_step,
    times_held,
)
from scenarist.analysis.readers.sources.spans import ask_held
from scenarist.analysis.readers.sources.speeds import coded_speeds
from scenarist.analysis.readers.sources.stamps import clocks_may_change, commonest_step, shown
from scenarist.analysis.readers.table import InputTable

PILE_BYTES = 48_000_000  # of the file as text
# Up to this many rows stay as they are, so that files which share an interval (one with its
# volumes and one with its speeds, or two downloads that meet inside it) can be joined exactly.
FINE_ROWS = 120_000
_MOST_PER_HOUR = {"lane": 6_000, "station": 30_000}
_LONGEST_LULL = 6 * 3600
_BUSY = 40  # vehicles in a reading: next to that, none at all is not chance


class Piles:
    def __init__(self, folder: Path, count: int) -> None:
        self.folder, self.count = folder, count
        self._held: list[Readings] = []
        self._types: dict[str, np.dtype] = {}
        self._sizes: dict[int, list[int]] = defaultdict(list)

    def deal(self, readings: Readings, at_end: bool) -> list[tuple[int, Readings]]:
        """A block's rows, each run of them with the number of its pile."""
        if self.count == 1:
            return [(0, readings)]
        pile = ((readings["time"] - at_end) // (DAY // 2) % self.count).astype("uint16")
        starts = run_starts(pile)
        if len(starts) > self.count:
            order = np.argsort(pile, kind="stable")
            readings, pile = take(readings, order), pile[order]
            starts = run_starts(pile)
        runs = pairwise([*starts, len(pile)])
        return [(int(pile[start]), take(readings, slice(start, end))) for start, end in runs]

    def add(self, dealt: list[tuple[int, Readings]]) -> None:
        for number, readings in dealt:
            self._sizes[number].append(len(readings["time"]))
            if self.count == 1:
                self._held.append(readings)
                continue
            self._types = {name: values.dtype for name, values in readings.items()}
            with (self.folder / str(number)).open("ab") as file:
                file.writelines(values.data for values in readings.values())

    def filled(self) -> list[int]:
        return sorted(self._sizes)

    def load(self, number: int) -> Readings:
        if self.count == 1:
            return joined(self._held)
        sizes = self._sizes[number]
        readings = {name: np.empty(sum(sizes), kind) for name, kind in self._types.items()}
        with (self.folder / str(number)).open("rb") as file:
            for end, size in zip(np.cumsum(sizes), sizes, strict=True):
                for values in readings.values():
                    file.readinto(values[end - size : end].data)
        (self.folder / str(number)).unlink()
        return readings


@contextmanager
def piles_for(table: InputTable) -> Iterator[Piles]:
    size = table.member.path.stat().st_size * (1 if table.grid.separator else 8)
    table.member.scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=table.member.scratch) as folder:
        yield Piles(Path(folder), size // PILE_BYTES + 1)


@dataclass(frozen=True)
class Reducer:
    """Turns a pile into readings by the length of their intervals, in seconds."""

    table: InputTable
    tally: Tally
    is_lane: np.ndarray  # by series
    at_end: bool
    volume_unit: str
    may_stay_fine: bool

    @property
    def rate_seconds(self) -> int:
        """The time that the volumes are a rate over; 0 for counts."""
        named = int(self.table.stated.get("rate_seconds", 0))
        return {"per-hour": 3600, "as-named": named}.get(self.volume_unit, 0)

    def __call__(self, readings: Readings) -> dict[int, Readings]:
        readings = _without_totals(in_order(readings))
        if self.table.stated.get("rows") == "vehicle":
            return {QUARTER: _counted(readings)}
        steps = self._steps(readings)
        readings, each = self._one_per_stamp(self._without_codes(readings)), None
        if self.table.stated.get("absent") == "zero":
            step, length = int(steps.min()), max(int(steps.min()), QUARTER)
            return {
                length: _counted(readings | {"time": readings["time"] - self.at_end * step}, length)
            }
        if self.volume_unit == "running":
            readings = _increments(readings, steps)
        elif "volume" in readings and "interval" not in self.table.stated:
            readings, steps = self._counted_once(readings, steps)
            each = longer_steps(readings, steps, self.rate_seconds > 0)
        if each is None and steps.min() == steps.max():
            return dict([self._rolled(readings, int(steps[0]))])
        pieces, each = defaultdict(list), steps[readings["series"]] if each is None else each
        for step in np.unique(each):
            length, rolled = self._rolled(take(readings, each == step), int(step))
            pieces[length].append(rolled)
        return {length: joined(rolled) for length, rolled in pieces.items()}

    def _steps(self, readings: Readings) -> np.ndarray:
        """Seconds between readings, by series: the file's, unless a series keeps its own beat."""
        series, stated = readings["series"], self.table.stated
        gaps = np.diff(readings["time"])
        gaps[series[1:] != series[:-1]] = 0
        sample = gaps if len(gaps) < 200_000 else gaps[:: len(gaps) // 100_000 | 1]
        usual = stated.get("interval") or commonest_step(sample) or commonest_step(gaps)
        steps = np.full(
            len(self.is_lane), tidy_step(float(usual or stated.get("usual_interval", QUARTER)))
        )
        odd_polls = "volume" not in readings and QUARTER < steps[0] < 7200 and DAY % steps[0]
        if odd_polls and not self.table.saved_by(3):
            steps[:] = 1800 if steps[0] < 2700 else 3600
        if "interval" in stated or "volume" not in readings:
            return steps
        odd = np.bincount(series[1:][(gaps != steps[0]) & (gaps > 0)], minlength=len(steps))
        edges = np.searchsorted(series, np.arange(len(steps) + 1, dtype=series.dtype))
        for each in np.flatnonzero(odd > 0.9 * np.diff(edges) - 1):
            own = gaps[edges[each] : edges[each + 1] - 1]
            if len(own) >= 12 and (step := commonest_step(own)) and np.mean(own == step) > 0.8:
                steps[each] = tidy_step(step)
        return steps

    def _without_codes(self, readings: Readings) -> Readings:
        coded = {"volume": stands_for_none(readings["volume"])} if "volume" in readings else {}
        if "speed" in readings and not self.table.known_format:
            coded["speed"] = coded_speeds(readings, thorough=not self.table.saved_by(3))
        for name, where in coded.items():
            if where.any():
                self.tally.add(findings.FLAGGED, readings["series"], readings["time"], where)
                readings = readings | {name: np.where(where, np.float32("nan"), readings[name])}
        return readings

    def _counted_once(self, readings: Readings, steps: np.ndarray) -> tuple[Readings, np.ndarray]:
        if self.table.known_format or self.rate_seconds:
            return readings, steps
        if told := self.table.stated.get("times_held"):
            times = np.full(len(steps), int(told))
        elif (times := times_held(readings, steps)).max() > 1:
            whole = ask_held(self.table, note("corridor.held_for", n=int(times.max())))
            times = np.where(whole, times, 1)
        if times.max() == 1:
            return readings, steps
        series, longer = readings["series"], steps * times
        time = steadied(readings["time"], int(steps.min())) - self.at_end
        beats = (time // longer[series] + self.at_end) * longer[series]
        # A poll just after the beat may still show the count before it.
        last = np.append(run_starts(series, beats)[1:], len(series)) - 1
        time = np.where(times[series] > 1, beats, readings["time"])
        return take(readings | {"time": time}, last), longer

    def _one_per_stamp(self, readings: Readings) -> Readings:
        series, time = readings["series"], readings["time"]
        starts = run_starts(series, time)
        if len(starts) == len(time):
            return readings
        if "class" in self.table.roles and self.table.given("repeats") != "first":
            return combine(readings, time)  # a class with no vehicles often has no row
        copies = run_lengths(starts, len(time))
        first = np.repeat(starts, copies)
        differs = np.zeros(len(time), bool)
        for name in measures_of(readings):
            values = readings[name]
            differs |= np.abs(values - np.fmin.reduceat(values, starts).repeat(copies)) > 0
        differs = np.logical_or.reduceat(differs, starts)
        changing = clocks_may_change(time[starts])
        if self._are_parts(differs & ~changing, copies * ~changing, time[starts]):
            return _added(readings, starts, copies, len(self.is_lane))
        later = np.arange(len(time)) != first
        differs, changing = differs.repeat(copies), changing.repeat(copies)
        if "measure_name" not in self.table.roles:
            self.tally.add(findings.REPEATED, series, time, later & ~differs)
        self.tally.add(findings.CLOCKS_BACK, series, time, later & differs & changing)
        self.tally.add(findings.CONFLICT, series, time, later & differs & ~changing)
        kept = take(readings, starts)
        for name in measures_of(readings):  # a blank first row yields to a later one
            kept[name] = np.where(
                np.isnan(kept[name]), np.fmax.reduceat(readings[name], starts), kept[name]
            )
        return kept

    def _are_parts(self, differs: np.ndarray, copies: np.ndarray, time: np.ndarray) -> bool:
        """Rows are added unasked only in a known format, or if there is one for each lane."""
        table = self.table
        if not differs.any() and not table.given("repeats"):
            return False
        default, proposed = None, "first"
        if np.mean(copies > 1) > 0.75 and differs.mean() > 0.25 and "versions" not in table.stated:
            lanes = table.sample(table.roles["lanes"]) if "lanes" in table.roles else []
            proposed = "add"
            default = "add" if table.known_format or str(int(np.median(copies))) in lanes else None
        elif differs.mean() < 0.002:
            default = "first"
        why = note("corridor.differ", n=int(differs.sum()), example=shown(time[differs.argmax()]))
        if column := table.stated.get("versions"):
            why = note("corridor.versions", differ=why, column=column)
        text, kinds = note("corridor.repeats"), ("add", "first")
        answer = table.ask("repeats", text, kinds, default, why=why, proposed=proposed)
        if answer == "add":
            self.table.note(note("corridor.parts"))
        return answer == "add"

    def _rolled(self, readings: Readings, step: int) -> tuple[int, Readings]:
        readings = readings | {"time": steadied(readings["time"], step)}
        if self.at_end:
            short = -readings["time"] % step  # 7:59 ends the same hour as 8:00
            readings["time"] = readings["time"] + short * (short <= min(60, step // 5)) - step
        if "volume" in readings:
            volume = readings["volume"] * np.float32(step / (self.rate_seconds or step))
            most = np.where(self.is_lane, *_MOST_PER_HOUR.values()) * max(step, 20) / 3600
            if np.fmax.reduce(volume) > most.min():
                excess = volume > most[readings["series"]]
                self.tally.add(findings.IMPOSSIBLE, readings["series"], readings["time"], excess)
                volume[excess] = np.nan
            readings["volume"] = volume
            if "speed" in readings and step >= 60:
                dropout = _dropouts(readings) & ~self.is_lane[readings["series"]]
                self.tally.add(findings.DROPOUT, readings["series"], readings["time"], dropout)
                volume[dropout] = np.nan
        if 120 < step < QUARTER and QUARTER % step:
            readings, step = in_pieces(readings, step)
        on_beat = QUARTER % step == 0 and not (readings["time"][:FINE_ROWS] % step).any()
        length = step if step > QUARTER or (self.may_stay_fine and on_beat) else QUARTER
        if length == step and "share" not in readings and not (readings["time"] % step).any():
            return length, readings
        rolled = roll_up(readings, step, length)
        if "volume" in rolled and (share := rolled["share"]).max() > 1.01:
            # Polls that drift give some intervals one too many. Far more are of a shorter step.
            over = (share > 1.01) & ((share < 1.51) | (self.rate_seconds > 0))
            excess = np.where(over, share, np.float32(1))
            rolled |= {"volume": rolled["volume"] / excess, "share": share / excess}
        return length, rolled


def _without_totals(readings: Readings) -> Readings:
    """A row for all classes counts only where those for each are missing, or are just a few."""
    if (total := readings.pop("is_total", None)) is None:
        return readings
    starts = run_starts(readings["series"], readings["time"])
    lengths, volume = run_lengths(starts, len(total)), np.nan_to_num(readings.get("volume", 0))

    def summed(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts, dtype="float32").repeat(lengths)

    whole = summed(volume * total)
    wins = (summed(~total) == 0) | (summed(volume * ~total) < 0.7 * whole)
    if "truck_pct" in readings:
        share = summed(volume * ~total * readings["truck_pct"]) / np.where(whole, whole, np.nan)
        readings["truck_pct"][total] = np.where(share > 0, share, np.nan)[total]
    return take(readings, total == wins)


def _increments(readings: Readings, steps: np.ndarray) -> Readings:
    """A counter's rise since the reading before. After a gap or a reset, it is unknown."""
    series, rise = readings["series"][1:], np.diff(readings["volume"])
    known = (np.diff(readings["series"]) == 0) & (np.diff(readings["time"]) < 1.5 * steps[series])
    volume = np.append(np.float32("nan"), np.where(known & (rise >= 0), rise, np.nan))
    return readings | {"volume": volume}


def _counted(vehicles: Readings, length: int = QUARTER) -> Readings:
    """Vehicles by interval. A lull has none, but a silence of many hours is unknown."""
    counts = combine(vehicles, vehicles["time"] // length * length)
    series, time = counts["series"], counts["time"]
    empty = np.where(series[1:] == series[:-1], np.diff(time) // length - 1, 0)
    empty[empty * length > _LONGEST_LULL] = 0
    before = np.repeat(np.arange(len(empty)), empty)
    lulls = {"series": series[before], "volume": np.zeros(len(before), "float32")}
    lulls["time"] = time[before] + spans(np.ones_like(empty), empty) * length
    return in_order(joined([counts, lulls]))


def _dropouts(readings: Readings) -> np.ndarray:
    """Runs with no vehicles, speed or occupancy that begin and end abruptly in heavy traffic."""
    volume, series = readings["volume"], readings["series"]
    blank = (volume == 0) & np.isnan(readings["speed"]) & ~(readings.get("occupancy", volume) > 0)
    if not blank.any():
        return blank
    starts = run_starts(series, blank)
    lengths = run_lengths(starts, len(blank))
    before, after = np.maximum(starts - 1, 0), np.minimum(starts + lengths, len(blank) - 1)
    busy = (np.minimum(volume[before], volume[after]) >= _BUSY) & (series[before] == series[after])
    rare = np.bincount(series, blank) < 0.1 * np.bincount(series)  # else a lane that closes daily
    return np.repeat(blank[starts] & busy & rare[series[starts]], lengths)


def _added(readings: Readings, starts: np.ndarray, copies: np.ndarray, count: int) -> Readings:
    """Parts added up. A stamp with fewer than its series' usual number is only partly covered."""
    added = combine(readings, readings["time"])
    if "volume" in readings:
        usual = np.ones(count)
        edges = run_starts(added["series"])
        for each, own in zip(added["series"][edges], np.split(copies, edges[1:]), strict=True):
            usual[each] = np.bincount(own).argmax()
        expected = usual[added["series"]]
        # Twice the usual rows are an overlap or the hour that repeats, not twice the traffic.
        times_over = np.maximum(copies // expected, 1)
        known = np.add.reduceat(readings["volume"] >= 0, starts, dtype="int32")
        added["volume"] = (added["volume"] / times_over).astype("float32")
        added["share"] = np.minimum(known / times_over / expected, 1).astype("float32")
    return added
