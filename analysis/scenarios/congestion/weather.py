"""What rain, snow, fog and ice cost in free speed and discharge, against fair weather."""

import numpy as np
from scipy.special import stdtrit

from scenarist.analysis.scenarios.assembly.spans import minutes_of
from scenarist.analysis.scenarios.assembly.weather import weather_conditions
from scenarist.analysis.scenarios.congestion.queues import known_quantile
from scenarist.analysis.scenarios.corridor import Conditions, Corridor
from scenarist.analysis.scenarios.travel_conditions import WEATHER

_LEAST_DAYS = 3
_MOST_LOSS = 0.5
_LIGHTEST, _HEAVIEST = 0.01, 1.5  # wetness: past this a gauge is as likely wrong as right


def falls_of(conditions: Conditions) -> dict[str, np.ndarray]:
    """Day x interval, for each kind of weather that is known."""
    return {name: fall for name in WEATHER if (fall := getattr(conditions, name)) is not None}


def falls_from_the_lead(corridor: Corridor, starts: np.ndarray) -> dict[str, np.ndarray]:
    """The same, for intervals that begin before the period."""
    edges = minutes_of(corridor.dates)[:, None] + starts[starts <= corridor.scope.start]
    earlier = weather_conditions(corridor.weather, corridor.weather_is_daily, edges)
    return {
        name: np.hstack([np.nan_to_num(earlier.get(name, 0 * edges[:, 1:])), fall])
        for name, fall in falls_of(corridor.conditions).items()
    }


def wetness(falls: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """For each kind of weather that came: 0 when dry, 1 in a typical fall.

    The first drops do most of the harm, hence the cube root.
    """
    if "rain" in falls and "snow" in falls:  # a gauge reports snow as its melted depth
        falls = falls | {"rain": np.where(falls["snow"] > 0, 0, falls["rain"])}
    return {
        name: np.cbrt(np.nan_to_num(fall) / np.median(fall[fall > 0])).clip(0, _HEAVIEST)
        for name, fall in falls.items()
        if (fall > 0).any()
    }


def slowing_of(
    relative_speed: np.ndarray, wet: dict[str, np.ndarray]
) -> tuple[dict[str, float], dict[str, np.ndarray]]:
    """The speed lost in a typical fall of each kind, and how wet the road itself then was.

    Judged where and when traffic usually runs freely, so that longer queues do not count.
    """
    if not wet:
        return {}, {}
    usual = np.median(relative_speed, axis=0)
    running = (usual > 0.85) & (relative_speed > 0.55)
    ratio = known_quantile(np.where(running, relative_speed / usual, np.nan), 0.5, axis=1)
    losses = _losses(ratio, wet, dict.fromkeys(wet, 0.995))
    return losses, {name: _as_felt(ratio, wet, name, losses[name]) for name in wet}


def _as_felt(ratio: np.ndarray, wet: dict[str, np.ndarray], name: str, loss: float) -> np.ndarray:
    """A gauge stands some way off, and drivers slow for what falls on them. Of the two guides,
    each counts by how little it scatters."""
    own, any_kind, known = wet[name], sum(wet.values()), ~np.isnan(ratio)
    dry, alone = known & (any_kind == 0), known & (own > 0) & (any_kind == own)
    if not loss or not alone.any():
        return own
    shown = (1 - ratio / ratio[dry].mean()) / loss
    trust = max(1 - shown[dry].var() / np.mean((shown - own)[alone] ** 2), 0)
    return np.where(alone, (own + trust * (shown - own)).clip(_LIGHTEST, _HEAVIEST), own)


def capacity_losses(
    discharge: np.ndarray, wet: dict[str, np.ndarray], slowing: dict[str, float]
) -> dict[str, float]:
    """`discharge` is day x interval, as a share of the usual, and NaN where no queue shows it."""
    # Weather that is known to slow traffic needs less proof that it also costs capacity.
    return _losses(discharge, wet, {name: 0.8 if slowing[name] else 0.995 for name in wet})


def total_loss(
    losses: dict[str, float], wet: dict[str, np.ndarray], shape: tuple[int, ...]
) -> np.ndarray:
    """Day x interval, as a share."""
    total = sum((losses[name] * wet[name] for name in wet), np.zeros(shape))
    return np.minimum(total, _MOST_LOSS)


def _losses(
    ratio: np.ndarray, wet: dict[str, np.ndarray], certainty: dict[str, float]
) -> dict[str, float]:
    """The share lost in a typical fall; 0 unless the days, taken one by one, bear it out."""
    losses, known = dict.fromkeys(wet, 0.0), ~np.isnan(ratio)
    for name, own in wet.items():
        others = sum(wet.values()) - own
        dry, falling = known & (own == 0) & (others == 0), known & (own > 0)
        days = falling.any(axis=1)
        if min(days.sum(), dry.any(axis=1).sum()) < _LEAST_DAYS:
            continue
        lost = np.where(falling, 1 - ratio / ratio[dry].mean(), 0)
        weights = np.where(falling, own**2, 0).sum(axis=1)[days]
        sums = (lost * own).sum(axis=1)[days]
        loss, count = sums.sum() / weights.sum(), len(sums)
        without_each = (sums.sum() - sums) / (weights.sum() - weights)
        # A few wet days can agree by chance, so dry days' scatter is the least that is assumed.
        dry_days = np.where(dry, ratio, 0).sum(axis=1)[dry.any(axis=1)]
        dry_days /= dry.sum(axis=1)[dry.any(axis=1)]
        floor = dry_days.std() * np.sqrt(1 / count + 1 / len(dry_days))
        error = max(without_each.std() * np.sqrt(count - 1), floor)
        if loss > max(stdtrit(count - 1, certainty[name]) * error, 0.005):
            losses[name] = float(loss)
    return losses
