"""What SUMO wrote of a run of one of our own models."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from scenarist.analysis.scenarios.modelling.model import DayModel, LinkTraffic
from scenarist.analysis.units import MPH_PER_MPS
from scenarist.exports.simulators.model import approach

_SLOWEST_MPH = 0.5


def read_traffic(model: DayModel, links: Sequence[str], folder: Path) -> LinkTraffic:
    """Raises OSError, SyntaxError, LookupError or ValueError if the run was cut short."""
    written = ElementTree.parse(folder / f"{model.key}.edges.xml").getroot()
    intervals = [{edge.get("id"): edge for edge in written[at]} for at in range(len(model.starts))]

    def read(names: Sequence[str], value: str) -> np.ndarray:
        return np.array(
            [[each[name].get(value, "nan") for each in intervals] for name in names], float
        )

    # An empty link has no speed of its own.
    speed = read(links, "speed") * MPH_PER_MPS
    speed = np.where(np.isnan(speed), model.road.free_mph[:, None], speed).clip(min=_SLOWEST_MPH)
    entries = [approach(junction) for junction in range(len(model.junctions))]
    held = np.nansum(read(entries, "timeLoss"), axis=0) / (model.minutes * 60)
    steps = ElementTree.parse(folder / "summary.log").getroot()
    backlog = np.array([step.attrib["waiting"] for step in steps], float)
    backlog = backlog[: model.joining.shape[1] * model.minutes].reshape(-1, model.minutes)
    totals = ElementTree.parse(folder / f"{model.key}.statistics.xml").findall("vehicles")[0].attrib
    return LinkTraffic(
        read(links, "entered") * 60 / model.minutes,
        read(links, "left") * 60 / model.minutes,
        speed,
        held + backlog[model.warm_up :].mean(axis=1),
        float(totals["inserted"]) + float(totals["waiting"]),
        float(totals["waiting"]),
    )
