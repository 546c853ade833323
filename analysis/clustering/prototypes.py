"""K-prototypes, and K-means as its case without categories."""

from typing import NamedTuple

import numpy as np

from scenarist.analysis.clustering import lloyd
from scenarist.analysis.clustering.sampling import Sample, stratified_sample
from scenarist.analysis.threads import in_threads

STARTS = 5
FEW_STARTS = 2
SMALL_ROWS = 1200
ROUNDS = 300
SETTLED = 200  # a start is judged once fewer than one row in this many moves
# A larger table is searched on a sample, and the best result is then refined on every row.
SEARCH_ROWS = 5000
REFINING_ROUNDS = 30
_THREADED_WORK = 2 * 10**7  # clusters x rows x columns. Smaller fits come many at a time.


class _Tiles(NamedTuple):
    numbers: np.ndarray
    codes: np.ndarray
    penalties: np.ndarray
    weights: np.ndarray


class _Result(NamedTuple):
    cost: float
    labels: np.ndarray
    centres: np.ndarray
    modes: np.ndarray


class Prototypes:
    """A table laid out once, for any number of fits. Fits may run on several threads."""

    def __init__(
        self,
        numbers: np.ndarray,
        codes: np.ndarray | None = None,
        penalties: np.ndarray | None = None,
        *,
        weights: np.ndarray | None = None,
        sample: Sample | None = None,
        few_starts: bool = False,
    ) -> None:
        rows, self._few_starts = len(numbers), few_starts
        if codes is None or penalties is None:
            codes, penalties = np.empty((rows, 0), np.int16), np.empty(0)
        weights = np.ones(rows) if weights is None else np.array(weights, dtype=float)
        # Centred and brought near 1, so that float32 holds what tells the rows apart.
        self._origin = numbers.mean(axis=0)
        centred = numbers - self._origin
        self._unit = max(np.abs(centred).max(initial=0), np.sqrt(penalties.max(initial=0))) or 1.0
        centred /= self._unit
        self._levels = int(codes.max(initial=0)) + 1
        scaled_penalties = (penalties / self._unit**2).astype(np.float32)

        def laid_out(chosen: np.ndarray | slice, row_weights: np.ndarray) -> _Tiles:
            tiles = lloyd.tiled(centred[chosen], np.float32, lloyd.UNROLL)
            return _Tiles(
                tiles, lloyd.tiled(codes[chosen], np.int32), scaled_penalties, row_weights
            )

        self._all = self._searched = laid_out(slice(None), weights)
        if rows > SEARCH_ROWS:
            sample = sample or stratified_sample(np.zeros(rows, int), SEARCH_ROWS, seed=0)
            self._searched = laid_out(sample.rows, weights[sample.rows] * sample.weights)

    def search(self, k: int, seed: int, starts: int = STARTS) -> np.ndarray:
        """Labels of the best of the k-means++ starts, after twice as many tries at moving a centre.

        A small table gets more of both: they are cheap there, and its optima lie further apart.
        """
        random, table = np.random.default_rng([seed, k]), self._searched
        trials = 2 + int(np.log(k))
        rows = len(table.weights)
        settled = rows // SETTLED if rows > SMALL_ROWS else 0
        starts *= min(4, max(1, SMALL_ROWS // rows))
        starts = FEW_STARTS if self._few_starts else starts

        def attempt(centres: np.ndarray, modes: np.ndarray, draws: np.ndarray) -> _Result:
            lloyd.seed_centres(*table, centres, modes, k - len(draws), draws)
            return self._descend(table, centres, modes, ROUNDS, settled)

        fresh = [random.random((k, trials)) for _ in range(starts if k > 1 else 1)]
        each = in_threads if k * table.numbers.size > _THREADED_WORK else map
        best = min(each(lambda own: attempt(*self._blank(k), own), fresh), key=lambda r: r.cost)
        for _ in range(2 * starts if k > 1 else 0):
            order = np.argsort(-self._worth(best) * random.exponential(size=k))
            result = attempt(best.centres[order], best.modes[order], random.random((1, trials)))
            best = result if result.cost < best.cost else best
        return self._finish(best.centres, best.modes)

    def refine(self, centres: np.ndarray) -> np.ndarray:
        """Labels from Lloyd's algorithm, started at these centres of the numeric columns."""
        start, modes = self._blank(len(centres))
        start[:, : centres.shape[1]] = (centres - self._origin) / self._unit
        return self._finish(start, modes)

    def _worth(self, result: _Result) -> np.ndarray:
        """About what it would cost to merge each cluster with another. Cheap ones move first."""
        mass, centres = np.bincount(result.labels, self._searched.weights), result.centres
        squares = (centres**2).sum(axis=1)
        apart = squares[:, None] + squares - 2 * np.einsum("ic,jc->ij", centres, centres)
        differ = (result.modes[:, None] != result.modes) @ self._searched.penalties
        costs = apart / (1 / mass[:, None] + 1 / mass) + differ * np.minimum(mass[:, None], mass)
        np.fill_diagonal(costs, np.inf)
        return costs.min(axis=1)

    def _finish(self, centres: np.ndarray, modes: np.ndarray) -> np.ndarray:
        if self._searched is self._all:
            return self._descend(self._all, centres, modes, ROUNDS, 0).labels
        self._descend(self._searched, centres, modes, ROUNDS, 0)
        settled = len(self._all.weights) // 1000
        return self._descend(self._all, centres, modes, REFINING_ROUNDS, settled).labels

    def _blank(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        if k > len(self._searched.weights):
            raise ValueError(f"{len(self._searched.weights)} rows cannot make {k} clusters")
        numeric, categorical = self._all.numbers.shape[1], self._all.codes.shape[1]
        return np.zeros((k, numeric), np.float32), np.zeros((k, categorical), np.int32)

    def _descend(
        self, table: _Tiles, centres: np.ndarray, modes: np.ndarray, rounds: int, settled: int
    ) -> _Result:
        labels, cost = lloyd.descend(*table, centres, modes, self._levels, rounds, settled)
        return _Result(cost, labels, centres, modes)
