"""A simulated year's days in mesoscopic SUMO, as a second opinion on each alternative's benefit.

The road is one lane, on which a vehicle stands for ten. Each stretch ends in a gate that holds one
vehicle, so that its speed limit sets its capacity. The days run one after another.
"""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.examples.freeway.flow import FREE_MPH, PERIOD_MINUTES
from scenarist.examples.freeway.road import CELL_MI, CELLS, SimulatedRoad, cell_at
from scenarist.examples.freeway.truth import Rerun, planted_inputs
from scenarist.examples.freeway.year import SimulatedYear

SCALE = 10
_SPACING_M = _GATE_M = 21
_MILE_M, _FREE = 1609.344, FREE_MPH * 0.44704
_WARM_UP, _EMPTYING = 45, 240  # minutes
_STEP = 60 * PERIOD_MINUTES


def sumo_delay(
    year: SimulatedYear, rerun: Rerun, dates: pd.DatetimeIndex, start: int, end: int
) -> np.ndarray:
    """Each date's vehicle-hours between two times of day."""
    road, cuts = year.road, _cuts(year.road)
    periods = slice((start - _WARM_UP) // PERIOD_MINUTES, end // PERIOD_MINUTES)
    days, block = year.dates.get_indexer(dates), 60 * (end - start + _WARM_UP + _EMPTYING)
    demand, capacity, pace = (a[periods][..., days] for a in planted_inputs(year, rerun))
    times = np.arange(len(days)) * block + np.arange(len(pace))[:, None] * _STEP
    passing = np.minimum.reduceat(capacity * road.capacity[:, None], cuts[:-1], axis=1)
    gates = _GATE_M * passing / (3600 * SCALE)
    limits = {f"g{at}": gates[:, at] for at in range(len(cuts) - 1)}
    limits |= {f"e{at}": _FREE * pace for at in range(len(cuts) - 1)}
    routes, flows, free = [], [], np.zeros(len(days))
    for number, (entry, first, last, share) in enumerate(_trips(road, cuts)):
        edges = " ".join(f"e{at} g{at}" for at in range(first, last))
        routes.append(f'<route id="r{number}" edges="{edges}"/>')
        vehicles = demand[:, entry] * share * _STEP / 3600
        counts = np.diff((vehicles / SCALE).cumsum(axis=0).round(), axis=0, prepend=0).astype(int)
        flows += [(at, number, n) for at, n in zip(times.flat, counts.flat, strict=True) if n]
        usual = np.median(_GATE_M / gates[:, first:last], axis=(0, 2)).sum()
        seconds = (cuts[last] - cuts[first]) * CELL_MI * _MILE_M / _FREE + usual
        free += vehicles[_WARM_UP // PERIOD_MINUTES :].sum(axis=0) * seconds / 3600
    lines = [f'<vType id="car" length="{_SPACING_M - 2}" minGap="2" speedDev="0"/>', *routes]
    lines += [
        f'<flow id="{t}.{r}" type="car" route="r{r}" begin="{t}" end="{t + _STEP}" number="{n}"/>'
        for t, r, n in sorted(flows)
    ]
    queued = 3600 * SCALE / np.median(passing, axis=(0, 2)) / (1 - rerun.drop)
    present = _run(cuts, lines, _controls(limits, times, queued), len(days) * block)
    present = present.reshape(len(days), -1)[:, _WARM_UP : _WARM_UP + end - start]
    return SCALE * present.sum(axis=1) / 60 - free


def _cuts(road: SimulatedRoad) -> list[int]:
    """The cells at which stretches begin. Each bottleneck is a stretch of its own."""
    miles = (*road.entries, *road.exits, road.lane_drop_mi, road.merge_mi)
    after = (cell_at(road.lane_drop_mi) + 1, cell_at(road.merge_mi) + 1)
    return sorted({*map(cell_at, miles), *after, CELLS})


def _trips(road: SimulatedRoad, cuts: list[int]) -> Iterator[tuple[int, int, int, float]]:
    """The entry, the first stretch, the one past the last, and the share that goes that way."""
    for entry, mile in enumerate(road.entries):
        staying = 1.0
        for out, leaving in (*sorted(road.exits.items()), (CELLS * CELL_MI, 1)):
            if out > mile:
                yield entry, cuts.index(cell_at(mile)), cuts.index(cell_at(out)), staying * leaving
                staying *= 1 - leaving


def _controls(limits: dict[str, np.ndarray], times: np.ndarray, queued: np.ndarray) -> list[str]:
    """`queued` is each gate's headway once a queue stands behind it."""
    lines = []
    for gate, tau in enumerate(queued - _SPACING_M / _FREE):
        lines.append(f'<type id="e{gate}"><meso jamThreshold="0.5"/></type>')
        lines.append(f'<type id="g{gate}"><meso taujf="{tau:.3f}" jamThreshold="1"/></type>')
    for edge, speeds in limits.items():
        speeds, at = speeds.T.ravel().round(3), times.T.ravel()
        lines.append(f'<variableSpeedSign id="{edge}" lanes="{edge}_0">')
        changes = np.flatnonzero(np.diff(speeds, prepend=0))
        lines += [f'<step time="{at[i]}" speed="{speeds[i]:.3f}"/>' for i in changes]
        lines.append("</variableSpeedSign>")
    return lines


def _run(cuts: list[int], routes: list[str], controls: list[str], seconds: int) -> np.ndarray:
    """The vehicles on the road or waiting to enter it, each minute."""
    nodes = [f'<node id="n{at}" x="{500 * at}" y="0"/>' for at in range(2 * len(cuts) - 1)]
    edges = [
        f'<edge id="{name}{at}" from="n{2 * at + side}" to="n{2 * at + side + 1}" '
        f'type="{name}{at}" length="{metres}"/>'
        for at, (first, last) in enumerate(pairwise(cuts))
        for side, (name, metres) in enumerate(
            (("e", (last - first) * CELL_MI * _MILE_M), ("g", _GATE_M))
        )
    ]
    types = [f'<type id="{n}{at}" speed="{_FREE}"/>' for n in "eg" for at in range(len(cuts) - 1)]
    files = {"nodes": nodes, "edges": edges, "types": types, "routes": routes}
    files["additional"] = controls
    commands = (
        "netconvert -n nodes -e edges -t types -o net --no-internal-links",
        f"sumo -n net -r routes -a additional --mesosim --meso-edgelength 900 --end {seconds} "
        "--summary-output summary --summary-output.period 60 --time-to-teleport -1 "
        "--no-step-log --no-warnings --xml-validation never",
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in files.items():
            Path(folder, name).write_text("\n".join([f"<{name}>", *lines, f"</{name}>"]))
        for command in commands:
            subprocess.run(command.split(), cwd=folder, check=True, stdout=subprocess.DEVNULL)
        counts = re.findall(r'running="(\d+)" waiting="(\d+)"', Path(folder, "summary").read_text())
    return np.array(counts, float).sum(axis=1)
