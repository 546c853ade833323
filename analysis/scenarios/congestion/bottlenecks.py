"""Recurring bottlenecks: the places where queues have their heads day after day."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import Queues

LONG_GAP_MI = 2.5
_SAME_MI = 1.0  # a head wanders this far from one interval to the next
_ENGULFED_MI = 2.0  # and this far, as a long queue builds and clears
_JOINING = 1.08  # a count this much above an earlier one shows a merge
_RECURS = 0.15  # of the days
_HIDDEN = 0.02
_MINOR = 0.02  # of the worst bottleneck's delay
_LEAST_BREAKDOWNS = 5
_LOOK_BACK = 3  # intervals
COLUMNS = {
    "station": str,
    "name": str,
    "place": int,
    "milepost_mi": float,
    "position_mi": float,
    "beyond_limit": bool,
    "head_gap_mi": float,
    "days_share": float,
    "onset": float,
    "end": float,
    "queue_mi": float,
    "tail_station": str,
    "tail_beyond_share": float,
    "tail_beyond_time": float,
    "tail_gap_mi": float,
    "discharge_vph": float,
    "discharge_station": str,
    "drop_pct": float,
    "delay": float,
}


@dataclass(frozen=True)
class BottleneckSite:
    head: int  # the last location in its usual queue
    members: np.ndarray  # the locations that its head wanders over
    gauge: int  # where its discharge is counted
    active: np.ndarray  # day x interval
    at_head: np.ndarray  # of those, the ones in which the queue reaches about to `head`
    steady: np.ndarray  # of those, the ones whose count is surely its discharge
    last: bool  # the head is at the last location, or somewhere beyond it
    # False if it seldom queues because a worse one meters it. It still limits what widening gains.
    recurs: bool

    @property
    def end(self) -> int:
        return int(self.members.max())

    def from_interval(self, first: int) -> "BottleneckSite":
        active, at_head, steady = (a[:, first:] for a in (self.active, self.at_head, self.steady))
        return replace(self, active=active, at_head=at_head, steady=steady)


def find_sites(
    contour: Contour, queues: Queues, blocked: np.ndarray, weights: np.ndarray
) -> list[BottleneckSite]:
    """Worst first. `blocked` marks the heads that an incident or the like made."""
    heads, period = queues.heads & ~blocked, np.s_[..., contour.lead :]
    delay = weights @ (queues.summed(contour.delay) * heads)[period].sum(axis=2)
    position, count = contour.position_mi, len(delay)
    near = (np.abs(position[:, None] - position) <= _SAME_MI) | np.eye(count, dtype=bool)
    undisturbed = blocked.sum(axis=1) == 0
    undisturbed[:, 1:] &= undisturbed[:, :-1].copy()
    left, found = delay > 0, []
    while left.any():
        head = int(np.where(left, delay, -1).argmax())
        members = np.flatnonzero(
            left & (near[head] | _engulfed(queues, position, head, near[head]))
        )
        left[members] = False
        active = heads[:, members].any(axis=1)
        # An incident's queue drains through heads of its own, which are no bottlenecks.
        clean = active & ~np.logical_or.accumulate(blocked[:, near[head]].any(axis=1), axis=1)
        days = (clean[period].sum(axis=1) * contour.minutes >= 30).sum()
        recurs = days >= max(_RECURS * len(active), min(2, len(active)))
        if not recurs and days < max(_HIDDEN * len(active), 3):
            continue
        at_head = heads[:, members[near[head, members]]].any(axis=1)
        gauge = _gauge(contour, head, at_head)
        steady = at_head & undisturbed & ~contour.filled[:, gauge]
        inner = steady & np.roll(at_head, 1, axis=1) & np.roll(at_head, -1, axis=1)
        steady = inner if inner.any() else steady if steady.any() else at_head
        site = BottleneckSite(
            head, members, gauge, active, at_head, steady, head == count - 1, recurs
        )
        found.append((delay[members].sum(), site))
    found.sort(key=lambda pair: -pair[0])
    worst = next((size for size, site in found if site.recurs), np.inf)
    ranked = [site for size, site in found if site.recurs and size >= _MINOR * worst]
    return ranked + [
        replace(site, recurs=False)
        for size, site in found
        if not (site.recurs and size >= _MINOR * worst) and _limits(contour, site, ranked)
    ]


def _engulfed(queues: Queues, position: np.ndarray, head: int, own: np.ndarray) -> np.ndarray:
    """The locations just upstream that, when queued, are mostly in the queue of these heads."""
    close = np.flatnonzero((position < position[head]) & (position > position[head] - _ENGULFED_MI))
    queued, engulfed = queues.queued[:, close], np.zeros(len(position), bool)
    inside = queued & own[queues.head[:, close]]
    engulfed[close] = inside.sum(axis=(0, 2)) > queued.sum(axis=(0, 2)) / 2
    return engulfed


def _limits(contour: Contour, site: BottleneckSite, ranked: list[BottleneckSite]) -> bool:
    """True if it lies past a bottleneck, and queues with about as much passing as ever does."""
    before = max((other.head for other in ranked if other.head < site.head), default=None)
    if contour.flow is None or before is None:
        return False
    level = contour.flow[:, before : site.gauge + 1].mean(axis=(0, 2))
    close = contour.position_mi[site.head] - contour.position_mi[before] < _ENGULFED_MI
    if close and level[-1] < _JOINING * level.min():
        return False  # the same narrow stretch, which a widening would take in
    flow = contour.flow[:, site.gauge]
    return bool(np.median(flow[site.steady]) > 0.9 * np.quantile(flow[:, contour.lead :], 0.95))


def _gauge(contour: Contour, head: int, active: np.ndarray) -> int:
    """Past a merge the next station counts all that got through; before an exit, the head does."""
    if contour.flow is None:
        return head
    pair = contour.flow[:, head : head + 2].transpose(1, 0, 2)
    return head + int(pair[:, active].mean(axis=1).argmax())


def discharge_of(site: BottleneckSite, dry_flow: np.ndarray) -> tuple[float, float]:
    """Its vehicles an hour, and the share by which that is under the flow before breakdown.

    `dry_flow` is the contour's, with the weather's loss put back. The drop is NaN if too few
    breakdowns were seen, or if they may have happened beyond the corridor.
    """
    discharge = float(np.median(dry_flow[:, site.gauge][site.steady]))
    onset = site.at_head.argmax(axis=1)
    days = np.flatnonzero((onset >= _LOOK_BACK) & site.steady.any(axis=1))
    if site.last or len(days) < _LEAST_BREAKDOWNS:
        return discharge, np.nan
    # Until the queue reaches it, the head counts what arrives. The next counts what gets through.
    passed = dry_flow[:, site.head + 1]
    # The queue takes a while to reach the station, so it may have formed in any of these.
    before = passed[days[:, None], onset[days, None] - 1 - np.arange(_LOOK_BACK)].max(axis=1)
    after = (passed * site.steady).sum(axis=1)[days] / site.steady.sum(axis=1)[days]
    return discharge, float(1 - np.median(after / before.clip(min=1)))


def bottleneck_table(
    sites: list[BottleneckSite],
    contour: Contour,
    queues: Queues,
    blocked: np.ndarray,
    rates: list[tuple[float, float]] | None,
    weights: np.ndarray,
) -> pd.DataFrame:
    """`rates` has what `discharge_of` gives for each site, if there are counts."""
    own = queues.heads & ~blocked
    delay, miles, cells = (
        np.where(own, queues.summed(values), 0)
        for values in (contour.delay, contour.length_mi[:, None], np.ones(1))
    )
    count, names = len(contour.places), contour.locations["location"].to_numpy()
    gaps = np.r_[np.nan, np.diff(contour.position_mi), np.nan]
    rows = []
    for rank, site in enumerate(sites):
        days = site.active.any(axis=1)
        active, size = site.active[days], cells[days][:, site.members]
        tails = np.where(size > 0, site.members[:, None] + 1 - size, count).min(axis=1)
        tail = int(np.median(tails.min(axis=1)))
        discharge, drop = rates[rank] if rates else (np.nan, np.nan)
        rows.append(
            {
                "station": names[site.head],
                **contour.locations.iloc[site.head][["name", "milepost_mi"]],
                "place": contour.places[site.head],
                "position_mi": contour.position_mi[site.head],
                "beyond_limit": site.last,
                "head_gap_mi": gaps[site.head + 1],
                "days_share": min(weights @ days, 1),
                "onset": _typical(contour.starts[active.argmax(axis=1)]),
                "end": _typical(contour.starts[::-1][active[:, ::-1].argmax(axis=1)])
                + contour.minutes,
                "queue_mi": np.median(miles[days][:, site.members].max(axis=(1, 2))),
                "tail_station": names[tail],
                "tail_beyond_share": (tails == 0).any(axis=1).mean(),
                "tail_beyond_time": (tails == 0).sum() / active.sum(),
                "tail_gap_mi": gaps[tail],
                "discharge_vph": discharge,
                "discharge_station": names[site.gauge] if rates else "",
                "drop_pct": 100 * drop,
                "delay": weights @ delay[:, site.members].sum(axis=(1, 2)),
            }
        )
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _typical(times: np.ndarray) -> float:
    return float(np.quantile(times, 0.5, method="nearest"))
