"""A day's model as plain files for SUMO's mesoscopic simulation.

SUMO has no capacity that changes with time, so each bottleneck and event is a gate: an edge so
short that it holds one vehicle, whose speed limit thereby sets the headway. No limit changes on
any link where speeds or counts are judged.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from scenarist.analysis.earth import METRES_PER_MILE
from scenarist.analysis.scenarios.modelling.model import DayModel
from scenarist.analysis.scenarios.modelling.trips import trip_table
from scenarist.analysis.times import DAY
from scenarist.analysis.units import MPH_PER_MPS
from scenarist.exports.simulators.xml_file import child, write_xml

NETWORK_CONFIGURATION, NETWORK, CONFIGURATION = "road.netccfg", "road.net.xml", "day.sumocfg"
_SPACING_M = 7.5  # of SUMO's standing cars
_GATE_M, _GATE_MPS = 1, 100
_RAMP_M, _RAMP_MPS, _RAMP_LANES = 300, 25, 3
_WAVE_MPH = 20  # how fast a change of flow runs back through a queue
_SHORTEST_S = 0.001


def approach(junction: int) -> str:
    return f"entry.{junction}"


def write_network(model: DayModel, links: Sequence[str], folder: Path) -> None:
    """For netconvert. Lengths are stated, so the drawing does not affect them."""
    road, nodes, edges = model.road, Element("nodes"), Element("edges")
    types, metres = Element("types"), model.road.length_mi * METRES_PER_MILE

    def edge(
        name: str, ends: tuple[str, str], length: float, lanes: float, speed: float
    ) -> Element:
        size = {"length": float(length), "numLanes": int(lanes), "speed": float(speed)}
        child(edges, "edge", id=name, from_=ends[0], to=ends[1], type=name, **size)
        return child(types, "type", id=name)

    def node(name: str, x: float, y: float = 0) -> str:
        child(nodes, "node", id=name, x=float(x), y=y)
        return name

    def gate(name: str, ends: tuple[str, str], lanes: float) -> None:
        # With a limit for their class, cars keep to the gate's whatever their speed factor.
        kind = edge(name, ends, _GATE_M, lanes, _GATE_MPS)
        child(kind, "restriction", vClass="passenger", speed=_GATE_MPS)

    x, here = 0.0, node("start", 0)
    junctions = {int(link): junction for junction, link in enumerate(model.junctions)}
    for link, name in enumerate(links):
        if (junction := junctions.get(link)) is not None:
            lanes, side = (_RAMP_LANES, -60) if link else (road.lanes[0] + 2, 0)
            source, merge = node(f"from.{junction}", x - _RAMP_M, side), here
            if np.isfinite(model.meter_vph[junction]):
                merge = node(f"meter.{junction}", x - 30, side / 10)
                gate(f"meter.{junction}", (merge, here), 1)
            edge(approach(junction), (source, merge), _RAMP_M, lanes, _RAMP_MPS)
            if link:
                ends = here, node(f"to.{junction}", x + _RAMP_M, side)
                edge(f"exit.{junction}", ends, _RAMP_M, _RAMP_LANES, _RAMP_MPS)
        x += metres[link]
        ends = here, (here := node(f"end.{link}", x))
        edge(name, ends, metres[link], road.lanes[link], road.free_mph[link] / MPH_PER_MPS)
        if link in model.gates:
            x += 30
            ends = here, (here := node(f"past.{link}", x))
            gate(f"gate.{link}", ends, road.lanes[link])
    edge("exit.end", (here, node("end", x + _RAMP_M)), _RAMP_M, road.lanes[-1] + 2, _RAMP_MPS)
    for name, root in (("nod", nodes), ("edg", edges), ("typ", types)):
        write_xml(root, folder / f"road.{name}.xml")
    options = {
        "node-files": "road.nod.xml",
        "edge-files": "road.edg.xml",
        "type-files": "road.typ.xml",
        "output-file": NETWORK,
        "no-internal-links": "true",
        "no-turnarounds": "true",
        "xml-validation": "never",
    }
    _write_options(options, folder / NETWORK_CONFIGURATION)


def write_day(model: DayModel, links: Sequence[str], seed: int, folder: Path) -> None:
    seconds = model.minutes * 60
    first = (model.start - model.warm_up * model.minutes) % DAY * 60
    times = first + seconds * np.arange(model.joining.shape[1] + 1)
    write_xml(_demand(model, links, times), folder / "demand.rou.xml")
    write_xml(_link_types(model, links), folder / "links.add.xml")
    write_xml(_capacities(model, times), folder / "capacity.add.xml")
    output = Element("additional")
    span = {"begin": times[model.warm_up], "period": seconds}
    child(output, "edgeData", id=model.key, file=f"{model.key}.edges.xml", **span)
    write_xml(output, folder / "output.add.xml")
    options = {
        "net-file": NETWORK,
        "route-files": "demand.rou.xml",
        "additional-files": "links.add.xml,capacity.add.xml,output.add.xml",
        "statistic-output": f"{model.key}.statistics.xml",
        "summary-output": "summary.log",
        "summary-output.period": 60,
        "begin": first,
        "step-length": 3,
        "end": times[-1],
        "seed": seed,
        "random-depart-offset": 30,
        "mesosim": "true",
        "meso-multi-queue": "false",
        "meso-edgelength": 1_000_000,  # a link is one queue, as its station sees it
        "time-to-teleport": -1,
        "xml-validation": "never",
        "no-step-log": "true",
    }
    _write_options(options, folder / CONFIGURATION)


def _write_options(options: Mapping[str, object], path: Path) -> None:
    root = Element("configuration")
    for name, value in options.items():
        child(root, name, value=value)
    write_xml(root, path)


def _demand(model: DayModel, links: Sequence[str], times: np.ndarray) -> Element:
    root, (trips, pace) = Element("routes"), trip_table(model)
    paces = (pace * 1000 / 4).round().astype(int) * 4
    for each in np.unique(paces[trips > 0]):
        child(root, "vType", id=f"pace.{each}", speedFactor=each / 1000, speedDev=0)
    bounds = [*model.junctions, len(links)]
    for entry, exit_ in np.argwhere(trips.any(axis=2)):
        edges = [approach(entry), *[f"meter.{entry}"] * bool(np.isfinite(model.meter_vph[entry]))]
        for link in range(bounds[entry], bounds[exit_ + 1]):
            edges += [links[link], *[f"gate.{link}"] * (link in model.gates)]
        edges.append("exit.end" if exit_ + 1 == len(trips) else f"exit.{exit_ + 1}")
        child(root, "route", id=f"{entry}_{exit_}", edges=" ".join(edges))
    flows = []
    for entry, exit_, slot in np.argwhere(trips):
        # Staggered, or the first vehicles of all the small flows would set out together.
        number = trips[entry, exit_, slot]
        offset = (0.618 * (entry + 7 * exit_)) % 1 * model.minutes * 60 / number
        flows.append((round(times[slot] + offset, 1), entry, exit_, slot, number))
    for begin, entry, exit_, slot, number in sorted(flows):
        route, kind = f"{entry}_{exit_}", f"pace.{paces[entry, exit_, slot]}"
        span = {"begin": begin, "end": begin + model.minutes * 60, "number": number}
        child(root, "flow", id=f"{route}_{slot}", route=route, type=kind, **span)
    return root


def _link_types(model: DayModel, links: Sequence[str]) -> Element:
    """Headways that give each link its capacity, and a queue on it its density.

    A link takes vehicles freely up to its jam threshold. Past that, the headway of the link
    before it rises in a straight line, to `taujj` for each place on it when it is full.
    """
    road, root = model.road, Element("additional")
    jam = road.lanes * METRES_PER_MILE / _SPACING_M
    least = 1.05 * road.capacity_vph / road.free_mph / (model.pace * model.weather_speed).min()
    queue = np.maximum(road.queue_vpm * model.density, 1.1 * least)
    slack = (1 - road.queue_vph / road.capacity_vph).clip(min=0.05)
    threshold = np.maximum(queue - road.queue_vph * slack / _WAVE_MPH, least).clip(max=0.8 * jam)

    def meso(name: str, share: float, *taus: float) -> None:
        values = np.maximum([0, *taus, 0, 0, 0][:4], _SHORTEST_S)
        named = dict(zip(("tauff", "taujf", "taufj", "taujj"), values, strict=True))
        child(child(root, "type", id=name), "meso", **named, jamThreshold=share)

    def headways(link: int, lanes: float, onto: int) -> tuple[float, float, float]:
        shortest, usual = 3600 / road.capacity_vph[link], 3600 / road.queue_vph[link]
        # Those who leave between the two are not held up, so those who go on wait longer.
        wait = usual * slack[link] * max(1, road.queue_vph[link] / road.queue_vph[onto])
        rise = wait * (jam - threshold)[onto] / max((queue - threshold)[onto], 1)
        passing = _SPACING_M * MPH_PER_MPS / road.free_mph[link]
        full = lanes * (shortest + rise) / (jam * road.length_mi)[onto]
        return lanes * shortest - passing, lanes * (2 * usual + wait) - passing, full

    for link, name in enumerate(links):
        taus = headways(link, road.lanes[link], min(link + 1, len(links) - 1))
        meso(name, threshold[link] / jam[link], *taus)
        if link in model.gates:
            meso(f"gate.{link}", 1.0, 0, *taus[1:])
    # A ramp has the right of way into a queue. The mainline's entry has not.
    meso(approach(0), 0.5, *headways(0, road.lanes[0] + 2, 0))
    for junction in range(1, len(model.junctions)):
        meso(approach(junction), 1.0)
        meso(f"exit.{junction}", 1.0)
        if np.isfinite(model.meter_vph[junction]):
            meso(f"meter.{junction}", 1.0)
    meso("exit.end", 1.0)
    return root


def _capacities(model: DayModel, times: np.ndarray) -> Element:
    root = Element("additional")
    gates = [
        (f"gate.{link}", int(model.road.lanes[link]), rates)
        for link, rates in zip(model.gates, model.warmed(model.gate_vph), strict=True)
    ]
    meters = enumerate(model.meter_vph)
    gates += [(f"meter.{at}", 1, [rate]) for at, rate in meters if np.isfinite(rate)]
    for name, lanes, rates in gates:
        named = " ".join(f"{name}_{lane}" for lane in range(lanes))
        sign = child(root, "variableSpeedSign", id=name, lanes=named)
        for time, rate in zip(times, rates, strict=False):
            child(sign, "step", time=time, speed=_GATE_M * rate / 3600)
    return root
