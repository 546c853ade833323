"""The inner loops of K-means and K-prototypes.

Rows are held in tiles of float32, column by column, so that one instruction measures many rows.
Each row's sum runs in a fixed order, and no result depends on the number of threads.
"""

import numpy as np

from scenarist.analysis.kernels import kernel

TILE = 128
UNROLL = 4  # the numeric columns are padded with zeros to a multiple of this


def tiled(values: np.ndarray, dtype: type, multiple: int = 1) -> np.ndarray:
    """(rows, columns) as (tiles, columns, TILE), padded with zeros."""
    rows, columns = values.shape
    tiles, width = -(-rows // TILE), -(-columns // multiple) * multiple
    padded: np.ndarray = np.zeros((tiles * TILE, width), dtype)
    padded[:rows, :columns] = values
    return np.ascontiguousarray(padded.reshape(tiles, TILE, width).transpose(0, 2, 1))


@kernel(fastmath={"contract"})
def _measure(
    numbers: np.ndarray,
    codes: np.ndarray,
    penalties: np.ndarray,
    centre: np.ndarray,
    mode: np.ndarray,
    out: np.ndarray,
) -> None:
    """Squared distances from one tile's rows to one prototype."""
    for i in range(TILE):
        out[i] = 0
    for c in range(0, len(numbers), UNROLL):
        x0, x1, x2, x3 = numbers[c], numbers[c + 1], numbers[c + 2], numbers[c + 3]
        m0, m1, m2, m3 = centre[c], centre[c + 1], centre[c + 2], centre[c + 3]
        for i in range(TILE):
            d0, d1, d2, d3 = x0[i] - m0, x1[i] - m1, x2[i] - m2, x3[i] - m3
            out[i] = out[i] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3
    for c in range(len(codes)):
        column, level, penalty = codes[c], mode[c], penalties[c]
        for i in range(TILE):
            out[i] += penalty if column[i] != level else np.float32(0)


@kernel()
def _copy_row(tiles: np.ndarray, row: int, out: np.ndarray) -> None:
    for c in range(len(out)):
        out[c] = tiles[row // TILE, c, row % TILE]


@kernel()
def seed_centres(
    numbers: np.ndarray,
    codes: np.ndarray,
    penalties: np.ndarray,
    weights: np.ndarray,
    centres: np.ndarray,
    modes: np.ndarray,
    first: int,
    draws: np.ndarray,
) -> None:
    """Greedy k-means++ for the prototypes from `first` on. `draws` has a row of uniforms each."""
    rows, tiles = len(weights), len(numbers)
    nearest = np.full(tiles * TILE, np.inf, np.float32)
    tried, kept = np.empty_like(nearest), np.empty_like(nearest)
    mass = np.empty(rows)
    for j in range(len(centres)):
        total = 0.0
        if j >= first:
            for row in range(rows):
                total += weights[row] * (nearest[row] if j else 1.0)
                mass[row] = total
        lowest, best = np.inf, 0
        for trial in range(draws.shape[1] if j >= first and j else 1):
            row = 0
            if j >= first:
                target, last = draws[j - first, trial] * total, rows - 1
                while row < last:
                    middle = (row + last) // 2
                    row, last = (middle + 1, last) if mass[middle] <= target else (row, middle)
                _copy_row(numbers, row, centres[j])
                _copy_row(codes, row, modes[j])
            for t in range(tiles):
                out = tried[t * TILE : (t + 1) * TILE]
                _measure(numbers[t], codes[t], penalties, centres[j], modes[j], out)
            for i in range(rows):
                tried[i] = min(tried[i], nearest[i])
            cost = _weighted_sum(weights, tried) if j >= first else 0.0
            if cost < lowest:
                lowest, best, tried, kept = cost, row, kept, tried
        if j >= first:
            _copy_row(numbers, best, centres[j])
            _copy_row(codes, best, modes[j])
        nearest, kept = kept, nearest


@kernel(fastmath={"reassoc"})
def _weighted_sum(weights: np.ndarray, values: np.ndarray) -> float:
    total = 0.0
    for i in range(len(weights)):
        total += weights[i] * values[i]
    return total


@kernel()
def descend(
    numbers: np.ndarray,
    codes: np.ndarray,
    penalties: np.ndarray,
    weights: np.ndarray,
    centres: np.ndarray,
    modes: np.ndarray,
    levels: int,
    rounds: int,
    settled: int,
) -> tuple[np.ndarray, float]:
    """Lloyd's algorithm, in place, until no more than `settled` rows move. Gives labels and cost.

    Sums are updated from the moved rows only, and distances to the moved prototypes only.
    """
    rows, tiles, k = len(weights), len(numbers), len(centres)
    distances = np.empty((tiles, k, TILE), np.float32)
    labels, wanted = np.full(rows, -1, np.int32), np.empty(tiles * TILE, np.int32)
    nearest = np.empty(tiles * TILE, np.float32)
    sums, votes = np.zeros(centres.shape), np.zeros((k, modes.shape[1], levels))
    mass, sizes, stale = np.zeros(k), np.zeros(k, np.int64), np.ones(k, np.bool_)
    for _ in range(rounds):
        for t in range(tiles):
            low, which = nearest[t * TILE : (t + 1) * TILE], wanted[t * TILE : (t + 1) * TILE]
            for i in range(TILE):
                low[i], which[i] = np.inf, 0
            for j in range(k):
                out = distances[t, j]
                if stale[j]:
                    _measure(numbers[t], codes[t], penalties, centres[j], modes[j], out)
                for i in range(TILE):
                    closer = out[i] < low[i]
                    which[i] = np.int32(j) if closer else which[i]
                    low[i] = out[i] if closer else low[i]
        for j in range(k):
            stale[j] = False

        moved = 0
        for row in range(rows):
            old = labels[row]
            if wanted[row] == old:
                continue
            # A row stays put on a tie, or equal rows could swap for ever.
            if old < 0 or nearest[row] < distances[row // TILE, old, row % TILE]:
                _move(numbers, codes, weights, row, wanted[row], labels, sums, votes, mass, sizes)
                stale[wanted[row]] = stale[max(old, 0)] = True
                moved += 1
        for j in range(k):
            if sizes[j] == 0:  # takes the worst-placed row that another cluster can spare
                worst, gap = 0, np.float32(-1)
                for row in range(rows):
                    if nearest[row] > gap and sizes[labels[row]] > 1:
                        worst, gap = row, nearest[row]
                stale[j] = stale[labels[worst]] = True
                _move(numbers, codes, weights, worst, np.int32(j), labels, sums, votes, mass, sizes)
                moved += rows

        for j in range(k):
            if stale[j]:
                for c in range(centres.shape[1]):
                    centres[j, c] = sums[j, c] / mass[j]
                for c in range(modes.shape[1]):
                    for level in range(levels):
                        if votes[j, c, level] > votes[j, c, modes[j, c]]:
                            modes[j, c] = level
        if moved <= settled:
            break
    return labels, _weighted_sum(weights, nearest)


@kernel(inline="always")
def _move(
    numbers: np.ndarray,
    codes: np.ndarray,
    weights: np.ndarray,
    row: int,
    new: int,
    labels: np.ndarray,
    sums: np.ndarray,
    votes: np.ndarray,
    mass: np.ndarray,
    sizes: np.ndarray,
) -> None:
    t, i = row // TILE, row % TILE
    for cluster, sign in ((labels[row], -1), (new, 1)):
        if cluster >= 0:
            weight = sign * weights[row]
            for c in range(numbers.shape[1]):
                sums[cluster, c] += weight * numbers[t, c, i]
            for c in range(codes.shape[1]):
                votes[cluster, c, codes[t, c, i]] += weight
            mass[cluster] += weight
            sizes[cluster] += sign
    labels[row] = new
