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


def trips(counts: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """First link, last link and vehicles, for the fewest trips that give these counts.

    Where the count falls, those who joined last leave first, which keeps through traffic whole.
    """
    joined: list[list[int]] = []
    for at, change in enumerate(np.diff(counts, prepend=0, append=0).tolist()):
        if change > 0:
            joined.append([at, change])
        while change < 0:
            leaving = min(-change, joined[-1][1])
            yield joined[-1][0], at - 1, leaving
            change += leaving
            joined[-1][1] -= leaving
            if not joined[-1][1]:
                joined.pop()


def _configuration(day: ModelDay, start: int) -> Element:
    root = Element("configuration")
    files, time = child(root, "input"), child(root, "time")
    child(files, "route-files", value=_DEMAND)
    child(files, "additional-files", value=f"{_INCIDENTS},{_OUTPUT}")
    child(time, "begin", value=start)
    child(time, "end", value=start + day.duration)
    return root


def _demand(day: ModelDay, start: int) -> Element:
    root, edges = Element("routes"), [day.links[at].link for at in day.counted]
    entering = {"departLane": "best", "departSpeed": "max"}
    for slot, begin in enumerate(day.begins + start):
        for first, last, number in trips(day.volume[day.counted, slot].round().astype(int)):
            span = {"begin": begin, "end": begin + day.seconds, "number": number}
            route = {"from_": edges[first], "to": edges[last]}
            child(root, "flow", id=f"{slot}_{first}_{last}", **route, **span, **entering)
    return root


def _closures(day: ModelDay, start: int) -> Element:
    """Lanes close from the kerb. One stays open, as a closed road would leave no route."""
    root, lanes = Element("additional"), {link.link: link.lanes for link in day.links}
    events = day.incidents[(day.incidents["link"] != "") & (day.incidents["lanes_blocked"] > 0)]
    for name, own in events.groupby("link", sort=False):
        # One rerouter for the link, or an incident that ends would reopen another's lanes.
        rerouter = Element("rerouter")
        times = np.unique(own[["begin_s", "end_s"]])
        for begin, end in pairwise(times):
            blocked = own.loc[(own["begin_s"] < end) & (own["end_s"] > begin), "lanes_blocked"]
            closed = min(int(np.ceil(max(blocked, default=0))), (lanes[name] or 2) - 1)
            if closed:
                interval = child(rerouter, "interval", begin=start + begin, end=start + end)
                for lane in range(closed):
                    child(interval, "closingLaneReroute", id=f"{name}_{lane}")
        if len(rerouter):
            child(root, "rerouter", id=f"incidents_{len(root)}", edges=name).extend(rerouter)
    return root


def _edge_output(day: ModelDay, start: int) -> Element:
    root, key = Element("additional"), day.target.key
    child(root, "edgeData", id=key, file=f"{key}.edges.xml", begin=start, period=day.seconds)
    return root


def _loops(day: ModelDay) -> Element:
    root = Element("additional")
    output = {"period": day.seconds, "file": f"{day.target.key}.loops.xml"}
    for link in day.links:
        for lane in (f"{link.link}_{number}" for number in range(link.lanes or 0)):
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
        interval = child(root, "interval", id=day.target.key, begin=begin, end=begin + day.seconds)
        for link, volume, speed in zip(
            day.links, day.volume[:, slot], day.speed_mph[:, slot], strict=True
        ):
            readings = {"entered": volume.round(), "speed": speed / MPH_PER_MPS}
            child(
                interval, "edge", id=link.link, **readings, precipitation_mm_h=day.rain_mm_h[slot]
            )
    return root


def _exit_speed(day: ModelDay, start: int) -> Element:
    """The observed speed on the last link, for queues that come from beyond the model."""
    root = Element("additional")
    for at in np.flatnonzero(~np.isnan(day.speed_mph).any(axis=1))[-1:]:
        calibrator = child(root, "calibrator", id="exit_speed", edge=day.links[at].link, pos=0)
        for begin, speed in zip(day.begins + start, day.speed_mph[at] / MPH_PER_MPS, strict=True):
            child(calibrator, "flow", begin=begin, end=begin + day.seconds, speed=speed)
    return root


def _detectors(day: ModelDay) -> Element:
    """dfrouter adds up a link's lanes, so one detector can carry its whole count."""
    root = Element("detectors")
    for at in day.counted:
        child(
            root, "detectorDefinition", id=f"link_{at + 1}", lane=f"{day.links[at].link}_0", pos=0
        )
    return root


def _flows(day: ModelDay, start: int) -> pd.DataFrame:
    speeds = day.speed_mph[day.counted] * KM_PER_MILE
    return pd.DataFrame(
        {
            "Detector": np.tile([f"link_{at + 1}" for at in day.counted], len(day.begins)),
            "Time": np.repeat((day.begins + start) // 60, len(day.counted)),
            "qPKW": day.volume[day.counted].T.ravel().round().astype(int),
            "qLKW": 0,
            "vPKW": np.nan_to_num(speeds.T.ravel(), nan=-1).round(1),
            "vLKW": 0,
        }
    )
