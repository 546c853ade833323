"""The table that is clustered: a row of z-scores per station, and what it had to leave out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.climate import coverage
from scenarist.analysis.climate.parameters import PRECIPITATION, WATER, Parameter
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.selection import StationSelection, select
from scenarist.analysis.climate.settings import ClimateScope, year_span
from scenarist.analysis.clustering.space import scale_columns
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note

FEWEST_STATIONS, MOST_STATIONS = 3, 15_000
WATER_SHARE = 0.4  # With half, zones begin to cross the line of frost instead.
MOST_CELLS = 100_000_000  # stations times parameters times years


@dataclass(frozen=True)
class Matrix:
    years: tuple[int, int] | None  # None where the files hold means already
    annual: bool  # Type I
    stations: pd.DataFrame  # those placed, by station: name, latitude, longitude
    # Their long-term means, of every parameter whether it is used or not.
    means: pd.DataFrame
    borrowed: pd.DataFrame  # which of those come from neighbouring stations
    used: tuple[Parameter, ...]
    weights: np.ndarray  # how many times each of them counts
    points: np.ndarray  # z-scores, a row per distinct record
    record: np.ndarray  # each station's row of `points`
    parameters: pd.DataFrame  # by key: stations (that have it), used, reason (a note, if it is not)
    left_out: pd.DataFrame  # station, reason (a note)
    notes: tuple[Note, ...]

    @property
    def unused_rain(self) -> int:
        """How many of the stations have precipitation, if it was too sparse to use."""
        reason = self.parameters["reason"].get(PRECIPITATION)
        sparse = reason is not None and reason.code == "climate.sparse"
        return int(self.means[PRECIPITATION].count()) if sparse else 0


def build_matrix(records: Records, scope: ClimateScope) -> Matrix:
    notes, parameters = list[Note](), records.parameters
    years = _years(records, scope, notes)
    cube = _cube(records, years)
    annual = scope.layout == "annual" and records.dated
    found = select(records, cube, annual, scope)
    placed, chosen = found.placed, found.chosen
    used = tuple(parameters[at] for at in chosen)
    _check_count(int(placed.sum()), used, years)
    notes += found.notes

    ids, means = records.stations.index[placed], found.means[placed]
    yearly = np.array([at not in found.thin for at in chosen])
    levels = [found.thin.get(at, found.means.iloc[:, at]) for at in chosen]
    kept = np.column_stack(levels)[placed, :, None]
    if annual:
        measured = np.where(yearly[:, None], cube[placed][:, chosen], kept)
        if (gaps := np.isnan(measured)).any():
            gappy = int(gaps.any(axis=(1, 2)).sum())
            notes.append(note("climate.estimated", n=gappy, share=float(gaps.mean())))
        kept = coverage.fill_gaps(measured, kept[..., 0]) if gaps.any() else measured
    # Sections that share a station may have had a thin parameter taken in different years.
    keys = [parameter.key for parameter, whole in zip(used, yearly, strict=True) if whole]
    record = _distinct_records(records.values[keys], ids)
    first = np.unique(record, return_index=True)[1]
    if twins := len(ids) - len(first):
        notes.append(note("climate.twins", n=twins))
    rows, weights = kept[first].reshape(len(first), -1), _weights(used, yearly, notes)
    if not (varied := np.ptp(rows, axis=0) > 0).any():
        raise InputError("climate.all_alike")
    lacking = found.missing[:, chosen]
    return Matrix(
        (int(years[0]), int(years[-1])) if records.dated else None,
        annual,
        records.stations[placed],
        means,
        found.borrowed[placed],
        used,
        weights,
        scale_columns(rows[:, varied], "zscore") * np.sqrt(weights).repeat(kept.shape[2])[varied],
        record,
        _parameter_account(parameters, found),
        _station_account(records.stations.index, lacking, placed, used, len(years)),
        tuple(notes),
    )


def _weights(used: Sequence[Parameter], yearly: np.ndarray, notes: list[Note]) -> np.ndarray:
    """Several full records of heat and frost would outvote one thin record of water."""
    water = np.array([parameter.key in WATER for parameter in used])
    if water.sum() != 1 or yearly[water].any() or len(used) <= 2:
        return np.ones(len(used))
    notes.append(note("climate.weighted", label=used[int(water.argmax())].label, share=WATER_SHARE))
    return np.where(water, (len(used) - 1) * WATER_SHARE / (1 - WATER_SHARE), 1)


def _years(records: Records, scope: ClimateScope, notes: list[Note]) -> np.ndarray:
    held = np.sort(records.values.index.unique("year"))
    if not records.dated:
        notes.append(note("climate.undated"))
        return held
    first, last = year_span(scope.years) if scope.years else coverage.usual_years(records.values)
    years = held[(held >= first) & (held <= last)]
    covered = note("climate.covered", first=held[0], last=held[-1])
    if not len(years):
        raise InputError(
            "climate.no_such_years", setting="scope.years", years=scope.years, covered=covered
        )
    if len(years) < last - first + 1:
        notes.append(note("climate.some_years", n=len(years), first=first, last=last))
    elif not scope.years and len(years) < len(held):
        notes.append(note("climate.usual_years", covered=covered, first=first, last=last))
    return years


def _cube(records: Records, years: np.ndarray) -> np.ndarray:
    """By station, parameter and year."""
    shape = len(records.stations), records.values.shape[1], len(years)
    if np.prod(shape) > MOST_CELLS:
        raise InputError("climate.too_large", shape=shape, most=MOST_CELLS)
    cube, index = np.full(shape, np.nan), records.values.index
    station = records.stations.index.get_indexer(index.levels[0])[index.codes[0]]
    year = pd.Index(years).get_indexer(index.get_level_values("year"))
    cube[station[year >= 0], :, year[year >= 0]] = records.values.to_numpy()[year >= 0]
    return cube


def _check_count(count: int, used: Sequence[Parameter], years: np.ndarray) -> None:
    if count < FEWEST_STATIONS:
        labels = [parameter.label.lower() for parameter in used]
        raise InputError(
            "climate.too_few",
            setting="scope",
            n=count,
            labels=labels,
            years=len(years),
            fewest=FEWEST_STATIONS,
        )
    if count > MOST_STATIONS:
        raise InputError("climate.too_many", n=count, most=MOST_STATIONS)


def _distinct_records(values: pd.DataFrame, ids: pd.Index) -> np.ndarray:
    """Stations share a number if they agree in every year on file, not only in those studied."""
    known = values.dropna(how="all")
    hashes = pd.util.hash_pandas_object(known.reset_index("year"), index=False)
    hashes = hashes.groupby("station").sum().reindex(ids, fill_value=0)
    return pd.factorize(np.where(hashes > 0, hashes, np.arange(len(ids), dtype=np.uint64)))[0]


def _parameter_account(parameters: Sequence[Parameter], found: StationSelection) -> pd.DataFrame:
    usable, varies, chosen, placed = found.usable, found.varies, found.chosen, found.placed

    def reason(at: int) -> Note | None:
        if at in chosen:
            return None
        if found.asked:
            return note("climate.not_chosen")
        if usable[:, at].any() and not varies[at]:
            return note("climate.constant")
        left = (placed & usable[:, at]).sum()
        return note("climate.sparse", left=left, placed=placed.sum())

    reasons = [reason(at) for at in range(len(parameters))]
    columns = {"stations": usable.sum(axis=0), "used": [not r for r in reasons], "reason": reasons}
    return pd.DataFrame(columns, [parameter.key for parameter in parameters])


def _station_account(
    ids: pd.Index, missing: np.ndarray, placed: np.ndarray, used: Sequence[Parameter], years: int
) -> pd.DataFrame:
    def reason(shares: np.ndarray) -> Note:
        if (shares == 1).all():
            return note("climate.no_records")
        label, share = used[int(shares.argmax())].label, shares.max()
        if share == 1:
            return note("climate.missing", label=label)
        return note("climate.missing_years", label=label, n=round(share * years), years=years)

    reasons = pd.Series([reason(shares) for shares in missing[~placed]], dtype=object)
    return pd.DataFrame({"station": ids[~placed], "reason": reasons})
