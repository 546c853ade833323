"""The table that is clustered: a row of z-scores per station, and what it had to leave out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.climate import coverage
from scenarist.analysis.climate.parameters import PRECIPITATION, VITAL, Parameter
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.settings import ClimateScope, year_span
from scenarist.analysis.clustering.space import scale_columns
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.roles import squashed

FEWEST_STATIONS, MOST_STATIONS = 3, 15_000
MOST_CELLS = 100_000_000  # stations times parameters times years


@dataclass(frozen=True)
class Matrix:
    years: tuple[int, int] | None  # None where the files hold means already
    annual: bool  # Type I
    stations: pd.DataFrame  # those placed, by station: name, latitude, longitude
    # Their long-term means, of every parameter whether it is used or not.
    means: pd.DataFrame
    used: tuple[Parameter, ...]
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
    missing = np.isnan(cube).mean(axis=2)
    varies = np.fmax.reduce(cube, axis=(0, 2)) > np.fmin.reduce(cube, axis=(0, 2))
    usable, chosen = _select(missing, varies, annual, parameters, scope)
    placed = np.asarray(usable[:, chosen].all(axis=1))
    used = tuple(parameters[at] for at in chosen)
    _check_count(int(placed.sum()), used, years)

    ids, kept = records.stations.index[placed], cube[placed][:, chosen]
    if annual and (gaps := np.isnan(kept)).any():
        gappy = int(gaps.any(axis=(1, 2)).sum())
        notes.append(note("climate.estimated", n=gappy, share=float(gaps.mean())))
        kept = coverage.fill_gaps(kept)
    rows = kept.reshape(len(kept), -1) if annual else coverage.mean_of_known(kept, 2)
    record = _distinct_records(records.values[[p.key for p in used]], ids)
    first = np.unique(record, return_index=True)[1]
    if twins := len(ids) - len(first):
        notes.append(note("climate.twins", n=twins))
    rows = rows[first][:, np.ptp(rows, axis=0) > 0]
    if not rows.size:
        raise InputError("climate.all_alike")
    in_years = pd.DataFrame(coverage.mean_of_known(cube[placed], 2), ids, records.values.columns)
    return Matrix(
        (int(years[0]), int(years[-1])) if records.dated else None,
        annual,
        records.stations[placed],
        in_years.fillna(records.values.groupby("station").mean()),
        used,
        scale_columns(rows, "zscore"),
        record,
        _parameter_account(parameters, usable, varies, chosen, bool(scope.parameters)),
        _station_account(records.stations.index, missing[:, chosen], placed, used, len(years)),
        tuple(notes),
    )


def _years(records: Records, scope: ClimateScope, notes: list[Note]) -> np.ndarray:
    held = np.sort(records.values.index.unique("year"))
    if not records.dated:
        notes.append(note("climate.undated"))
        return held
    first, last = year_span(scope.years) if scope.years else coverage.usual_years(records.values)
    years = held[(held >= first) & (held <= last)]
    covered = note("climate.covered", first=held[0], last=held[-1])
    if not len(years):
        raise InputError("climate.no_such_years", years=scope.years, covered=covered)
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


def parameter_named(name: str, parameters: Sequence[Parameter]) -> int:
    """Its position, by its key or any of its usual column names."""
    for at, parameter in enumerate(parameters):
        if squashed(name) in map(squashed, [parameter.key, *parameter.names.split(",")]):
            return at
    raise InputError("climate.no_parameter", name=name, keys=[p.key for p in parameters])


def _select(
    missing: np.ndarray,
    varies: np.ndarray,
    annual: bool,
    parameters: Sequence[Parameter],
    scope: ClimateScope,
) -> tuple[np.ndarray, list[int]]:
    """Which stations are usable for each parameter, and the parameters to use."""
    asked = sorted({parameter_named(name, parameters) for name in scope.parameters})
    vital = np.array([parameter.key in VITAL for parameter in parameters])

    def attempt(usable: np.ndarray) -> tuple[np.ndarray, list[int]]:
        return usable, asked or coverage.affordable(usable & varies, vital)

    if not annual:
        return attempt(missing < 1)
    strict = attempt(missing <= (scope.fill_pct or 0) / 100)
    kept = strict[0][:, strict[1]].all(axis=1).sum()
    if scope.fill_pct is None and kept < coverage.FILL_BELOW * (missing < 1).any(axis=1).sum():
        return attempt(missing <= coverage.FILL_SHARE)
    return strict


def _check_count(count: int, used: Sequence[Parameter], years: np.ndarray) -> None:
    if count < FEWEST_STATIONS:
        labels = [parameter.label.lower() for parameter in used]
        raise InputError(
            "climate.too_few", n=count, labels=labels, years=len(years), fewest=FEWEST_STATIONS
        )
    if count > MOST_STATIONS:
        raise InputError("climate.too_many", n=count, most=MOST_STATIONS)


def _distinct_records(values: pd.DataFrame, ids: pd.Index) -> np.ndarray:
    """Stations share a number if they agree in every year on file, not only in those studied."""
    known = values.dropna(how="all")
    hashes = pd.util.hash_pandas_object(known.reset_index("year"), index=False)
    return pd.factorize(hashes.groupby("station").sum().loc[ids])[0]


def _parameter_account(
    parameters: Sequence[Parameter],
    usable: np.ndarray,
    varies: np.ndarray,
    chosen: list[int],
    asked: bool,
) -> pd.DataFrame:
    placed = usable[:, chosen].all(axis=1)

    def reason(at: int) -> Note | None:
        if at in chosen:
            return None
        if asked:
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
