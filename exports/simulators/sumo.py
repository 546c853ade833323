"""SUMO's inputs. Its clock is seconds after midnight, and speeds are metres a second."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from scenarist.analysis.units import KM_PER_MILE, MPH_PER_MPS
from scenarist.exports.simulators.day import ModelDay
from scenarist.exports.simulators.xml_file import child, write_xml

_DEMAND, _INCIDENTS, _OUTPUT = "demand.rou.xml", "incidents.add.xml", "output.add.xml"
_HEADWAY_S = 1.3  # at capacity: the 1 s of tau, and the time that a car takes to pass


def write_sumo(day: ModelDay, start: int, folder: Path) -> None:
    """`start` is the second at which the warm-up begins."""
    folder.mkdir()
    roots = {
        "day.sumocfg": _configuration(day, start),
        _DEMAND: _demand(day, start),
        _INCIDENTS: _closures(day, start),
        _OUTPUT: _edge_output(day, start),
        "counts.xml": _counts(day, start),
        "loops.add.xml": _loops(day),
        "exit_speed.add.xml": _exit_speed(day, start),
        "dfrouter_detectors.xml": _detectors(day),
    }
    for name, root in roots.items():
        if len(root) or name in (_DEMAND, _INCIDENTS):
            write_xml(root, folder / name)
    if len(day.counted):
        flows = _flows(day, start)
        flows.to_csv(folder / "dfrouter_flows.csv", sep=";", index=False, lineterminator="\n")


def trips(counts: np.ndarray, joining: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """First link, last link and vehicles, for trips that give these counts.

    At least `joining` come on before each link. Those who joined last leave first, which keeps
    through traffic whole.
    """
    joined: list[list[int]] = []
    changes = np.diff(counts, prepend=0, append=0)
    coming = np.maximum(np.append(np.minimum(joining, counts), 0), changes)
    for at, (come, going) in enumerate(
        zip(coming.tolist(), (coming - changes).tolist(), strict=True)
    ):
        while going:
            leaving = min(going, joined[-1][1])
            yield joined[-1][0], at - 1, leaving
            going -= leaving
            joined[-1][1] -= leaving
            if not joined[-1][1]:
                joined.pop()
        if come:
            joined.append([at, come])


def _configuration(day: ModelDay, start: int) -> Element:
    root = Element("configuration")
    files, output, time = child(root, "input"), child(root, "output"), child(root, "time")
    child(files, "route-files", value=_DEMAND)
    child(files, "additional-files", value=f"{_INCIDENTS},discharge.add.xml,{_OUTPUT}")
    child(output, "statistic-output", value=f"{day.key}.statistics.xml")
    child(time, "begin", value=start)
    child(time, "end", value=start + day.duration)
    return root


def _demand(day: ModelDay, start: int) -> Element:
    root, flows, edges = Element("routes"), [], np.array(day.edges, object)[day.counted]
    demand, joining = (each[day.counted].round().astype(int) for each in (day.demand, day.joining))
    # An entry with no classes counted takes the corridor's mean.
    shares = pd.DataFrame(day.truck_pct[day.counted] / 100)
    shares, owed = shares.fillna(shares.mean()).fillna(0).to_numpy(), 0.0
    kinds: dict[str, Element] = {}
    for slot, begin in enumerate(day.begins + start):
        speed, capacity = round(day.fed.speed_left[slot], 2), round(day.fed.capacity_left[slot], 2)
        for first, last, number in trips(demand[:, slot], joining[:, slot]):
            trucks, owed = divmod(number * shares[first, slot] + owed, 1)
            for vehicle, some in (("passenger", number - int(trucks)), ("truck", int(trucks))):
                if some:
                    kind = f"{vehicle}_{speed:.2f}_{capacity:.2f}"
                    if kind not in kinds:
                        habits = {"speedFactor": speed, "tau": 1 + _HEADWAY_S * (1 / capacity - 1)}
                        kinds[kind] = child(root, "vType", id=kind, vClass=vehicle, **habits)
                    name = f"{slot}_{first}_{last}" + "_truck" * (vehicle == "truck")
                    span = {"begin": begin, "end": begin + day.seconds, "number": some}
                    flows.append(
                        {"id": name, "type": kind, "from_": edges[first], "to": edges[last], **span}
                    )
    for flow in flows:
        child(root, "flow", **flow, departLane="best", departSpeed="max")
    return root


def _closures(day: ModelDay, start: int) -> Element:
    """Lanes close from the kerb."""
    root = Element("additional")
    edges = dict(zip((link.link for link in day.links), day.edges, strict=True))
    for link, own in day.incidents[day.incidents["lanes_closed"] > 0].groupby("link", sort=False):
        # One rerouter for the link, or an incident that ends would reopen another's lanes.
        rerouter, name = Element("rerouter"), edges[link]
        for begin, end in pairwise(np.unique(own[["begin_s", "end_s"]])):
            blocked = own.loc[(own["begin_s"] < end) & (own["end_s"] > begin), "lanes_closed"]
            if len(blocked):
                interval = child(rerouter, "interval", begin=start + begin, end=start + end)
                for lane in range(blocked.max()):
                    child(interval, "closingLaneReroute", id=f"{name}_{lane}")
        if len(rerouter):
            child(root, "rerouter", id=f"incidents_{len(root)}", edges=name).extend(rerouter)
    return root


def _edge_output(day: ModelDay, start: int) -> Element:
    root, key = Element("additional"), day.key
    child(root, "edgeData", id=key, file=f"{key}.edges.xml", begin=start, period=day.seconds)
    return root


def _loops(day: ModelDay) -> Element:
    root = Element("additional")
    output = {"period": day.seconds, "file": f"{day.key}.loops.xml"}
    for link, name in zip(day.links, day.edges, strict=True):
        for lane in (f"{name}_{number}" for number in range(link.lanes or 0)):
            # Near the link's end, which every vehicle on it passes.
            child(
                root,
                "inductionLoop",
                id=f"e1_{lane}",
                lane=lane,
                pos=-20,
                friendlyPos="true",
                **output,
            )
    return root


def _counts(day: ModelDay, start: int) -> Element:
    root = Element("data")
    for slot, begin in enumerate(day.begins + start):
        interval = child(root, "interval", id=day.key, begin=begin, end=begin + day.seconds)
        for at, name in enumerate(day.edges):
            readings = {
                "entered": day.volume[at, slot].round(),
                "demand": day.demand[at, slot].round(),
                "speed": day.speed_mph[at, slot] / MPH_PER_MPS,
                "precipitation_mm_h": day.rain_mm_h[slot],
            }
            child(interval, "edge", id=name, **readings)
    return root


def _exit_speed(day: ModelDay, start: int) -> Element:
    """The observed speed on the last link, for queues that come from beyond the model."""
    root = Element("additional")
    for at in np.flatnonzero(~np.isnan(day.speed_mph).any(axis=1))[-1:]:
        calibrator = child(root, "calibrator", id="exit_speed", edge=day.edges[at], pos=0)
        for begin, speed in zip(day.begins + start, day.speed_mph[at] / MPH_PER_MPS, strict=True):
            child(calibrator, "flow", begin=begin, end=begin + day.seconds, speed=speed)
    return root


def _detectors(day: ModelDay) -> Element:
    """dfrouter adds up a link's lanes, so one detector can carry its whole count."""
    root = Element("detectors")
    for at in day.counted:
        child(root, "detectorDefinition", id=f"link_{at + 1}", lane=f"{day.edges[at]}_0", pos=0)
    return root


def _flows(day: ModelDay, start: int) -> pd.DataFrame:
    speeds = np.nan_to_num(day.speed_mph[day.counted].T.ravel() * KM_PER_MILE, nan=-1).round(1)
    demand = day.demand[day.counted].T.ravel().round().astype(int)
    trucks = (
        (demand * np.nan_to_num(day.truck_pct[day.counted].T.ravel()) / 100).round().astype(int)
    )
    return pd.DataFrame(
        {
            "Detector": np.tile([f"link_{at + 1}" for at in day.counted], len(day.begins)),
            "Time": np.repeat((day.begins + start) // 60, len(day.counted)),
            "qPKW": demand - trucks,
            "qLKW": trucks,
            "vPKW": speeds,
            "vLKW": np.where(trucks, speeds, 0),
        }
    )
