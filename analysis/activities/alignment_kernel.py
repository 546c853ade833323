"""Needleman-Wunsch scores with affine gaps, for many sequences against LANES others at once.

Three things make it fast. The innermost loop runs across the targets, so it compiles to vector
instructions. Cell (i, j) holds its score plus (i + j) extensions, so extending a gap costs
nothing. And the queries come sorted, so each resumes from the rows of the prefix that it shares
with the one before.
"""

import numpy as np

from scenarist.analysis.kernels import kernel

LANES = 32


@kernel()
def rows_to_keep(shared: np.ndarray, longest: int) -> np.ndarray:
    """keep[q, i] says that a later query resumes from row i of query q."""
    keep = np.zeros((len(shared), longest + 1), np.bool_)
    computed_by = np.zeros(longest + 1, np.int64)
    for query in range(len(shared)):
        keep[computed_by[shared[query]], shared[query]] = True
        computed_by[shared[query] + 1 :] = query
    return keep


@kernel()
def _next_row(row: np.ndarray, gains: np.ndarray, carry: np.ndarray, opening: float) -> None:
    """row[j] holds each lane's best score, then its best with a gap that runs on downwards.

    `carry` holds the score up and to the left, then the best with a gap that runs on rightwards.
    """
    narrow = row.dtype.type  # numba would widen the sums, and fit fewer lanes in a register
    for j in range(gains.shape[0]):
        for lane in range(LANES):
            paired = narrow(carry[lane] + gains[j, lane])
            across, down = carry[LANES + lane], row[j, LANES + lane]
            carry[lane] = row[j, lane]
            not_across = max(paired, down)
            row[j, lane] = max(not_across, across)
            carry[LANES + lane] = max(across, narrow(not_across - opening))
            row[j, LANES + lane] = max(down, narrow(max(paired, across) - opening))


@kernel()
def score_block(
    queries: np.ndarray,
    query_lengths: np.ndarray,
    shared: np.ndarray,
    keep: np.ndarray,
    gains: np.ndarray,
    target_lengths: np.ndarray,
    opening: float,
    extension: float,
    free_ends: bool,
) -> np.ndarray:
    """A row of LANES scores for each query.

    gains[state, j, lane] is the score of that state against the lane's j-th, plus two
    extensions. `opening` is what the first place of a gap costs beyond an extension.
    """
    width = gains.shape[1]
    border = np.zeros(max(width, queries.shape[1]) + 1, gains.dtype)
    for i in range(1, len(border)):
        border[i] = extension * i if free_ends else -opening
    saved = np.zeros((queries.shape[1] + 1, width * 2 * LANES), gains.dtype)
    cells = saved[0].copy()
    row = cells.reshape(width, 2 * LANES)
    for j in range(width):
        for lane in range(LANES):
            saved[0, 2 * j * LANES + lane] = border[j + 1]
            saved[0, (2 * j + 1) * LANES + lane] = border[j + 1] - opening
    carry = np.zeros(2 * LANES, gains.dtype)
    best_at_end = np.zeros((queries.shape[1] + 1, LANES), np.float32)
    scores = np.zeros((len(queries), LANES), np.float32)

    for query in range(len(queries)):
        length = query_lengths[query]
        _copy(saved[shared[query]], cells)
        for i in range(shared[query], length):
            for lane in range(LANES):
                carry[lane] = border[i]
                carry[LANES + lane] = border[i + 1] - opening
            _next_row(row, gains[queries[query, i]], carry, opening)
            if keep[query, i + 1]:
                _copy(cells, saved[i + 1])
            if free_ends:
                for lane in range(LANES):
                    end = target_lengths[lane]
                    here = row[end - 1, lane] - extension * (i + 1 + end)
                    best_at_end[i + 1, lane] = max(best_at_end[i, lane], here)
        for lane in range(LANES):
            end = target_lengths[lane]
            best = row[end - 1, lane] - extension * (length + end)
            if free_ends:
                best = best_at_end[length, lane]
                for j in range(end):
                    best = max(best, row[j, lane] - extension * (length + j + 1))
            scores[query, lane] = best
    return scores


@kernel()
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    # Several times faster than numba's slice assignment, which allows for broadcasting.
    for i in range(len(source)):
        target[i] = source[i]
