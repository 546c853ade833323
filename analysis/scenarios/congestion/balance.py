"""Where the counts along a road fail to add up, and the least change that makes them do so.

A link is the road between two counting stations. What is balanced is demand, since the counts on
the two sides of a growing queue rightly differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import Corridor

BALANCED = 0.05  # of a link's flow: sound detectors differ by this much
_SPREAD = 0.15  # a wider gap is a ramp that nobody counts
_MISCOUNT = 0.3  # an uncounted exit and entry can set a station this far from both neighbours


@dataclass(frozen=True)
class Balance:
    # A row for each counting station, each counted ramp, and each link's net uncounted flow:
    # location, kind (station, on, off or uncounted), after (as for ramps; a station's is its own
    # position) and reason: why it is adjusted, as in `link_table`, or "".
    table: pd.DataFrame
    counts: np.ndarray  # these three are vehicles, day x row x interval
    demand: np.ndarray  # with those that a queue held back
    balanced: np.ndarray  # an uncounted flow is negative where it leaves


def ramp_levels(corridor: Corridor, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean counts that enter and that leave between each of `places` and the next."""
    on, off = np.zeros((2, len(places) + 1))
    if (ramps := corridor.ramps) is not None:
        link = np.searchsorted(places, ramps.table["after"], "right")
        level, entering = ramps.volume.mean(axis=(0, 2)), (ramps.table["kind"] == "on").to_numpy()
        np.add.at(on, link, level * entering)
        np.add.at(off, link, level * ~entering)
    return on[1:-1], off[1:-1]


def miscounts(corridor: Corridor) -> np.ndarray:
    """For each counting station, what brings it to its neighbours' level if it is far from both.

    A median of three removes such a spike, and keeps the step at a ramp that nobody counts.
    """
    level = corridor.values("volume").mean(axis=(0, 2)).clip(min=0.1)
    on, off = ramp_levels(corridor, corridor.places("volume"))
    factor, net = np.ones(len(level)), on - off
    even = np.median([level[:-2] + net[:-1], level[1:-1], level[2:] - net[1:]], axis=0)
    factor[1:-1] = even.clip(min=0) / level[1:-1]
    far = _MISCOUNT if corridor.ramps is None else BALANCED
    return np.where(np.abs(factor - 1) > far, factor, 1)


def link_table(corridor: Corridor) -> pd.DataFrame:
    """Mean vehicles an hour over all days. There is no row without two counting stations.

    The finding is one of: balances; spread (the gap is shared among its counts); uncounted (it is
    put down to a ramp that is not in the files); miscount (one end is far from both neighbours).
    """
    places, hourly = corridor.places("volume"), 60 / corridor.scope.minutes
    level, factor = corridor.values("volume").mean(axis=(0, 2)), miscounts(corridor)
    on, off = ramp_levels(corridor, places)
    gap, size = np.diff(level) - on + off, np.maximum(level[:-1], level[1:]).clip(min=0.1)
    left = np.abs(np.diff(level * factor) - on + off) / size
    closed = (left <= _SPREAD) & (corridor.ramps is not None)
    cases = [(factor[:-1] != 1) | (factor[1:] != 1), left <= BALANCED, closed]
    names = corridor.locations["location"].to_numpy()[places]
    flows = {"upstream": level[:-1], "on": on, "off": off, "downstream": level[1:], "gap": gap}
    return pd.DataFrame(
        {
            "upstream": names[:-1],
            "downstream": names[1:],
            **{f"{name}_vph": flow * hourly for name, flow in flows.items()},
            "gap_pct": 100 * gap / size,
            "finding": np.select(cases, ["miscount", "balances", "spread"], "uncounted"),
            "closed": closed,
        }
    )


def station_demand(corridor: Corridor, congestion: Congestion) -> np.ndarray:
    """Day x location x interval: demand where it can be known, and the count elsewhere."""
    demand, grid = corridor.readings.volume.copy(), congestion.grid
    if grid is not None and grid.demand is not None:
        demand[:, grid.places] = grid.demand
    return demand


def balance(corridor: Corridor, congestion: Congestion, days: Sequence[int]) -> Balance:
    """Least squares, in which each count takes a part of the gaps in proportion to its size."""
    places, links, at = corridor.places("volume"), link_table(corridor), list(days)
    names, factor = corridor.locations["location"].to_numpy()[places], miscounts(corridor)
    rows = [pd.DataFrame({"location": names, "kind": "station", "after": places})]
    counts = [corridor.readings.volume[at][:, places]]
    if corridor.ramps is not None:
        rows.append(corridor.ramps.table[["location", "kind", "after"]])
        counts.append(corridor.ramps.volume[at])
    table = pd.concat(rows, ignore_index=True)
    demand = np.concatenate([station_demand(corridor, congestion)[at][:, places], *counts[1:]], 1)

    # A row for each link: what enters it, less what leaves.
    signs = (table["after"].to_numpy() == places[:-1, None]) * np.where(
        table["kind"] == "off", -1, 1
    )
    signs[np.arange(len(links)), np.arange(len(links)) + 1] = -1
    scale = np.append(factor, np.ones(len(table) - len(places)))
    even, closed = demand * scale[:, None], signs[links["closed"].to_numpy(bool)]
    gain = closed.T * (even.mean(axis=(0, 2)) + 1)[:, None]
    balanced = (even - gain @ np.linalg.solve(closed @ gain, closed) @ even).clip(min=0)
    uncounted = (-signs @ balanced).round(9)

    reason = np.select([scale != 1, closed.any(axis=0)], ["miscount", "spread"], "")
    extra = {"location": names[:-1], "kind": "uncounted", "after": places[:-1]}
    extra["reason"] = np.where(uncounted.any(axis=(0, 2)), "uncounted", "")
    none = np.zeros_like(uncounted)
    return Balance(
        pd.concat([table.assign(reason=reason), pd.DataFrame(extra)], ignore_index=True),
        np.concatenate([*counts, none], axis=1),
        np.concatenate([demand, none], axis=1),
        np.concatenate([balanced, uncounted], axis=1),
    )
