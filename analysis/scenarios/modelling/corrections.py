"""The next model to try, worked out from how the last run differed from the day.

A gap in travel time is a number of vehicles missing from a queue. So it says directly how many
more must arrive, and when, and no search is needed.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scenarist.analysis.scenarios.modelling.building import (
    PACE,
    VARIATION,
    holding_gates,
    ramp_flows,
    reaching,
)
from scenarist.analysis.scenarios.modelling.model import DayModel, LinkTraffic, ModelRoad
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey, SeenDay
from scenarist.analysis.scenarios.modelling.surveying import growth

# How far the fit may go from the starting values.
DEMAND = 0.15  # at each junction and in each interval, as a share of the mainline's flow
DAY_DENSITY = 0.8, 1.25
ROAD_DENSITY = 0.6, 1.5
_SLOW = 0.88  # of the free speed: SUMO's links are otherwise driven at just that speed


def corrected(
    survey: RoadSurvey,
    seen: SeenDay,
    first: DayModel,
    model: DayModel,
    traffic: LinkTraffic,
    gain: float,
) -> DayModel:
    """`gain` is the share of each gap to close."""
    gates, per_hour = model.gates, 60 / model.minutes
    hours, slow = model.road.length_mi[:, None] / traffic.speed_mph, _slow(model, traffic)
    holding = holding_gates(survey, seen, gates)
    queue_of, tail = _queues(model, seen, holding, slow)
    entry_of = np.searchsorted(model.junctions, tail, "right") - 1
    times = np.arange(hours.shape[1])

    # Outside the queues, a gap is put down to the free speed.
    sections = np.searchsorted(gates, np.arange(len(hours)))
    sim_slow = np.logical_or.reduceat(slow, np.append(0, gates[:-1] + 1))
    standing = (holding | sim_slow)[queue_of, times][sections]
    free = ~standing | (~slow & ~seen.queued & (seen.hours < 1.25 * hours))
    faster = ((hours - seen.hours) * free).sum(axis=0) / (hours * ~slow).sum(axis=0).clip(min=1e-9)
    pace = (model.pace * (1 + gain * faster.clip(-0.1, 0.1))).clip(*PACE)

    # Whatever is added to a queue ends up at its tail.
    missing = traffic.flow[tail, times][sections] * (seen.hours - hours) * ~free
    missing[0] -= traffic.waiting
    filling = missing[:, :1] * np.arange(0.5, model.warm_up) / (model.warm_up + 0.5)
    more = growth(np.hstack([0 * missing[:, :1], filling, missing]))[:, 1:] * per_hour
    change = np.zeros_like(model.joining)
    np.add.at(change, (model.warmed(entry_of[sections]), np.arange(change.shape[1])), more)

    # What is to pass the judged station must come from upstream, and go on or leave downstream.
    judged, variation = survey.judged, model.variation.copy()
    short = 0.7 * (seen.entering[judged] - traffic.flow[judged])
    section, after = sections[judged], np.searchsorted(model.junctions, judged, "right")
    source = np.where(slow[judged], np.minimum(entry_of[section], after - 1), after - 1)
    change[source, model.warm_up + times] += short
    if after < len(change):
        change[after, model.warm_up :] -= short
    if after == len(change) or model.junctions[after] > gates[section]:
        at_head = holding[section] & slow[gates[section]] & (queue_of[section] == section)
        variation[section] *= 1 + gain * at_head * short / model.gate_vph[section]

    mainline = reaching(seen, model.junctions, change.shape[1])
    start, now = (each.joining - each.leaving * mainline for each in (first, model))
    net = (now + gain * change).clip(start - DEMAND * mainline, start + DEMAND * mainline)
    joining, leaving = ramp_flows(net, seen, model.junctions)
    seen_sum, run_sum = (each.sum() for each in _densities(seen, model, traffic))
    density = model.density * (seen_sum / run_sum) ** gain if run_sum else model.density
    return replace(
        model,
        joining=joining,
        leaving=leaving,
        variation=variation.clip(*VARIATION),
        pace=pace,
        density=float(np.clip(density, *DAY_DENSITY)),
    )


def corrected_road(
    survey: RoadSurvey, models: Sequence[DayModel], runs: Sequence[LinkTraffic]
) -> ModelRoad:
    """Each link's density in a queue, from all the days. Their common part is the days' own."""
    pairs = np.array([_densities(*each) for each in zip(survey.days, models, runs, strict=True)])
    totals = pairs.sum(axis=2, keepdims=True).clip(min=1e-9)
    seen, run = (pairs / totals * totals[:, 1:]).sum(axis=0)
    road, start = models[0].road, survey.road.queue_vpm
    prior = 2 * start * road.length_mi  # so that an interval or two does not decide
    fitted = road.queue_vpm * (seen + prior) / (run + prior)
    return replace(road, queue_vpm=fitted.clip(*(start * bound for bound in ROAD_DENSITY)))


def _slow(model: DayModel, traffic: LinkTraffic) -> np.ndarray:
    free = model.road.free_mph[:, None] * model.pace * model.weather_speed
    return traffic.speed_mph < _SLOW * free


def _densities(seen: SeenDay, model: DayModel, traffic: LinkTraffic) -> np.ndarray:
    """Seen and simulated vehicles on each link, summed over the times when a queue fills it."""
    slow = _slow(model, traffic)
    behind = np.vstack([traffic.waiting > 10, slow[:-1]])
    full = slow & behind & (seen.queued | np.vstack([seen.queued[:1], seen.queued[:-1]]))
    run = traffic.flow * model.road.length_mi[:, None] / traffic.speed_mph
    return (np.array([traffic.flow * seen.hours, run]) * full).sum(axis=2)


def _queues(
    model: DayModel, seen: SeenDay, holding: np.ndarray, slow: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Section x interval: the gate that its queue stands behind, and the link at its tail.

    A section is the road up to a gate. A queue that runs back over a gate joins two of them.
    """
    gates, count = model.gates, len(model.gates)
    firsts = np.append(0, gates[:-1] + 1)
    joined = slow[firsts[1:]] & slow[gates[:-1]] | seen.queued[gates[:-1]] & ~holding[:-1]
    head = np.repeat(np.arange(count)[:, None], slow.shape[1], axis=1)
    for section in range(count - 2, -1, -1):
        head[section] = np.where(joined[section], head[section + 1], section)
    links = np.where(slow | seen.queued, np.arange(len(slow))[:, None], len(slow))
    tail = np.minimum(np.minimum.reduceat(links, firsts), gates[:, None])
    for section in range(1, count):
        tail[section] = np.where(joined[section - 1], tail[section - 1], tail[section])
    return head, tail
