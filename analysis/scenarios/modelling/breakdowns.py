"""When the bottlenecks break down under an alternative. SUMO's gates cannot tell by themselves.

Breakdown is a matter of chance: a flow that holds on one day fails on the next. A representative
day stands for many, so its gate passes what is to be expected, between capacity and discharge.
"""

from dataclasses import replace

import numpy as np
from scipy import ndimage
from scipy.special import expit

from scenarist.analysis.scenarios.modelling.building import SPARE
from scenarist.analysis.scenarios.modelling.model import DayModel, LinkTraffic
from scenarist.analysis.scenarios.modelling.surveying import growth

_SPREAD = 0.015  # a load this much higher has e times the odds of a breakdown
_STANDING = 20  # vehicles: fewer are no queue
_BACKED_UP = 0.88  # of the first link's free speed: those who wait outside are in its queue
_FEW = 4  # intervals: so many say as much of a day's discharge as the usual does


def broken_down(
    planned: DayModel, run: LinkTraffic, fitted: DayModel, before: LinkTraffic
) -> DayModel:
    """The `planned` model, given the arrivals in a `run` of it and those of the `fitted` day."""
    queued, level = fitted.flowing == 0, _level(fitted)
    # The capacity factor while a gate flows and once it is broken down. The day showed only one.
    carried = np.maximum(planned.variation / SPARE, level)
    sound, broken = np.where(queued, level, carried), np.where(queued, planned.variation, carried)

    def rate(model: DayModel, flowing: bool) -> np.ndarray:
        state = np.full(queued.shape, float(flowing))
        return replace(model, flowing=state, variation=sound if flowing else broken).gate_vph

    arriving, arrived = _arrivals(planned, run), _arrivals(fitted, before)
    chance = _chance(arriving / rate(planned, True), arrived / rate(fitted, True), queued)
    excess = arriving - rate(planned, False) - (arrived - rate(fitted, False)) * queued
    chance = _lasting(chance, excess * planned.minutes / 60, queued)
    # A breakdown that comes sooner than the day's does so, on average, halfway through an interval.
    sooner = ~queued.cumsum(axis=1, dtype=bool) & queued.any(axis=1, keepdims=True)
    chance = (chance - sooner * np.diff(chance, prepend=0).clip(min=0) / 2).round(2)
    chance[~fitted.recurs] = 1
    chance[-1, fitted.imposed] = 1
    # A queue's first interval is fitted too slow, since a station reads as full once its tail
    # passes. That dip is no lost capacity, so a breakdown that is put off does not regain it.
    variation = np.where(queued | (chance == 0), planned.variation, carried)
    return replace(planned, flowing=1 - chance, variation=variation)


def _chance(load: np.ndarray, was: np.ndarray, queued: np.ndarray) -> np.ndarray:
    """Of a breakdown at this `load`, knowing whether there was one at the load that there `was`."""
    load, was = ndimage.convolve1d([load, was], [0.25, 0.5, 0.25]).clip(min=0.01)
    # Whatever its usual capacity, a gate that broke down was full, and one that held was not.
    capacity = np.where(queued, was.clip(max=1), was.clip(min=1))
    now, then = ((each / capacity - 1) / _SPREAD for each in (load, was))
    sign = np.where(queued, 1, -1)
    same = (expit(sign * now) / expit(sign * then)).clip(max=1)
    return np.where(queued, same, 1 - same)


def _lasting(chance: np.ndarray, excess: np.ndarray, queued: np.ndarray) -> np.ndarray:
    """A gate recovers only once the day's own queue is gone, and any that the `excess` adds."""
    chance, added = chance.copy(), np.zeros(len(chance))
    for at in range(1, chance.shape[1]):
        added += chance[:, at - 1] * excess[:, at - 1]
        lasts = (added > _STANDING * chance[:, at - 1]) | queued[:, at] & queued[:, at - 1]
        chance[:, at] = np.maximum(chance[:, at], chance[:, at - 1] * lasts)
        added *= lasts | queued[:, at]
    return chance


def _arrivals(model: DayModel, run: LinkTraffic) -> np.ndarray:
    """Gate x interval: what passed, and the growth of the queue before it."""
    free = model.road.free_mph[:, None] * model.pace * model.weather_speed
    held = run.flow * model.road.length_mi[:, None] * (1 / run.speed_mph - 1 / free)
    held[0] += run.waiting * (run.speed_mph[0] < _BACKED_UP * free[0])
    held = np.add.reduceat(held, np.append(0, model.gates[:-1] + 1))
    return run.passing[model.gates] + growth(held) * 60 / model.minutes


def _level(model: DayModel) -> float:
    """The day's discharge against the usual. Light and drivers are the same at every gate."""
    shown = (model.flowing == 0) & model.recurs[:, None] & (model.event_loss == 0)
    return float(1 + (model.variation[shown] - 1).sum() / (shown.sum() + _FEW))
