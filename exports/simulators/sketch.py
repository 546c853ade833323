"""A straight SUMO road with the corridor's links, on which a day runs before there is a model."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from scenarist.analysis.units import KM_PER_MILE, MPH_PER_MPS
from scenarist.exports.simulators.day import ModelDay
from scenarist.exports.simulators.xml_file import child, write_xml

# Where the study does not know them.
_LANE_VPH, _FEWEST_LANES, _LENGTH_MI, _SPEED_MPH = 1600, 2, 0.5, 65


def write_sketch(day: ModelDay, folder: Path) -> None:
    """The nodes and edges, for netconvert."""
    nodes, edges = Element("nodes"), Element("edges")
    lengths = np.where(day.length_mi > 0, day.length_mi, _LENGTH_MI) * KM_PER_MILE * 1000
    for at, along in enumerate(np.cumsum([0, *lengths])):
        child(nodes, "node", id=f"n{at}", x=along, y=0)
    speed = np.fmax.reduce(day.speed_mph, axis=None, initial=0) or _SPEED_MPH
    for at, link in enumerate(day.links):
        peak = np.fmax.reduce(day.volume[at], initial=0) * 3600 / day.seconds
        lanes = link.lanes or max(_FEWEST_LANES, int(np.ceil(peak / _LANE_VPH)))
        ends = {"from_": f"n{at}", "to": f"n{at + 1}"}
        child(edges, "edge", id=link.link, **ends, numLanes=lanes, speed=speed / MPH_PER_MPS)
    write_xml(nodes, folder / "sketch.nod.xml")
    write_xml(edges, folder / "sketch.edg.xml")
