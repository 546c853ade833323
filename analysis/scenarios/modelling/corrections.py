"""The next model to try, worked out from how the last run differed from the day.

A gap in travel time is a number of vehicles missing from a queue. So it says directly how many
more must arrive, and when, and no search is needed.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import ndimage

from scenarist.analysis.scenarios.modelling.building import (
    PACE,
    VARIATION,
    holding_gates,
    ramp_flows,
    reaching,
)
from scenarist.analysis.scenarios.modelling.model import DayModel, LinkTraffic, ModelRoad
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey, SeenDay

# How far the fit may go from the starting values.
DEMAND = 0.15  # at each junction and in each interval, as a share of the mainline's flow
DAY_DENSITY = 0.7, 1.4
ROAD_DENSITY = 0.6, 1.5
_LASTING = 0.1  # of a gap, in each interval that it lasts: its start may be beyond mending
_EASING = 0.03  # of a gate's capacity
_SLOW = 0.88  # of the free speed: SUMO's links are otherwise driven at just that speed


def corrected(
    survey: RoadSurvey,
    seen: SeenDay,
    first: DayModel,
    model: DayModel,
    traffic: LinkTraffic,
    gain: float,
    counts_pass: bool,
) -> DayModel:
    """`gain` is the share of each gap to close. Counts that pass give way to the queues."""
    gates, firsts = model.gates, np.append(0, model.gates[:-1] + 1)
    hours, slow = model.road.length_mi[:, None] / traffic.speed_mph, _slow(model, traffic)
    holding = holding_gates(survey, seen, gates)  # on the day, and `binding` in the run
    binding = slow[gates] & (model.binding(traffic) | ~np.vstack([slow[1:], slow[-1:]])[gates])

    # Outside the queues, a gap is put down to the free speed.
    standing = (holding | np.logical_or.reduceat(slow | seen.queued, firsts))[model.sections]
    free = ~standing | (~slow & ~seen.queued & (seen.hours < 1.25 * hours))
    free[gates] &= ~holding
    faster = ((hours - seen.hours) * free).sum(axis=0) / (hours * ~slow).sum(axis=0).clip(min=1e-9)
    pace = (model.pace * (1 + gain * faster.clip(-0.1, 0.1))).clip(*PACE)

    full = _full(traffic, slow)
    full[firsts[1:]] &= ~(binding | holding)[:-1]
    stored = _to_store(model, traffic, (seen.hours - hours) * ~free, full, standing)
    short = (seen.entering - traffic.flow)[survey.judged] * (0.25 if counts_pass else 0.8)
    passing, variation = _to_pass(
        survey.judged, seen, model, traffic, short, stored, holding, binding
    )
    mainline = reaching(seen, model.junctions, model.joining.shape[1])
    start, now = (each.joining - each.leaving * mainline for each in (first, model))
    moved = now - start + gain * _to_join(model, stored, passing)
    joining, leaving = ramp_flows(start + _within(moved, DEMAND * mainline), seen, model.junctions)

    # The density matters most when the queue is longest.
    miles = np.add.reduceat((slow | seen.queued) * model.road.length_mi[:, None], firsts)
    weights = (miles / miles.max(axis=1, keepdims=True).clip(min=1e-9)) ** 4
    vehicles = np.add.reduceat(_densities(seen, model, traffic), firsts, axis=1)
    seen_sum, run_sum = (vehicles * weights).sum(axis=2)
    prior = np.maximum.reduceat(model.road.queue_vpm * model.road.length_mi, firsts)
    density = model.density * ((seen_sum + prior) / (run_sum + prior)) ** gain
    return replace(
        model,
        joining=joining,
        leaving=leaving,
        variation=model.variation + gain * (variation - model.variation),
        pace=pace,
        density=density.clip(*DAY_DENSITY),
    )


def _to_store(
    model: DayModel, traffic: LinkTraffic, gap: np.ndarray, full: np.ndarray, standing: np.ndarray
) -> np.ndarray:
    """How much faster each link is to fill, with the warm-up, to close these gaps in hours."""
    # A link that a queue fills has no room to gain or lose, so its gap is made up at the tail.
    for link in range(len(gap) - 1, 0, -1):
        gap[link - 1] += gap[link] * full[link]
        gap[link] *= ~full[link]
    missing = gap * (traffic.flow + traffic.passing) / 2
    missing[0] -= traffic.waiting
    # Those are means, and flows act on the number at each interval's end, if a queue stands then.
    at_ends = (missing + np.hstack([missing[:, 1:], missing[:, -1:]])) / 2
    at_ends[:, :-1] *= standing[:, :-1] & standing[:, 1:]
    filling = missing[:, :1] * np.arange(1, model.warm_up + 1) / (model.warm_up + 0.5)
    stored = np.diff(np.hstack([filling, at_ends]), prepend=0)
    stored[:, model.warm_up :] += _LASTING * missing
    return stored * 60 / model.minutes


def _to_pass(
    judged: int,
    seen: SeenDay,
    model: DayModel,
    traffic: LinkTraffic,
    short: np.ndarray,
    stored: np.ndarray,
    holding: np.ndarray,
    binding: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """How much more is to leave each stretch between two junctions, and the gates' variation."""
    gates, ends = model.gates, np.append(model.junctions[1:], len(seen.hours)) - 1
    wanted = seen.passing.copy()
    wanted[gates] = np.where(holding, model.gate_vph, np.minimum(wanted[gates], model.gate_vph))
    more = wanted - traffic.passing
    more[gates] *= ~binding
    more = 0.5 * ndimage.convolve1d(more, [0.25, 0.5, 0.25])  # most counts are only a guide
    more[gates] *= ~binding
    end = ends[np.searchsorted(ends, judged)]  # `short` more are to enter the judged link
    more[end] = short - stored[judged : end + 1, model.warm_up :].sum(axis=0)
    # A gate that holds a queue which the day did not have is too tight.
    more[gates] += _EASING * model.gate_vph * (binding & ~holding & ~seen.queued[gates])
    # More passes a gate that binds only if its capacity rises.
    unit_vph = model.gate_vph / model.variation
    variation = (model.variation + binding * more[gates] / unit_vph).clip(*VARIATION)
    more[gates] = np.where(binding, (variation - model.variation) * unit_vph, more[gates])
    return np.pad(more[ends], ((0, 0), (model.warm_up, 0))), variation


