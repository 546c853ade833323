"""The simulated road: 16 miles with ramps, a lane drop and a tight merge."""

from dataclasses import dataclass

import numpy as np

LENGTH_MI = 16
CELL_MI = 0.5
CELLS = round(LENGTH_MI / CELL_MI)
LANE_VPH = 2100


@dataclass(frozen=True)
class SimulatedRoad:
    lane_drop_mi: float  # the main bottleneck: four lanes become three
    merge_mi: float  # the second
    merge_vph: float  # its capacity
    entries: dict[float, float]  # mile: vehicles an hour at the usual peak. The first is mile 0.
    exits: dict[float, float]  # mile: the share that leaves

    @property
    def lanes(self) -> np.ndarray:
        return np.where(np.arange(CELLS) < cell_at(self.lane_drop_mi), 4, 3)

    @property
    def capacity(self) -> np.ndarray:
        """Each cell's, in vehicles an hour."""
        capacity = self.lanes * float(LANE_VPH)
        capacity[cell_at(self.merge_mi)] = self.merge_vph
        return capacity


def cell_at(mile: float) -> int:
    return int(mile / CELL_MI)


def lay_road(random: np.random.Generator, merge_first: bool) -> SimulatedRoad:
    """A merge before the lane drop meters it. One after it limits what widening can gain."""
    shift = CELL_MI * int(random.integers(-1, 2))
    if merge_first:
        merge = 5 + CELL_MI * int(random.integers(0, 2))
        entries = {0: 6200.0, merge: 950.0, 8.5: 1150.0}
        exits = {7.0: 0.24, 14.5: 0.1}
        return SimulatedRoad(12.5 + shift, merge, random.uniform(7250, 7450), entries, exits)
    entries = {0: 6100.0, 4.5: 1050.0, 14.5: 1150.0}
    exits = {3.0: 0.09, 11.0: 0.2}
    return SimulatedRoad(9.5 + shift, 14.5, random.uniform(6200, 6300), entries, exits)
