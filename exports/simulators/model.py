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
_LENGTHS_M = {"passenger": 5.0, "truck": 16.5}
_GATE_M, _GATE_MPS = 1, 100
# The lane after a gate. A car that had to wait in the gate itself would take some of its capacity.
_THROAT_M = 12 * _SPACING_M
_RAMP_M, _RAMP_MPS, _RAMP_LANES = 300, 25, 3
# SUMO keeps headways in whole milliseconds, and `taujj` is a few of them. It multiplies each by the
# driver's own, so they are written a hundred times too long.
_DRIVER_TAU = 0.01
_THRESHOLD = 0.3  # of the density at capacity
_TAUS, _SHORTEST_S = ("tauff", "taujf", "taufj", "taujj"), 0.001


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
        # With a limit for their class, vehicles keep to the gate's whatever their speed factor.
        kind = edge(name, ends, _GATE_M, lanes, _GATE_MPS)
        for vehicle in _LENGTHS_M:
            child(kind, "restriction", vClass=vehicle, speed=_GATE_MPS)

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
            x += 30
            ends = here, (here := node(f"merged.{link}", x))
            edge(f"throat.{link}", ends, _THROAT_M / road.lanes[link], road.lanes[link], _GATE_MPS)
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
        "random-depart-offset": 15,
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
        mix = child(root, "vTypeDistribution", id=f"pace.{each}")
        habits = {"speedFactor": each / 1000, "speedDev": 0, "tau": _DRIVER_TAU}
        for vehicle, share in (("passenger", 1 - model.trucks), ("truck", model.trucks)):
            body = {"vClass": vehicle, "length": _LENGTHS_M[vehicle]}
            if share:
                child(mix, "vType", id=f"{vehicle}.{each}", probability=share, **body, **habits)
    bounds = [*model.junctions, len(links)]
    for entry, exit_ in np.argwhere(trips.any(axis=2)):
        edges = [approach(entry), *[f"meter.{entry}"] * bool(np.isfinite(model.meter_vph[entry]))]
        for link in range(bounds[entry], bounds[exit_ + 1]):
            edges += [links[link], *[f"gate.{link}", f"throat.{link}"] * (link in model.gates)]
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

    A link takes a vehicle every `tauff` at most. While it and the link before are both past their
    jam thresholds, the headway into it also rises in a straight line with the vehicles on it. The
    thresholds are so low that this holds in all but light traffic.
    """
    road, root = model.road, Element("additional")
    jam = road.lanes * METRES_PER_MILE / _SPACING_M
    spacing = _SPACING_M + model.trucks * (_LENGTHS_M["truck"] - _LENGTHS_M["passenger"])
    critical = road.capacity_vph / road.free_mph
    threshold, shortest = _THRESHOLD * critical, 3600 / road.capacity_vph
    # The line runs through the usual queue, as steeply as its wave has it. It leaves the link its
    # capacity or, in the lightest queues, room for the day's flow. No headway can be under zero.
    usual, floor = (3600 / road.queue_vph).clip(min=1.05 * shortest), shortest / 4
    arriving, leaving = model.mainline_shares()
    peak = np.maximum(model.peak_vph, np.append(0, model.peak_vph[:-1]) / arriving)
    busiest = (1.05 * np.maximum(peak, 3600 / usual)).clip(road.capacity_vph / 2, road.capacity_vph)
    busiest = np.where(np.isfinite(model.jammed_vph), busiest, road.capacity_vph)
    flowing = busiest / road.free_mph / min(np.median(model.pace), 1)
    least = threshold + (flowing - threshold) * (usual - floor) / (3600 / busiest - floor)
    queue = (road.queue_vpm * model.density[model.sections]).clip(least, 0.9 * jam)
    gentlest = (usual - shortest) / (queue - critical).clip(min=1)
    longest = (3600 / model.jammed_vph).clip(usual, 3 * usual)
    slope = np.maximum(usual * longest * road.wave_mph / 3600, gentlest)
    slope = np.minimum(slope, (usual - floor) / (queue - threshold))

    def meso(name: str, share: float = 1, **taus: float) -> None:
        named = {tau: max(taus.get(tau, 0) / _DRIVER_TAU, _SHORTEST_S) for tau in _TAUS}
        child(child(root, "type", id=name), "meso", **named, jamThreshold=share)

    def headways(lanes: float, mps: float, onto: int) -> dict[str, float]:
        """Of an edge that leads to a link. SUMO adds to each the time that it takes to pass."""
        passing = spacing / mps
        first = (usual - slope * (queue - threshold))[onto] / arriving[onto]
        # Those who leave between the two are not held up, so those who go on wait longer.
        rise = (slope * (jam - threshold) / arriving / (1 - leaving))[onto]
        light = lanes * first - passing
        full = (light + lanes * rise) / (jam * road.length_mi)[onto]
        # Long, so that an edge which has run empty soon counts as jammed again.
        return {"taufj": 1.5 * lanes * (usual / arriving)[onto], "taujf": light, "taujj": full}

    for link, name in enumerate(links):
        lanes, mps = road.lanes[link], road.free_mph[link] / MPH_PER_MPS
        gated, last = link in model.gates, link + 1 == len(links)
        taus = {} if gated else headways(lanes, mps, link + 1)
        tauff = lanes * shortest[link] - spacing / mps
        meso(name, threshold[link] / jam[link], tauff=tauff, **taus)
        if gated:
            meso(f"gate.{link}")
            meso(f"throat.{link}", 0, **({} if last else headways(lanes, _GATE_MPS, link + 1)))
    # A ramp has the right of way into a queue. The mainline's entry has not.
    meso(approach(0), 0, **headways(road.lanes[0] + 2, _RAMP_MPS, 0))
    for junction in range(1, len(model.junctions)):
        meso(approach(junction))
        meso(f"exit.{junction}")
        if np.isfinite(model.meter_vph[junction]):
            meso(f"meter.{junction}")
    meso("exit.end")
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
