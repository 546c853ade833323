"""A cell transmission model with ramps and a drop in capacity, run for many days at once."""

from dataclasses import dataclass

import numpy as np

from scenarist.examples.freeway.road import CELL_MI, CELLS, LANE_VPH, SimulatedRoad, cell_at

FREE_MPH = 68
BREAKDOWN_DROP = 0.07  # of capacity, once a queue stands behind a cell
PERIOD_MINUTES = 5  # how often demand and capacity change
_JAM_VEH_PER_LANE_MI = 190
_WAVE_MPH = 14
_CROWDING = 0.1  # the share of free speed that is lost on the way to capacity
_RAMP_SHARE = 0.4  # the most of a merge that its ramp can take
_STEPS = 12  # in a period: 25 seconds, in which no vehicle can cross a whole cell


@dataclass(frozen=True)
class SimulatedTraffic:
    flow: np.ndarray  # vehicles an hour, 15-minute interval x cell x day
    density: np.ndarray  # vehicles a mile, over all lanes
    waiting: np.ndarray  # vehicles that cannot get on to the road, interval x day

    @property
    def delay(self) -> np.ndarray:
        """Vehicle-hours beyond those at free speed, day x interval."""
        held = (self.density - self.flow / FREE_MPH).sum(axis=1) * CELL_MI
        return (held + self.waiting).T.astype(float) / 4


def run_freeway(
    road: SimulatedRoad,
    demand: np.ndarray,
    capacity: np.ndarray,
    pace: np.ndarray,
    drop: float = BREAKDOWN_DROP,
) -> SimulatedTraffic:
    """`demand` is period x entry x day, in vehicles an hour.

    `capacity` (period x cell x day) and `pace` (period x day) are shares of the usual.
    """
    hours = PERIOD_MINUTES / 60 / _STEPS
    demand, capacity, pace = (np.asarray(a, np.float32) for a in (demand, capacity, pace))
    lanes, usual = (a.astype(np.float32)[:, None] for a in (road.lanes, road.capacity))
    critical, jam = lanes * (LANE_VPH / FREE_MPH / (1 - _CROWDING)), lanes * _JAM_VEH_PER_LANE_MI
    entries = [cell_at(mile) for mile in road.entries]
    shares = np.array([1] + [_RAMP_SHARE] * (len(entries) - 1), np.float32)[:, None]
    onward = np.ones((CELLS - 1, 1), np.float32)
    for mile, leaving in road.exits.items():
        onward[cell_at(mile) - 1] = 1 - leaving

    density = np.tile(demand[0, 0] / FREE_MPH, (CELLS, 1))
    waiting, inflow = np.zeros_like(demand[0]), np.empty_like(density)
    shape = (len(demand) * PERIOD_MINUTES // 15, *density.shape)
    flows, densities = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    outside = np.zeros(shape[::2], np.float32)
    for period, arriving in enumerate(demand):
        interval = period * PERIOD_MINUTES // 15
        most = capacity[period] * usual
        most[1:] *= 1 - np.float32(drop) * (density[:-1] * pace[period] > 1.1 * critical[:-1])
        speed = FREE_MPH * pace[period] * (1 - _CROWDING * np.minimum(density / critical, 1) ** 2)
        for _ in range(_STEPS):
            outflow = np.minimum(density * speed, most)
            room = np.minimum(_WAVE_MPH * (jam - density), most)
            joining = np.minimum(arriving + waiting / hours, room[entries] * shares)
            room[entries] -= joining
            np.minimum(outflow[:-1], room[1:] / onward, out=outflow[:-1])
            inflow[0] = 0
            np.multiply(outflow[:-1], onward, out=inflow[1:])
            inflow[entries] += joining
            waiting += (arriving - joining) * hours
            flows[interval] += outflow
            densities[interval] += density
            density += (inflow - outflow) * (hours / CELL_MI)
        outside[interval] += waiting.sum(axis=0) * _STEPS
    steps = _STEPS * 15 // PERIOD_MINUTES
    return SimulatedTraffic(flows / steps, densities / steps, outside / steps)
