"""What each logged event did to the traffic, and the jams that the log does not explain."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.blockages import minutes_from
from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import Queues
from scenarist.analysis.scenarios.corridor import Corridor

COLUMNS = {
    "day": int,
    "date": "datetime64[us]",
    "cause": str,
    "event": int,
    "seen": bool,
    "delay": float,
    "station": str,
    "place": int,
    "position_mi": float,
    "onset": float,
    "end": float,
    "capacity_lost_pct": float,
    "queue_mi": float,
}
_CAUSES = {"incident": "incidents", "work_zone": "work_zones"}


def impact_table(
    corridor: Corridor, contour: Contour, queues: Queues, blockages: pd.DataFrame, left: np.ndarray
) -> pd.DataFrame:
    """`blockages` has their delays. `left` is the capacity that the weather leaves."""
    seen = _measured(contour, queues, blockages[blockages["delay"] > 0], left)
    # An entry can block the road twice. Jams with no entry stay apart.
    key = np.where(seen["event"] < 0, -1 - np.arange(len(seen)), seen["event"])
    rules = dict.fromkeys(["cause", "event", "station", "place", "position_mi"], "first")
    rules |= dict.fromkeys(["end", "capacity_lost_pct", "queue_mi"], "max")
    seen = seen.assign(key=key).sort_values("delay", ascending=False)
    seen = seen.groupby(["day", "key"]).agg(rules | {"onset": "min", "delay": "sum"})
    logged = _logged(corridor)
    quiet = logged[~pd.MultiIndex.from_frame(logged[["day", "event"]]).isin(seen.index)]
    table = pd.concat(
        [
            seen.reset_index().assign(seen=True),
            quiet.assign(seen=False, delay=0.0, station="", place=-1),
        ]
    )
    table["date"] = corridor.dates[table["day"].to_numpy(int)]
    table = table.sort_values(["delay", "day"], ascending=[False, True], ignore_index=True)
    return table[list(COLUMNS)].astype(COLUMNS)


def _measured(
    contour: Contour, queues: Queues, blockages: pd.DataFrame, left: np.ndarray
) -> pd.DataFrame:
    day, place, first, last = (blockages[k].to_numpy() for k in ("day", "place", "first", "last"))
    times, lengths = np.arange(len(contour.starts)), contour.length_mi
    during = (times >= first[:, None]) & (times <= last[:, None])
    lost = np.full(len(day), np.nan)
    if contour.flow is not None:
        # The most that the road there is seen to carry stands for its capacity.
        after = np.minimum(place + 1, len(lengths) - 1)
        most = np.quantile(contour.flow, 0.99, axis=(0, 2)).clip(min=1)[after]
        passed = contour.flow[day, after] / left[day]
        lost = 100 * (1 - np.where(during, passed, np.inf).min(axis=1) / most).clip(min=0)
    # Its queue is the unbroken one behind it, and is longest just after it ends.
    behind = np.arange(len(lengths))[:, None] <= place[:, None, None]
    joined = queues.queued[day] & behind & (queues.head[day] >= place[:, None, None] - 1)
    miles = (joined * lengths[:, None]).sum(axis=1)
    growing = (times >= first[:, None]) & (times <= last[:, None] + 1)
    return blockages.assign(
        station=contour.locations["location"].to_numpy()[place],
        place=contour.places[place],
        position_mi=contour.position_mi[place],
        onset=contour.starts[first],
        end=contour.starts[last] + contour.minutes,
        capacity_lost_pct=lost,
        queue_mi=np.maximum((miles * growing).max(axis=1), lengths[place]),
    )


def _logged(corridor: Corridor) -> pd.DataFrame:
    """A row for each entry and each day whose period it meets."""
    events, dates, scope = corridor.incidents, corridor.dates, corridor.scope
    midnights = minutes_from(dates[0], dates)
    start, end = (minutes_from(dates[0], events[side]) for side in ("start", "end"))
    first = np.searchsorted(midnights + scope.end, start, "right")
    counts = (np.searchsorted(midnights + scope.start, end) - first).clip(min=0)
    counts *= events["category"].isin(_CAUSES).to_numpy()
    event = np.repeat(np.arange(len(events)), counts)
    day = first[event] + np.arange(len(event)) - (counts.cumsum() - counts)[event]
    cause = events["category"].astype(str).map(_CAUSES).to_numpy()[event]
    return pd.DataFrame({"day": day, "event": event, "cause": cause})
