"""Counted ramps, each placed between two of the corridor's stations."""

import numpy as np
import pandas as pd

from scenarist.analysis.earth import plane
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly.gaps import fill
from scenarist.analysis.scenarios.assembly.geography import locate
from scenarist.analysis.scenarios.assembly.grid import build_grid
from scenarist.analysis.scenarios.corridor import Corridor, RampCounts

_LEAST_KNOWN = 0.5  # of its readings in the period
_BESIDE_MI = 0.5
_COLUMNS = ["location", "name", "kind", "position_mi", "milepost_mi", "after"]


def gather_ramps(
    data: CorridorData, ramps: pd.DataFrame, corridor: Corridor
) -> tuple[RampCounts | None, list[Note]]:
    """`ramps` are rows of the inventory. Those beyond the corridor's ends are no part of it."""
    scope, counting = corridor.scope, corridor.places("volume")
    if ramps.empty or not len(counting):
        return None, []
    stations = corridor.locations.iloc[counting]
    ramps = ramps.assign(position_mi=_positions(ramps, stations))
    unplaced = list(ramps.loc[ramps["position_mi"].isna(), "location"])
    notes = [note("scope.ramps_unplaced", names=unplaced)] if unplaced else []
    length = corridor.locations.loc[corridor.locations["kind"] == "station", "length_mi"].sum()
    ramps = ramps[ramps["position_mi"].between(0, length)]
    ramps = ramps.sort_values(["position_mi", "ramp"], ignore_index=True)
    if ramps.empty:
        return None, notes

    lead = corridor.lead.filled.shape[2]
    grid = build_grid(data, ramps, scope.minutes)
    window = grid.window(corridor.dates, scope.start - lead * scope.minutes, scope.end)
    volume = window.values.get("volume", np.full(window.filled.shape, np.nan))
    known = (~np.isnan(volume[:, :, lead:])).mean(axis=(0, 2)) >= _LEAST_KNOWN
    known &= np.nansum(volume, axis=(0, 2)) > 0
    if not known.all():
        notes.append(note("scope.ramps_silent", names=list(ramps.loc[~known, "location"])))
    if not known.any():
        return None, notes
    ramps, volume = ramps[known].reset_index(drop=True), fill(volume[:, known])
    # At an interchange the mainline is counted after the exit and before the entry.
    nudged = ramps["position_mi"] + np.where(ramps["ramp"] == "on", 1e-6, -1e-6)
    after = np.append(-1, counting)[np.searchsorted(stations["position_mi"], nudged)]
    table = ramps.assign(kind=ramps["ramp"], after=after)[_COLUMNS]
    on = int((table["kind"] == "on").sum())
    notes.append(note("scope.ramps_used", on=on, off=len(table) - on))
    return RampCounts(table, volume[:, :, lead:], volume[:, :, :lead]), notes


def _positions(ramps: pd.DataFrame, stations: pd.DataFrame) -> np.ndarray:
    """NaN where there is no telling, and infinite for one that is off the road."""
    along, posts = stations["position_mi"].to_numpy(), stations["milepost_mi"].to_numpy()
    sign = -1 if posts[-1] < posts[0] else 1
    position = along[0] + sign * (ramps["milepost_mi"].to_numpy() - posts[0])
    line, points = (p[["latitude", "longitude"]].to_numpy(float) for p in (stations, ramps))
    mapped = np.isnan(position) & ~np.isnan(points).any(axis=1)
    if mapped.any() and not np.isnan(line).any():
        line, points = (plane(p[:, 0], p[:, 1], line[:, 0].mean()) for p in (line, points[mapped]))
        where, away = locate(points, line, along, (_BESIDE_MI, _BESIDE_MI))
        position[mapped] = np.where(away <= _BESIDE_MI, where, np.inf)
    return position
