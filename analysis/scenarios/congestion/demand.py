"""Demand behind the queues. A count in or past a queue is what got through, not what came."""

import numpy as np


def demand_behind(
    counts: np.ndarray,
    flow: np.ndarray,
    held: np.ndarray,
    ramps: tuple[np.ndarray, np.ndarray] | None = None,
) -> np.ndarray:
    """Each count, plus the growth of the queues upstream among vehicles bound for that place.

    All are day x location x interval. `flow` is the evened one: where it falls along the road,
    that share of those held upstream are taken to leave. Where `ramps` count what enters and leaves
    between two locations, in the units of `flow`, the share is theirs.
    """
    level = flow.mean(axis=(0, 2)).clip(min=1)
    onward = np.minimum(level[1:] / level[:-1], 1)
    if ramps is not None:
        onward = np.where(np.any(ramps, axis=0), (1 - ramps[1] / level[:-1]).clip(min=0), onward)
    bound, upstream = np.empty_like(held), np.zeros_like(held[:, 0])
    for place, share in enumerate([*onward, 1]):
        bound[:, place] = upstream + held[:, place] / 2  # a station is amid its length of road
        upstream = (upstream + held[:, place]) * share
    # Held vehicles are known at the middle of each interval, and are wanted at its edges.
    padded = np.pad(bound, ((0, 0), (0, 0), (1, 1)), mode="edge")
    growth = (padded[..., 2:] - padded[..., :-2]) / 2
    return (counts + growth).clip(min=0)