def _to_join(model: DayModel, stored: np.ndarray, passing: np.ndarray) -> np.ndarray:
    """At each junction: what its stretch is to store and pass, less what the one before sends."""
    entering = passing + np.add.reduceat(stored, model.junctions)
    hours = np.add.reduceat(model.road.length_mi / model.road.free_mph, model.junctions)
    times, leads = np.arange(entering.shape[1]), hours * 60 / model.minutes
    joining = np.array(
        [np.interp(times + lead, times, each) for lead, each in zip(leads, entering, strict=True)]
    )
    joining[1:] -= passing[:-1] * (1 - model.leaving[1:])
    return joining


def corrected_road(
    survey: RoadSurvey, models: Sequence[DayModel], runs: Sequence[LinkTraffic]
) -> ModelRoad:
    """Each link's density in a queue, from all the days. Their common part is the days' own."""
    pairs = np.array([_densities(*each) for each in zip(survey.days, models, runs, strict=True)])
    pairs = pairs.sum(axis=3)
    totals = pairs.sum(axis=2, keepdims=True).clip(min=1e-9)
    seen, run = (pairs / totals * totals[:, 1:]).sum(axis=0)
    road, start = models[0].road, survey.road.queue_vpm
    prior = 2 * start * road.length_mi  # so that an interval or two does not decide
    fitted = road.queue_vpm * (seen + prior) / (run + prior)
    return replace(road, queue_vpm=fitted.clip(*(start * bound for bound in ROAD_DENSITY)))


def _within(flows: np.ndarray, bound: np.ndarray) -> np.ndarray:
    """What an interval has no room for is put off to the next, or the queue would never get it."""
    kept, owed = np.empty_like(flows), np.zeros(len(flows))
    for at, limit in enumerate(bound.T):
        kept[:, at] = (flows[:, at] + owed).clip(-limit, limit)
        owed += flows[:, at] - kept[:, at]
    return kept


def _slow(model: DayModel, traffic: LinkTraffic) -> np.ndarray:
    free = model.road.free_mph[:, None] * model.pace * model.weather_speed
    return traffic.speed_mph < _SLOW * free


def _densities(seen: SeenDay, model: DayModel, traffic: LinkTraffic) -> np.ndarray:
    """Seen and simulated vehicles on each link, in the intervals when a queue fills it."""
    slow = _slow(model, traffic)
    hours = model.road.length_mi[:, None] / traffic.speed_mph
    behind = np.vstack([seen.queued[:1], seen.queued[:-1]])
    # A link that is slower than a full one was seen to be is too dense, however far it has filled.
    full = _full(traffic, slow) & (seen.queued | behind) | seen.queued & behind & (
        hours > seen.hours
    )
    return np.array([seen.hours, hours]) * traffic.flow * full


def _full(traffic: LinkTraffic, slow: np.ndarray) -> np.ndarray:
    return slow & np.vstack([traffic.waiting > 10, slow[:-1]])
