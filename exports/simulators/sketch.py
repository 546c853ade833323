"""A straight SUMO road with the corridor's links, on which a day runs before there is a model."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from scenarist.analysis.units import KM_PER_MILE, MPH_PER_MPS
from scenarist.exports.simulators.day import ModelDay
from scenarist.exports.simulators.xml_file import child, write_xml

_LENGTH_MI, _SPEED_MPH = 0.5, 65  # where the study does not know them
_SPACING_M = 7.5  # of SUMO's standing cars


def write_sketch(day: ModelDay, folder: Path) -> None:
    """The nodes and edges, for netconvert, and headways for each bottleneck's discharge."""
    nodes, edges, types = Element("nodes"), Element("edges"), Element("additional")
    lengths = np.where(day.length_mi > 0, day.length_mi, _LENGTH_MI) * KM_PER_MILE * 1000
    for at, along in enumerate(np.cumsum([0, *lengths])):
        child(nodes, "node", id=f"n{at}", x=along, y=0)
    speed = (np.fmax.reduce(day.speed_mph, axis=None, initial=0) or _SPEED_MPH) / MPH_PER_MPS
    for at, name in enumerate(day.edges):
        ends = {"from_": f"n{at}", "to": f"n{at + 1}"}
        child(edges, "edge", id=name, **ends, numLanes=day.lanes[at], speed=speed, type=name)
        dry = day.discharge_vph[at] / day.fed.capacity_left
        # At the last link the queue comes from beyond it, and what passed is not its capacity.
        if (dry > 0).any() and at + 1 < len(day.links):
            usual = dry[dry > 0].mean()
            most = np.fmax.reduce(day.volume[at] * 3600 / day.seconds, initial=usual)
            free, jammed = (
                3600 * day.lanes[at] / np.array([most, usual]) - _SPACING_M / speed
            ).clip(min=0.1)
            child(child(types, "type", id=name), "meso", tauff=free, taufj=free, taujf=jammed)
    write_xml(nodes, folder / "sketch.nod.xml")
    write_xml(edges, folder / "sketch.edg.xml")
    write_xml(types, folder / "discharge.add.xml")
