"""Each day's delay, split by cause. A cause's part is what the day would have saved without it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.blockages import Blockages
from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import Queues, touching
from scenarist.analysis.scenarios.congestion.replay import QueueModel, queue_change
from scenarist.analysis.scenarios.congestion.results import CAUSES

# The cause that each factor of Effects counts under, where only its days can show what it did.
CAUSE_OF = {
    "rain": "weather",
    "snow": "weather",
    "fog": "weather",
    "ice": "weather",
    "work_zones": "work_zones",
    "special_events": "special_events",
}


def replayed_savings(model: QueueModel, causes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The delay of each blockage, given their causes, and of each day's weather.

    Two incidents on one day each worsen the other, so their own savings overlap. They are scaled
    to what removing both saves.
    """
    count, day = len(model.running_delay), model.blockage_day
    alone = replace(model, days=model.days.take(day))
    # One that struck flowing traffic also caused the breakdown, and so the drop that comes with it.
    rows, own, during = np.arange(len(day)), model.blockage_sections, model.blockage_loss > 0
    before = alone.days.queued[rows, :, (during.argmax(axis=1) - 1).clip(min=0)]
    dropped = (alone.days.ceiling - alone.days.discharge)[rows, own.cumsum(axis=1).argmax(axis=1)]
    loss = model.blockage_loss + dropped * during * ~(before & own).any(axis=1, keepdims=True)
    blocked = -queue_change(alone, loss[:, None] * own[..., None]).clip(max=0)
    for cause in set(causes):
        alike = causes == cause
        together = -queue_change(model, model.restored(loss * alike[:, None]))
        apart = np.bincount(day[alike], blocked[alike], count)
        blocked[alike] *= (together.clip(min=0) / apart.clip(min=1e-9))[day[alike]]
    return blocked, model.slowed_delay - queue_change(model, model.dried(1)).clip(max=0)


def excess_delays(
    contour: Contour, queues: Queues, blockages: Blockages, pace: np.ndarray
) -> np.ndarray:
    """Without a replay, a blockage's delay is what its queue had beyond the usual from then on."""
    hours = contour.hours * pace[:, None]
    undisturbed = ~blockages.cells.any(axis=(1, 2))
    usual = hours[undisturbed].mean(axis=0) if undisturbed.sum() >= 5 else np.median(hours, axis=0)
    excess = contour.weight * (hours - usual)
    excess[..., : contour.lead] = 0
    labels, _ = touching(queues.queued | blockages.cells)
    delays, table = np.zeros(len(blockages.table)), blockages.table
    # The latest goes first, so that no cell counts twice.
    for row in np.argsort(-table["first"].to_numpy(), kind="stable"):
        day, place, first, last = (table[key].iat[row] for key in ("day", "place", "first", "last"))
        at_head = labels[day, place, first : last + 1]
        own = np.isin(labels[day], at_head[at_head > 0])
        own[:, :first] = False
        delays[row] = max(excess[day][own].sum(), 0)
        excess[day][own] = 0
    return delays


def split_delay(
    dates: pd.DatetimeIndex,
    delay: np.ndarray,
    blockages: pd.DataFrame,
    weather: np.ndarray,
    by_days: dict[str, np.ndarray],
) -> tuple[pd.DataFrame, np.ndarray]:
    """The table of causes, and the delay of each blockage as it stands there.

    `by_days` has each day's exposure to the factors that have an effect not yet measured in full.
    """
    parts: dict[str, np.ndarray] = {cause: np.zeros(len(dates)) for cause in CAUSES}
    day, own = blockages["day"].to_numpy(), blockages["delay"].to_numpy()
    claimed = np.bincount(day, own, len(dates)) + weather
    scale = np.minimum(1, delay / claimed.clip(min=1e-9))
    own, parts["weather"] = own * scale[day], weather * scale
    for cause in set(blockages["cause"]):
        parts[cause] = np.bincount(day, own * (blockages["cause"] == cause), len(dates))
    rest = (delay - claimed).clip(min=0)
    for factor, cause in CAUSE_OF.items():
        if factor in by_days:
            taken = rest * _excess_share(rest, by_days[factor] > 0, dates.day_of_week.to_numpy())
            parts[cause], rest = parts[cause] + taken, rest - taken
    return pd.DataFrame({"date": dates, "delay": delay, **parts, "recurring": rest}), own


def _excess_share(delay: np.ndarray, exposed: np.ndarray, weekday: np.ndarray) -> np.ndarray:
    """On exposed days, the share by which their delay exceeds that of the same weekdays without."""
    if exposed.all() or not delay[exposed].any():
        return np.zeros(len(delay))
    usual = pd.Series(delay[~exposed]).groupby(weekday[~exposed]).mean()
    expected = usual.reindex(weekday[exposed]).fillna(delay[~exposed].mean())
    return exposed * max(1 - expected.sum() / delay[exposed].sum(), 0)
