"""Demand behind the queues. A count in or past a queue is what got through, not what came."""

import numpy as np

_LEAST_DAYS, _LEAST_SHARE = 5, 0.5  # on which the way in is clear, to show the usual arrivals


def demand_behind(
    counts: np.ndarray,
    flow: np.ndarray,
    held: np.ndarray,
    outside: np.ndarray,
    ramps: tuple[np.ndarray, np.ndarray],
) -> np.ndarray:
    """Each count, plus the growth of the queues upstream among vehicles bound for that place.

    The first three are day x location x interval. `flow` is the evened one: where it falls along
    the road, that share of those held upstream are taken to leave. Where `ramps` count what enters
    and leaves between two locations, in the units of `flow`, the share is theirs.
    """
    level = flow.mean(axis=(0, 2)).clip(min=1)
    onward = np.minimum(level[1:] / level[:-1], 1)
    onward = np.where(np.any(ramps, axis=0), (1 - ramps[1] / level[:-1]).clip(min=0), onward)
    bound, upstream = np.empty_like(held), np.zeros_like(held[:, 0])
    for place, share in enumerate([*onward, 1]):
        bound[:, place] = upstream + held[:, place] / 2  # a station is amid its length of road
        upstream = (upstream + held[:, place]) * share
    # Held vehicles are known at the middle of each interval, and are wanted at its edges.
    padded = np.pad(bound, ((0, 0), (0, 0), (1, 1)), mode="edge")
    growth = (padded[..., 2:] - padded[..., :-2]) / 2
    growth += np.diff(outside, prepend=0)[:, None] * np.append(1, onward.cumprod())[:, None]
    return (counts + growth).clip(min=0)


def waiting_outside(entering: np.ndarray, backed_up: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The vehicles that wait before the first station at each interval's end, and where that
    cannot be told. All are day x interval.

    While a queue covers that station, arrivals are taken to be those of the days on which none
    does. No more can have waited than get in late, before the queue draws back.
    """
    clear = ~np.logical_or.accumulate(backed_up, axis=1)
    days = clear.sum(axis=0)
    known = days >= max(_LEAST_DAYS, _LEAST_SHARE * len(clear))
    usual = (entering * clear).sum(axis=0) / days.clip(min=1)
    level = ((entering * clear).sum(axis=1) + 1) / ((usual * clear).sum(axis=1) + 1)
    told = backed_up & known
    short = (usual * level.clip(0.9, 1.1)[:, None] - entering) * told
    count = entering.shape[1]
    waiting, late = np.zeros(entering.shape), np.full(entering.shape, np.inf)
    for now in range(count):
        waiting[:, now] = ((waiting[:, now - 1] if now else 0) + short[:, now]).clip(min=0)
        waiting[:, now] *= told[:, now]
    for now in range(count - 1, 0, -1):
        late[:, now - 1] = np.where(told[:, now], (late[:, now] - short[:, now]).clip(min=0), 0)
    return np.minimum(waiting, late), backed_up & ~known
