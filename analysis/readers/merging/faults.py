"""Find dead and stuck detectors. Readings are ordered, one per interval."""

import numpy as np

from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.intervals import Readings, measures_of, run_lengths, run_starts

DEAD_SECONDS, DEAD_VEHICLES = 3 * 3600, 200
STUCK_SECONDS, STUCK_READINGS, STUCK_VOLUME = 2 * 3600, 6, 10
# When most of the data repeats itself, it is a schedule or a model's output, not a fault.
_MOSTLY = 0.6


def drop_dead_and_stuck(readings: Readings, length: int, tally: Tally) -> None:
    series, time = readings["series"], readings["time"]

    def drop(finding: str, where: np.ndarray, measures: list[str]) -> None:
        tally.add(finding, series, time, where)
        for name in measures:
            readings[name] = np.where(where, np.float32("nan"), readings[name])

    def runs(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        starts = run_starts(series, values)
        return starts, run_lengths(starts, len(time))

    if "volume" in readings:
        volume = readings["volume"]
        starts, counts = runs(volume)
        long = counts >= max(STUCK_SECONDS / length, STUCK_READINGS)
        stuck = np.repeat(long & (volume[starts] >= STUCK_VOLUME), counts)
        silent = (volume[starts] == 0) & (counts * length >= DEAD_SECONDS)
        if silent.any():
            usual = _usual_volume(readings)
            missed = np.add.reduceat(usual, starts)
            never = np.bincount(series, volume > 0)[series[starts]] == 0
            dead = silent & ((missed >= DEAD_VEHICLES) | (never & (counts * length >= DAY)))
            drop(findings.DEAD, np.repeat(dead, counts), measures_of(readings))
        if stuck.mean() < _MOSTLY:
            drop(findings.STUCK, stuck, measures_of(readings))
        readings["share"] = np.where(np.isnan(readings["volume"]), np.float32(0), readings["share"])
    for name in {"speed", "occupancy"} & set(readings):
        values = np.round(readings[name], 3)
        starts, counts = runs(values)
        stuck = np.repeat(
            (counts >= max(DAY / length, STUCK_READINGS)) & (values[starts] > 0), counts
        )
        if stuck.mean() < _MOSTLY:
            drop(findings.STUCK, stuck, [name])


def _usual_volume(readings: Readings) -> np.ndarray:
    """For each reading, its series' mean at that hour of the week."""
    hour = readings["series"].astype("int64") * 168 + readings["time"] // 3600 % 168
    known = readings["volume"] >= 0
    total = np.bincount(hour, np.fmax(readings["volume"], 0))
    return (total / np.maximum(np.bincount(hour, known), 1)).astype("float32")[hour]
