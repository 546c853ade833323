"""A file's totals, which the analyst can check against its source."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.intervals import Readings

_MEANS = {"speed": "speed_mph", "travel_time": "travel_time_s"}


def days_in(seconds: np.ndarray) -> int:
    return len(pd.unique(seconds // DAY))


def series_totals(
    source: str, series: pd.DataFrame, pieces: Iterable[Readings]
) -> dict[str, float]:
    """Speeds are weighted by volume. A total is not counted beside its lanes or directions."""
    labels = [series[role].tolist() for role in ("group", "site", "station", "direction", "lane")]
    rows = list(zip(*labels, strict=True))
    laned, directed = {row[:4] for row in rows if row[4]}, {row[:3] for row in rows if row[3]}
    whole = np.array([not row[4] and row[:4] in laned for row in rows])
    whole |= series["two_way"].to_numpy() & np.array([row[:3] in directed for row in rows])
    places = len({row[:4] for row, total in zip(rows, whole, strict=True) if not total})
    days, sums = set(), {name: np.zeros(2) for name in ("volume", *_MEANS)}
    for piece in pieces:
        days.update(pd.unique(piece["time"] // DAY))
        once = ~whole[piece["series"]]
        for name in sums.keys() & piece.keys():
            known = once & (piece[name] >= 0)
            weights = (
                np.fmax(piece["volume"][known], 0)
                if name == "speed" and "volume" in piece
                else np.ones(1)
            )
            values = piece[name][known]
            sums[name] += (
                np.sum(values * weights, dtype=float),
                np.broadcast_to(weights, values.shape).sum(dtype=float),
            )
    totals: dict[str, float] = {
        "stations" if source == "detectors" else "segments": places,
        "days": len(days),
    }
    if sums["volume"][1]:
        totals["vehicles"] = float(sums["volume"][0])
    return totals | {
        key: float(np.divide(*sums[name])) for name, key in _MEANS.items() if sums[name][1]
    }
