"""Gower's distance: the weighted mean, over the columns known in both rows, of gaps from 0 to 1."""

import numpy as np

from scenarist.analysis.clustering.space import Space, scale_columns
from scenarist.analysis.kernels import kernel
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.threads import in_threads

BLOCK = 256
NOTHING_SHARED = 0.5  # two rows with no known column in common are neither near nor far


class Gower:
    def __init__(self, space: Space) -> None:
        codes = space.codes.astype(float)
        blank = np.array([len(levels) - 1 for levels in space.levels])
        codes[(codes == blank) & space.has_blank] = np.nan
        # Nominal codes stay whole numbers, so a gap capped at 1 is a match or a mismatch.
        codes[:, space.is_ordered] = scale_columns(codes[:, space.is_ordered], "minmax")
        numbers = scale_columns(np.where(space.unknown, np.nan, space.numbers), "minmax")
        self._values = np.hstack([numbers, codes])
        self._weights = np.concatenate([space.number_weights, space.code_weights])

    def among(self, rows: np.ndarray) -> np.ndarray:
        """The square matrix of distances."""
        distances, blocks = np.empty((len(rows), len(rows))), self._blocks(rows)
        values = self._values[rows]

        def fill(start: int) -> None:
            end = start + BLOCK
            upper = _distances(values[:end], blocks[start // BLOCK], self._weights)
            distances[:end, start:end] = upper
            distances[start:end, :start] = upper[:start].T

        in_threads(fill, range(0, len(rows), BLOCK))
        np.fill_diagonal(distances, 0)
        return distances

    def nearest(self, others: np.ndarray, progress: Progress = silent) -> np.ndarray:
        """For every row, the position in `others` of the nearest; each of those is its own."""
        # Single precision is twice as fast, and a near tie may go either way.
        blocks = [block.astype(np.float32) for block in self._blocks(others)]
        weights = self._weights.astype(np.float32)

        def find(start: int) -> np.ndarray:
            values = self._values[start : start + 2 * BLOCK].astype(np.float32)
            return np.hstack([_distances(values, block, weights) for block in blocks]).argmin(1)

        starts = range(0, len(self._values), 2 * BLOCK)
        found = np.concatenate(in_threads(find, starts, progress, note("progress.placing")))
        found[others] = np.arange(len(others))
        return found

    def _blocks(self, rows: np.ndarray) -> list[np.ndarray]:
        parts = (rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK))
        return [np.ascontiguousarray(self._values[part].T) for part in parts]


@kernel(error_model="numpy")
def _distances(rows: np.ndarray, block: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`block` has a row per column of the table."""
    columns, count = block.shape
    out = np.zeros((len(rows), count), rows.dtype)
    shared = np.zeros(count, rows.dtype)
    zero, one = rows.dtype.type(0), rows.dtype.type(1)
    gappy = np.zeros(columns, np.bool_)
    for c in range(columns):
        for i in range(count):
            gappy[c] |= np.isnan(block[c, i])
    for r in range(len(rows)):
        total = out[r]
        for i in range(count):
            shared[i] = 0
        always = zero
        for c in range(columns):
            value, weight, column = rows[r, c], weights[c], block[c]
            if np.isnan(value):
                continue
            if gappy[c]:
                for i in range(count):
                    gap = abs(column[i] - value)
                    known = gap == gap
                    total[i] += weight * (gap if gap < one else one) if known else zero
                    shared[i] += weight if known else zero
            else:
                always += weight
                for i in range(count):
                    gap = abs(column[i] - value)
                    total[i] += weight * (gap if gap < one else one)
        for i in range(count):
            known_weight = shared[i] + always
            total[i] = total[i] / known_weight if known_weight > 0 else NOTHING_SHARED
    return out
