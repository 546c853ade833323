"""Two steps: part the rows by their events, then run K-means on the numbers within each part."""

from functools import cache
from typing import NamedTuple

import numpy as np

from scenarist.analysis.clustering.criteria import within_squares
from scenarist.analysis.clustering.fuzzy_means import steadied
from scenarist.analysis.clustering.methods.contract import Method, Prepared, needs_numbers
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.prototypes import Prototypes
from scenarist.analysis.clustering.sampling import event_patterns
from scenarist.analysis.clustering.settings import MOST_CLUSTERS
from scenarist.analysis.clustering.space import count_distinct
from scenarist.analysis.notes import Note, note

# A mix of events that is rarer than this joins the part of one of them.
RARE_MIX_ROWS = 3
RARE_MIX_SHARE = 0.01


class _Part(NamedTuple):
    rows: np.ndarray
    table: Prototypes
    most: int  # clusters


def prepare(problem: Problem) -> Prepared:
    numbers = problem.space.numbers
    patterns = event_patterns(problem.events, len(numbers))

    def part_of(members: tuple[int, ...]) -> _Part:
        def lay_out() -> _Part:
            rows = np.flatnonzero(np.isin(patterns, members))
            table = Prototypes(numbers[rows], few_starts=problem.few_starts)
            return _Part(rows, table, count_distinct(MOST_CLUSTERS, numbers[rows]))

        return problem.once(("two-step", members), lay_out)

    def divided(members: tuple[int, ...], clusters: int) -> np.ndarray:
        def fit() -> np.ndarray:
            part = part_of(members)
            labels = part.table.search(clusters, problem.seed)
            return steadied(numbers[part.rows], labels) if problem.steady else labels

        return problem.once(("two-step", members, clusters), fit)

    @cache
    def cost(members: tuple[int, ...], clusters: int) -> float:
        if clusters > (part := part_of(members)).most:
            return np.inf
        if problem.steady and clusters > 1:  # the usual fall: the actual one turns on single rows
            return cost(members, 1) / clusters**2
        return within_squares(numbers[part.rows], divided(members, clusters))

    def partition(k: int) -> np.ndarray:
        shares = dict.fromkeys(_parts(patterns, k), 1)
        # Each spare cluster goes to the part whose cost it lowers most.
        for _ in range(k - len(shares)):
            gains = {p: cost(p, n) - cost(p, n + 1) for p, n in shares.items()}
            best = max(gains, key=gains.__getitem__)
            if gains[best] > -np.inf:
                shares[best] += 1
        labels, used = np.empty(len(numbers), np.intp), 0
        for members, clusters in shares.items():
            labels[part_of(members).rows] = used + divided(members, clusters)
            used += clusters
        return labels

    return Prepared(partition, numbers, note=reservation(problem))


def _parts(patterns: np.ndarray, k: int) -> list[tuple[int, ...]]:
    """At most k groups of event patterns. The rarest joins the most alike; uneventful rows none."""
    sizes = dict(zip(*(each.tolist() for each in np.unique_counts(patterns)), strict=True))
    members = {pattern: [pattern] for pattern in sizes}
    rare = max(RARE_MIX_ROWS, RARE_MIX_SHARE * len(patterns))
    while len(eventful := sorted((p for p in sizes if p), key=lambda p: (sizes[p], p))) > 1:
        rare_mixes = [p for p in eventful if p.bit_count() > 1 and sizes[p] < rare]
        if not rare_mixes and len(sizes) <= k:
            break
        leaving = (rare_mixes or eventful)[0]
        host = min((p for p in eventful if p != leaving), key=lambda p: (p ^ leaving).bit_count())
        sizes[host] += sizes.pop(leaving)
        members[host] += members.pop(leaving)
    return [tuple(sorted(members[pattern])) for pattern in sorted(members)]


def reservation(problem: Problem) -> Note | None:
    return None if problem.events or problem.steady else note("clustering.needs_events")


METHOD = Method(prepare, needs_numbers, reservation)
