"""A day's model as the observations suggest it, before any run."""

import numpy as np
from scipy import ndimage

from scenarist.analysis.scenarios.modelling.model import DayModel
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey, SeenDay

# How far a day may be from the usual, as factors.
VARIATION = 0.8, 1.2
PACE = 0.85, 1.15
MOST_EVENT_LOSS = 0.95
_SLOWED = 1.12  # a section that takes this much longer than at free speed is being held back
_FEWEST_HELD = 20  # vehicles: about as many wait at any busy gate
_FLOWING = 1.25
_RISE = 0.5, 1  # of the first interval's demand, in the warm-up
SPARE = 1.03  # a flow that passed without a queue was not the most that could
_OWN_HEAD_MI = 1.0  # a queue's head this far from the next bottleneck is not that bottleneck's


def first_model(survey: RoadSurvey, seen: SeenDay) -> DayModel:
    road, scope = survey.road, survey.scope
    gates = _gates(survey, seen)
    junctions = np.union1d(survey.junctions, gates[:-1] + 1).astype(int)
    free_hours = (road.length_mi / road.free_mph)[:, None] / seen.weather_speed
    flowing = (seen.hours < _FLOWING * free_hours) & ~seen.queued
    pace = ((free_hours * flowing).sum(axis=0) + 1e-6) / ((seen.hours * flowing).sum(axis=0) + 1e-6)

    holding, blocked = holding_gates(survey, seen, gates), _blocked(survey, seen, gates, near=True)
    discharge, recurs = road.discharge_vph[gates, None], np.isin(gates, survey.bottlenecks)
    recurs[-1] = False
    recurs |= np.isin(gates, survey.merges)
    dry = seen.passing[gates] / seen.weather_capacity
    # A head that is no usual bottleneck's has only this day to be known by.
    own = holding & ~blocked
    for gate in np.flatnonzero(own.any(axis=1) & ~np.isin(gates, survey.bottlenecks)):
        discharge[gate] = np.median(dry[gate, own[gate]])
    drop = road.drop[gates]
    drop[-1] *= recurs[-1] and not holding[-1].any()  # a queue from beyond is not its breakdown
    unbroken = recurs[:, None] & ~holding
    usual = np.where(holding | recurs[:, None], discharge, road.capacity_vph[gates, None])
    spared = SPARE * dry * (1 - drop[:, None] * unbroken)
    variation = np.where(holding, dry, np.maximum(spared, usual)) / usual
    blocked &= holding & (variation < 1)
    loss = np.where(blocked, 1 - variation, 0).clip(max=MOST_EVENT_LOSS)
    variation = np.where(blocked, 1, variation.clip(*VARIATION))
    # A queue from beyond the last station is the one thing that is imposed.
    imposed = holding[-1] & ~blocked[-1]
    usual[-1, imposed], variation[-1, imposed] = dry[-1, imposed], 1

    # Long enough to drive the corridor, and to build any queue that stands at the start.
    minutes = 60 * seen.hours[:, 0].sum() + (45 if seen.queued[:, 0].any() else 15)
    warm_up = int(np.ceil(minutes / scope.minutes))
    arriving = np.vstack([np.zeros_like(pace), seen.passing[junctions[1:] - 1]])
    net = seen.entering[junctions] - arriving
    held = np.add.reduceat((seen.entering * (seen.hours - free_hours / pace))[:, 0], junctions)
    filling = net[:, :1] + held[:, None].clip(min=0) * 60 / scope.minutes / warm_up
    # Those who join before the period are fewer, unless they have already made a queue.
    rise = np.pad(survey.rise, (warm_up, 0), "edge")[-warm_up - 1 : -1].clip(*_RISE)
    net = np.hstack([filling * np.where(seen.queued[:, 0].any(), 1, rise), net])
    return DayModel(
        seen.key,
        road,
        scope.start,
        scope.minutes,
        warm_up,
        junctions,
        *ramp_flows(net, seen, junctions),
        np.full(len(junctions), np.inf),
        seen.hours,
        seen.entering.max(axis=1),
        np.where(seen.queued, seen.passing, np.inf).min(axis=1),
        gates,
        drop,
        recurs,
        unbroken.astype(float),
        usual,
        variation,
        loss,
        seen.events,
        imposed,
        seen.weather_capacity,
        seen.weather_speed,
        pace.clip(*PACE),
        np.ones(len(gates)),
        seen.trucks,
    )


def ramp_flows(
    net: np.ndarray, seen: SeenDay, junctions: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Those who join and the share who leave, for these net flows. A counted ramp is kept."""
    counted = np.pad(seen.ramp[junctions], ((0, 0), (net.shape[1] - seen.ramp.shape[1], 0)), "edge")
    joining = np.maximum(net, counted)
    leaving = ((joining - net) / reaching(seen, junctions, net.shape[1])).clip(max=0.9)
    leaving[0] = 0
    return joining, leaving


def reaching(seen: SeenDay, junctions: np.ndarray, intervals: int) -> np.ndarray:
    """The mainline's flow at each junction, with the warm-up."""
    flow = np.vstack([seen.entering[:1], seen.passing])[junctions]
    return np.pad(flow, ((0, 0), (intervals - flow.shape[1], 0)), mode="edge")


def holding_gates(survey: RoadSurvey, seen: SeenDay, gates: np.ndarray) -> np.ndarray:
    """Gate x interval: traffic is slow before it, and not because of a queue from further on."""
    road, firsts = survey.road, np.append(0, gates[:-1] + 1)
    free_hours = (road.length_mi / road.free_mph)[:, None] / seen.weather_speed
    slowed = np.add.reduceat(seen.hours, firsts) > _SLOWED * np.add.reduceat(free_hours, firsts)
    at_gate = ((seen.hours > _SLOWED * free_hours) | seen.queued)[gates]
    held = np.add.reduceat(seen.passing * (seen.hours - free_hours), firsts) > _FEWEST_HELD
    slow = np.logical_or.reduceat(seen.queued, firsts) | slowed & at_gate & held
    slow |= at_gate & held & ndimage.binary_dilation(slow, np.ones((1, 3)))
    slow[-1] &= at_gate[-1]
    backed_up = np.vstack([seen.queued[firsts[1:]], np.zeros_like(slow[:1])]) & seen.queued[gates]
    return slow & (~backed_up | _blocked(survey, seen, gates))


def _gates(survey: RoadSurvey, seen: SeenDay) -> np.ndarray:
    last, ends = len(seen.hours) - 1, survey.road.length_mi.cumsum()
    gates = {
        *survey.bottlenecks,
        *survey.merges,
        *seen.heads,
        *(event.link for event in seen.events),
        last,
    }
    heads = (seen.queued[:-1] & ~seen.queued[1:]).sum(axis=1) * survey.scope.minutes
    for link in np.flatnonzero(heads >= 30)[::-1]:
        if ends[min(gate for gate in gates if gate >= link)] - ends[link] > _OWN_HEAD_MI:
            gates.add(int(link))
    return np.array(sorted(gates))


def _blocked(
    survey: RoadSurvey, seen: SeenDay, gates: np.ndarray, near: bool = False
) -> np.ndarray:
    """Gate x interval: an event stands there or, with `near`, at the station beside it."""
    blocked = np.zeros((len(gates), len(survey.scope.starts)), bool)
    for event in seen.events:
        own = event.near(gates, seen.events) if near else gates == event.link
        blocked[own] |= event.during(survey.scope.starts, survey.scope.minutes)
    return blocked
