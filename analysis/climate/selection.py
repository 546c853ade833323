"""Which parameters and stations go into the zones, and the long-term means that stand for gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from scenarist.analysis.climate import coverage
from scenarist.analysis.climate.neighbours import REACH_MILES, from_neighbours, steadied
from scenarist.analysis.climate.parameters import VITAL, Parameter, parameter_named
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.settings import ClimateScope
from scenarist.analysis.notes import Note, caution, note

THIN = 0.5  # of the values that the fullest parameter has
VITAL_KEEPS = 0.5  # of the stations, with estimates, for a sparse vital parameter to be used


@dataclass(frozen=True)
class StationSelection:
    """Each table has a row per station and a column per parameter."""

    asked: bool  # the analyst chose the parameters
    chosen: list[int]
    placed: np.ndarray
    usable: np.ndarray
    varies: np.ndarray  # by parameter
    missing: np.ndarray  # the share of the years that counts against a station
    means: pd.DataFrame
    borrowed: pd.DataFrame  # the means that come from neighbours
    # By position, the steadied means of those chosen that are too seldom measured to take by year.
    thin: dict[int, pd.Series] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()


def select(
    records: Records, cube: np.ndarray, annual: bool, scope: ClimateScope
) -> StationSelection:
    """`cube` is by station, parameter and year."""
    missing = np.isnan(cube).mean(axis=2)
    varies = np.fmax.reduce(cube, axis=(0, 2)) > np.fmin.reduce(cube, axis=(0, 2))
    named = {name: parameter_named(name, records.parameters) for name in scope.parameters}
    asked = [at for at, parameter in enumerate(records.parameters) if parameter in named.values()]
    usable, chosen = _well_covered(missing, varies, annual, records.parameters, asked, scope)
    on_file = records.values.groupby("station").mean()
    in_years = pd.DataFrame(
        coverage.mean_of_known(cube, 2), records.stations.index, on_file.columns
    )
    means, placed = in_years.fillna(on_file), np.asarray(usable[:, chosen].all(axis=1))
    found = StationSelection(
        bool(asked), chosen, placed, usable, varies, missing, means, means.isna() & False
    )
    if scope.estimate:
        found = _with_estimates(found, records, on_file, annual, scope)
    gone = [name for name, parameter in named.items() if not parameter]
    unknown = (caution("climate.no_parameter", name=name, keys=list(means)) for name in gone)
    return replace(found, notes=(*unknown, *found.notes))


def _well_covered(
    missing: np.ndarray,
    varies: np.ndarray,
    annual: bool,
    parameters: Sequence[Parameter],
    asked: list[int],
    scope: ClimateScope,
) -> tuple[np.ndarray, list[int]]:
    """Which stations are usable for each parameter, and the parameters to use."""
    vital = np.array([parameter.key in VITAL for parameter in parameters])

    def attempt(usable: np.ndarray) -> tuple[np.ndarray, list[int]]:
        return usable, asked or coverage.affordable(usable & varies, vital)

    if not annual:
        return attempt(missing < 1)
    strict = attempt(missing <= (scope.fill_pct or 0) / 100)
    kept = strict[0][:, strict[1]].all(axis=1).sum() / (missing < 1).any(axis=1).sum()
    if scope.fill_pct is None and (scope.estimate or kept < coverage.FILL_BELOW):
        return attempt(missing <= coverage.FILL_SHARE)
    return strict


def _with_estimates(
    found: StationSelection,
    records: Records,
    on_file: pd.DataFrame,
    annual: bool,
    scope: ClimateScope,
) -> StationSelection:
    """Brings back the vital parameters and the stations that gaps would have cost."""
    means, chosen, thin, trials = found.means.copy(), [], {}, {}
    years = records.values.groupby("station").count()
    present, filled = np.asarray((found.missing < 1).any(axis=1)), (1 - found.missing).sum(axis=0)
    for at, key in enumerate(means):
        needed = key in VITAL and not found.asked and means[key].nunique() > 1
        if at not in found.chosen and not needed:
            continue
        is_thin = filled[at] < THIN * filled[found.chosen].max()
        own = on_file[key] if is_thin else means[key]
        around = pd.DataFrame({"estimate": own, "worth": 0.0})
        if is_thin or own.hasnans:
            around = from_neighbours(records.stations, own, years[key])
        completed, trials[key] = own.fillna(around["estimate"]), around["estimate"]
        if at in found.chosen or completed[present].notna().mean() >= VITAL_KEEPS:
            means[key] = completed
            chosen.append(at)
            if is_thin:
                thin[at] = steadied(completed, years[key], around)
    has = on_file.notna().to_numpy()
    missing = means.isna().to_numpy(float, copy=True)
    if annual and scope.fill_pct is not None:
        yearly = [at for at in chosen if at not in thin]
        missing[:, yearly] = found.missing[:, yearly]
    # A station is never placed mostly on its neighbours' climate, or on other years.
    too_little = ~present | (2 * has[:, chosen].sum(axis=1) < len(chosen))
    missing[too_little] = found.missing[too_little]
    placed = np.asarray((missing[:, chosen] <= (scope.fill_pct or 0) / 100).all(axis=1))
    borrowed, usable = means.notna() & ~has, found.usable.copy()
    usable[:, chosen] = (has & present[:, None])[:, chosen]
    notes = []
    for at in chosen:
        key, label = means.columns[at], records.parameters[at].label
        if at in thin and records.dated:
            notes.append(note("climate.thin", label=label))
        if count := int(borrowed[key][placed].sum()):
            error = (trials[key] - means[key])[has[:, at]].abs().median() / (
                means[key].abs().median() or np.nan
            )
            notes.append(
                note("climate.borrowed", label=label, n=count, miles=REACH_MILES, error=error)
            )
    found = replace(found, chosen=chosen, placed=placed, usable=usable, missing=missing)
    return replace(found, means=means, borrowed=borrowed, thin=thin, notes=tuple(notes))
