"""The readings of the days used: bad locations set aside, gaps filled, travel times derived."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.scenarios.assembly.dropouts import partly_counted
from scenarist.analysis.scenarios.assembly.gaps import fill, find_gaps, missing_shares, unreliable
from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, known_mean
from scenarist.analysis.scenarios.assembly.positions import hand_over
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES, MEASURES, Measurements, Scope
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.scope_settings import ScopeSettings

# The share of a day's readings that may be estimates. Probe feeds skip quiet intervals.
MOST_FILLED = {"station": 0.3, "segment": 0.5}
_COLUMNS = ["location", "name", "kind", "position_mi", "milepost_mi", "length_mi", "lanes"]


@dataclass(frozen=True)
class UsableTraffic:
    locations: pd.DataFrame
    readings: Measurements
    lead: Measurements
    unused: dict[str, float]
    truck_pct: np.ndarray | None
    dropout_days: int


def gather_traffic(
    grid: ReadingGrid,
    places: pd.DataFrame,
    scope: Scope,
    exclusions: Exclusions,
    asked: ScopeSettings,
    sound: np.ndarray,
) -> UsableTraffic:
    """`places` are the grid's locations, of which those not `sound` are set aside.

    Days with too little data join the exclusions.
    """
    gaps = find_gaps(period := grid.window(exclusions.used_dates, scope.start, scope.end))
    kinds, most_pct = places["kind"].to_numpy(), asked.max_filled_pct
    dropouts = partly_counted(period) & (not asked.keep_discordant)
    if dropouts.any():
        gaps.unobserved[:, gaps.owned["volume"]] |= dropouts[:, None]
    limits = {k: most if most_pct is None else most_pct / 100 for k, most in MOST_FILLED.items()}
    kept, shares = np.ones(len(places), bool), np.ones(len(places))
    for kind in pd.unique(kinds):
        own = gaps.unobserved[:, kinds == kind]
        kept[kinds == kind] = ~unreliable(own, limits[kind])
        shares[kinds == kind] = missing_shares(own)
    sound = sound | ~(kept & sound).any()
    kept &= sound
    candidates = exclusions.used
    for kind in pd.unique(kinds):
        missing = np.zeros(len(candidates))
        missing[candidates] = gaps.unobserved[:, kept & (kinds == kind)].mean(axis=(1, 2))
        source = "detector" if kind == "station" else "probe"
        exclusions.leave_out(missing == 1, note("exclusions.no_readings", source=source))
        reasons = [note("exclusions.gaps", source=source, share=share) for share in missing]
        exclusions.leave_out(missing > limits[kind], reasons)
    exclusions.require_days()

    lead = min(-(-LEAD_MINUTES // scope.minutes), grid.slots)
    window = grid.window(exclusions.used_dates, scope.start - lead * scope.minutes, scope.end)
    values: dict[str, np.ndarray] = {
        measure: np.full(window.filled.shape, np.nan) for measure in MEASURES
    }
    filled = window.filled
    if dropouts.any():
        days, times = np.nonzero(dropouts[exclusions.used[candidates]])
        window.values["volume"][days, :, lead + times] = np.nan
    for measure, owned in gaps.owned.items():
        observed = window.values[measure]
        owners = owned & kept & ~np.isnan(observed[:, :, lead:]).all(axis=(0, 2))
        if owners.any():
            missing = np.isnan(observed[:, owners])
            # Before the period, an interval of which nothing is known stays unknown.
            blank = missing.all(axis=1, keepdims=True) & (np.arange(missing.shape[2]) < lead)
            values[measure][:, owners] = np.where(blank, np.nan, fill(observed[:, owners]))
            filled[:, owners] |= missing & ~blank
    filled[:, :, lead:] = gaps.unobserved[exclusions.used[candidates]]
    kept &= ~np.logical_and.reduce([np.isnan(array[0, :, lead]) for array in values.values()])
    lengths = _add_travel_times(values, places, kept, window, lead)

    def readings(part: slice) -> Measurements:
        arrays = {**values, "filled": filled}
        return Measurements(
            **{n: np.ascontiguousarray(a[:, kept, part]) for n, a in arrays.items()}
        )

    unused = dict(zip(places.loc[~kept & sound, "location"], shares[~kept & sound], strict=True))
    locations = places.assign(length_mi=lengths).loc[kept, [*_COLUMNS, "latitude", "longitude"]]
    shared = locations["name"].duplicated(keep=False)
    locations.loc[shared, "name"] += " (" + locations.loc[shared, "location"] + ")"
    during, before = readings(slice(lead, None)), readings(slice(lead))
    trucks = None if window.truck_pct is None else window.truck_pct[:, kept, lead:]
    return UsableTraffic(
        locations.reset_index(drop=True),
        during,
        before,
        unused,
        trucks,
        int(dropouts.any(axis=1).sum()),
    )


def _add_travel_times(
    values: dict[str, np.ndarray],
    places: pd.DataFrame,
    kept: np.ndarray,
    window: ReadingGrid,
    lead: int,
) -> np.ndarray:
    """Make travel times span the whole corridor, in place. Returns the locations' lengths."""
    lengths, positions = places["length_mi"].to_numpy().copy(), places["position_mi"].to_numpy()
    stations = (places["kind"] == "station").to_numpy()
    segments, timed = ~stations, ~np.isnan(values["speed"][0, :, lead])
    if stations.any():
        heirs = timed if timed.any() else kept & stations
        taken = hand_over(positions[stations], lengths[stations], heirs[stations])
        lengths[stations] = 0
        lengths[heirs] = taken
    if not segments.any():
        values["travel_time"] = 60 * lengths[:, None] / values["speed"]
        return lengths
    heirs, sizes = kept & segments, lengths.copy()
    if not timed.any():
        values["speed"] = 60 * lengths[:, None] / values["travel_time"]
    if np.isnan(sizes[segments]).any():
        # Without lengths, a segment's usual travel time is the measure of its size.
        sizes = np.nan_to_num(known_mean(window.values["travel_time"], (0, 2)))
        positions = np.arange(len(places), dtype=float)
    growth = hand_over(positions[segments], sizes[segments], heirs[segments]) / sizes[heirs]
    values["travel_time"][:, heirs] *= growth[:, None]
    lengths[heirs] *= growth
    return lengths
