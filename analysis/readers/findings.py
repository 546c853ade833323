"""What was wrong with the data, counted by place."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scenarist.analysis.notes import Note
from scenarist.analysis.readers.sources.stamps import shown

IMPUTED = "quality.imputed"
IMPOSSIBLE = "quality.impossible"
NO_SPEED = "quality.no_speed"
DROPOUT = "quality.dropout"
DEAD = "quality.dead"
STUCK = "quality.stuck"
UNREAD = "quality.unread"
REPEATED = "quality.repeated"
CONFLICT = "quality.conflict"
CLOCKS_BACK = "quality.clocks_back"
SCALED = "quality.scaled"
TOO_FEW = "quality.too_few"
INTERPOLATED = "quality.interpolated"
NO_END = "quality.no_end"
ENDS_FIRST = "quality.ends_first"
NOT_MEASURING = "quality.not_measuring"
FLAGGED = "quality.flagged"
DAILY_DIFFERS = "quality.daily_differs"
STRAY = "quality.stray"
OVERLONG = "quality.overlong"
LOST = (IMPUTED, IMPOSSIBLE, NO_SPEED, DROPOUT, DEAD, STUCK, UNREAD, NOT_MEASURING, FLAGGED, STRAY)

# Guards every tally: blocks are read on several threads, and a lock cannot be stored with one.
_LOCK = threading.Lock()


class Finding(NamedTuple):
    file: str
    source: str  # detectors, probe, incidents or weather
    station: str
    finding: str  # one of the codes above
    count: int  # type: ignore[assignment]
    example: str | Note


@dataclass
class Tally:
    """For each finding and series, a count and the earliest time."""

    counts: dict[tuple[str, int], tuple[int, float]] = field(default_factory=dict)

    def add(
        self, finding: str, series: np.ndarray | None, time: np.ndarray, where: np.ndarray
    ) -> None:
        """`series` is None where a file has only one."""
        if not where.any():
            return
        series = np.zeros(len(where), int) if series is None else series
        series, counts = series[where], np.bincount(series[where])
        earliest = np.full(len(counts), np.inf)
        np.minimum.at(earliest, series, time[where].astype(float))
        with _LOCK:
            for each in np.flatnonzero(counts).tolist():
                count, first = self.counts.get((finding, each), (0, np.inf))
                self.counts[finding, each] = count + int(counts[each]), min(first, earliest[each])

    def findings(self, file: str, source: str, names: Sequence[str]) -> list[Finding]:
        return [
            Finding(file, source, names[series], finding, count, shown(first))
            for (finding, series), (count, first) in self.counts.items()
        ]
