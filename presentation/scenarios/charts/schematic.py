"""A roadway as a strip: its lanes, stations, ramps and bottlenecks, in the order driven."""

import numpy as np

from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.charts import Axis, Band, Chart, Line, Mark, Points
from scenarist.presentation.palette import ACCENT, BAD, FAINT, GOOD, INK
from scenarist.presentation.scenarios.charts.axes import is_to_scale, road_measure
from scenarist.presentation.scenarios.tables import shown_positions

_MOST_LABELS = 8
_UNKNOWN_LANES = 3


def schematic(corridor: Corridor, congestion: Congestion, system: UnitSystem) -> Chart | None:
    """None for one station, or where the stations' positions are not known."""
    places = corridor.places(road_measure(corridor))
    if len(places) < 2 or not is_to_scale(corridor, places):
        return None
    unit, stations = distance_unit(system), corridor.locations.iloc[places]

    def along(positions_mi: object) -> np.ndarray:
        return shown_positions(corridor, np.asarray(positions_mi, float)) * unit.factor

    x = along(stations["position_mi"])
    known = stations["lanes"].notna().any()
    lanes = stations["lanes"].ffill().bfill().fillna(_UNKNOWN_LANES).round().to_numpy(float)
    margin = 0.02 * (x[-1] - x[0])
    ends = np.repeat(np.r_[x[0] - margin, (x[:-1] + x[1:]) / 2, x[-1] + margin], 2)[1:-1]
    width, top = np.repeat(lanes, 2), lanes.max()
    marks: list[Mark] = [Band(ends, top - width, np.full(len(ends), top), "", FAINT, 0.9)]
    for lane in range(1, int(top) if known else 0):
        divider = np.where(width > lane, top - lane, np.nan)
        marks.append(Line(ends, divider, "", "#ffffff", 1, dashed=True, hover=False))
    named = _spaced(x, stations["name"].astype(str).tolist())
    marks.append(Points(x, np.full(len(x), top + 0.4), "Station", INK, 5, "square", labels=named))
    for kind, colour, reach in (("on", GOOD, -1), ("off", ACCENT, 1)) if corridor.ramps else ():
        assert corridor.ramps
        for at in along(corridor.ramps.table.query("kind == @kind")["position_mi"]):
            edge = top - lanes[np.abs(x - at).argmin()]
            marks.append(
                Line([at, at + reach * margin], [edge, -1], f"{kind.title()}-ramp", colour)
            )
    for rank, row in enumerate(congestion.bottlenecks.to_dict("records"), 1):
        head = row["position_mi"]
        queue = along([max(head - row["queue_mi"], stations["position_mi"].iloc[0]), head])
        y = [top - 0.5 - (rank - 1) % 2] * 2
        marks += [
            Line(queue, y, "Bottleneck, and its usual queue", BAD, 4),
            Points(queue[1:], y[1:], "", BAD, 18, labels=[str(rank)], badges=True),
        ]
    note = "Traffic runs from left to right." + " The files give no lanes." * (not known)
    return Chart(
        "The corridor",
        marks,
        Axis(f"Position ({unit.label})", reverse=bool(x[-1] < x[0]), grid=False),
        Axis(limits=(-1.2 if corridor.ramps else -0.3, top + 1.6), hidden=True),
        note,
        height=190,
    )


def _spaced(x: np.ndarray, names: list[str]) -> list[str]:
    """Only those names that have room."""
    room, last, kept = abs(x[-1] - x[0]) / _MOST_LABELS, np.inf, []
    for at, name in zip(x, names, strict=True):
        kept.append(name[:14] if abs(at - last) >= room else "")
        last = at if kept[-1] else last
    return kept
