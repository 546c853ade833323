"""Where every trip is at each tick of a common clock, and which are near one another."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from scenarist.analysis.errors import InputError
from scenarist.analysis.kernels import kernel
from scenarist.analysis.readers.intervals import spans
from scenarist.analysis.trajectories.tracks import Trips

MAX_POSITIONS = 30_000_000
MAX_PAIRS = 60_000_000


@dataclass(frozen=True)
class Positions:
    """A row for each trip at each tick, sorted by trip and then tick."""

    trip: np.ndarray
    tick: np.ndarray
    xy: np.ndarray
    origin: float
    step: float

    def seconds(self, ticks: np.ndarray) -> np.ndarray:
        return self.origin + self.step * ticks


def positions_at_ticks(trips: Trips, step: float) -> Positions:
    """Positions between fixes are on the straight line, at a steady speed."""
    start, end = trips.table["start"].to_numpy(), trips.table["end"].to_numpy()
    origin = start.min() // step * step
    first = np.ceil((start - origin) / step - 1e-9).astype(np.int64)
    counts = np.floor((end - origin) / step + 1e-9).astype(np.int64) - first + 1
    if counts.sum() > MAX_POSITIONS:
        raise InputError(
            "trajectories.too_many_positions",
            setting="together.step_seconds",
            step=step,
            n=counts.sum(),
            limit=MAX_POSITIONS,
        )
    trip, tick = np.repeat(np.arange(len(trips)), counts), spans(first, counts)
    # With the trips laid end to end in time, one interpolation serves them all.
    shift = np.cumsum(end - start + step) - (end - start + step)
    known = trips.seconds - start[trips.trip] + shift[trips.trip]
    wanted = (origin - start[trip]) + tick * step + shift[trip]
    xy = np.column_stack([np.interp(wanted, known, axis) for axis in trips.xy.T])
    return Positions(trip, tick, xy, origin, step)


def near_pairs(positions: Positions, eps: float) -> np.ndarray:
    """The pairs of rows that are within `eps` at the same tick, the lower row first."""
    # Each tick's rows are swept along a direction that few roads are square to.
    along = positions.xy @ np.array([0.8, 0.6])
    keys = along - along.min() + positions.tick * (np.ptp(along) + 2 * eps)
    rows = np.argsort(keys).astype(np.int32)
    swept = keys[rows], positions.xy[rows], positions.tick[rows], rows, float(eps)
    count = _sweep(*swept, np.empty((0, 2), np.int32))
    if count > MAX_PAIRS:
        raise InputError("trajectories.too_many_pairs", setting="together.eps", limit=MAX_PAIRS)
    _sweep(*swept, pairs := np.empty((count, 2), np.int32))
    return pairs


@kernel()
def _sweep(
    keys: np.ndarray,
    xy: np.ndarray,
    ticks: np.ndarray,
    rows: np.ndarray,
    eps: float,
    pairs: np.ndarray,
) -> int:
    """Count the near pairs, and write as many as `pairs` has room for."""
    count, reach = 0, eps + 1e-12 * keys[-1]
    for i in range(len(keys)):
        j = i + 1
        while j < len(keys) and keys[j] - keys[i] <= reach and ticks[j] == ticks[i]:
            if (xy[i, 0] - xy[j, 0]) ** 2 + (xy[i, 1] - xy[j, 1]) ** 2 <= eps * eps:
                if count < len(pairs):
                    pairs[count, 0], pairs[count, 1] = min(rows[i], rows[j]), max(rows[i], rows[j])
                count += 1
            j += 1
        if count > MAX_PAIRS:
            break
    return count


def sustained_pairs(pairs: np.ndarray, positions: Positions, ticks: int) -> np.ndarray:
    """Those of the pairs that stay pairs for `ticks` ticks on end."""
    # Both rows of a pair advance by one at each tick, so their difference stays the same.
    keys = np.sort((pairs[:, 1] - pairs[:, 0]).astype(np.int64) << 32 | pairs[:, 0])
    first = keys & 0xFFFFFFFF
    pairs = np.column_stack([first, first + (keys >> 32)])
    goes_on = (np.diff(keys) == 1) & (np.diff(positions.trip[pairs], axis=0) == 0).all(axis=1)
    run = np.cumsum(np.r_[0, ~goes_on])[: len(pairs)]
    return pairs[np.bincount(run)[run] >= ticks]


def chance_distances(positions: Positions, shares: list[float]) -> np.ndarray:
    """The distances within which these shares of positions have another trip by chance alone.

    Chance is where the other trips are a little later or earlier: half a typical trip's time.
    """
    if not len(positions.trip):
        return np.full(len(shares), np.inf)
    shift = max(int(np.median(np.bincount(positions.trip))) // 2, 1)
    ticks = np.unique(np.quantile(positions.tick, np.linspace(0, 1, 200), method="nearest"))
    asked = np.flatnonzero(np.isin(positions.tick, ticks))
    asked = asked[:: len(asked) // 5000 + 1]
    others = np.flatnonzero(np.isin(positions.tick, ticks + shift))
    if len(others) < 2:
        return np.full(len(shares), np.inf)
    apart = 4 * np.ptp(positions.xy) + 1
    tree = KDTree(np.column_stack([positions.xy[others], apart * (positions.tick[others] - shift)]))
    distances, found = tree.query(
        np.column_stack([positions.xy[asked], apart * positions.tick[asked]]), 2
    )
    itself = positions.trip[others[found[:, 0]]] == positions.trip[asked]
    return np.quantile(np.where(itself, distances[:, 1], distances[:, 0]), shares)
