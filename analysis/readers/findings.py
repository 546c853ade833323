"""What was wrong with the data, counted by place."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scenarist.analysis.readers.sources.stamps import shown

IMPUTED = "Estimated by the provider, not observed: treated as missing"
IMPOSSIBLE = "Impossible value: treated as missing"
NO_SPEED = "Speed of zero, meaning no reading: treated as missing"
DROPOUT = "Zero volume and speed amid heavy traffic: treated as missing"
DEAD = "Dead detector, counting nothing for hours: treated as missing"
STUCK = "Stuck on one value for hours: treated as missing"
UNREAD = "Could not be read: left out"
REPEATED = "Repeat of the same reading: counted once"
CONFLICT = "Second, different reading for the same time: the first was kept"
CLOCKS_BACK = "Hour repeated when the clocks went back: the first was kept"
SCALED = "Interval partly counted: scaled up, and marked as filled"
TOO_FEW = "Less than half of the interval counted: volume treated as missing"
INTERPOLATED = "Short gap: filled from its neighbours, and marked"
NO_END = "No end: counted at its start"
ENDS_FIRST = "Ends before it starts: counted at its start"
NOT_MEASURING = "Gauge at zero while not measuring: treated as missing"
FLAGGED = "Flagged by the provider as missing or faulty: treated as missing"
DAILY_DIFFERS = "Hours do not add up to the station's daily total: hours kept"
LOST = (IMPUTED, IMPOSSIBLE, NO_SPEED, DROPOUT, DEAD, STUCK, UNREAD, NOT_MEASURING, FLAGGED)

# Guards every tally: blocks are read on several threads, and a lock cannot be stored with one.
_LOCK = threading.Lock()


class Finding(NamedTuple):
    file: str
    source: str  # detectors, probe, incidents or weather
    station: str
    finding: str
    count: int  # type: ignore[assignment]
    example: str


@dataclass
class Tally:
    """For each finding and series, a count and the earliest time."""

    counts: dict[tuple[str, int], tuple[int, float]] = field(default_factory=dict)

    def add(self, finding: str, series: np.ndarray, time: np.ndarray, where: np.ndarray) -> None:
        if not where.any():
            return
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
