"""The alternatives, each replayed on every day. Quick enough for a web request."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.congestion.replay import (
    SIZE_LIMITS,
    STANDARD_SIZES,
    AlternativeName,
    replay,
)
from scenarist.analysis.scenarios.congestion.results import Congestion

SCREENING = note("congestion.screening")  # to stand beside every replayed figure


@dataclass(frozen=True)
class Screened:
    alternative: AlternativeName
    size_pct: float
    delay: np.ndarray  # each day's vehicle-hours, as observed
    change: np.ndarray | None  # in those; None if declined
    declined: Note | None = None

    def change_pct(self, weights: np.ndarray | None = None) -> float:
        """Over all days, or with a weight for each (0 for those not chosen). NaN if declined."""
        if self.change is None:
            return np.nan
        change, delay = (np.average(days, weights=weights) for days in (self.change, self.delay))
        return float(100 * change / delay) if delay else 0.0


def screen(
    congestion: Congestion, sizes: Mapping[AlternativeName, float] = STANDARD_SIZES, rank: int = 0
) -> dict[AlternativeName, Screened]:
    """Each of `sizes` on its own. `rank` is the row of `bottlenecks` that is to be widened."""
    results = {}
    for name, size in sizes.items():
        least, most = SIZE_LIMITS[name]
        if not least <= size <= most:
            raise InputError("congestion.size", name=name, size=size, least=least, most=most)
        why, change = _declined(congestion, name, rank), None
        if congestion.model is not None and why is None:
            change = replay(congestion.model, {name: size}, rank)
        results[name] = Screened(name, size, congestion.daily_delay, change, why)
    return results


def _declined(congestion: Congestion, name: AlternativeName, rank: int) -> Note | None:
    if congestion.model is None:
        return congestion.no_replay
    if name == "wider_bottleneck":
        if not 0 <= rank < len(congestion.bottlenecks):
            return note("congestion.replay_no_bottleneck")
        if congestion.bottlenecks["beyond_limit"].iloc[rank]:
            return note("congestion.replay_head_beyond")
    return congestion.model.declined.get(name)
