"""The traffic that the schedules must fit: the chosen detectors and days, by group of days."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.time_of_day.counts import Counts
from scenarist.analysis.time_of_day.network import Network, Profiles
from scenarist.analysis.time_of_day.schedule import Days
from scenarist.analysis.time_of_day.settings import Scope, TimeOfDaySettings
from scenarist.analysis.time_of_day.sharing import day_differences, suggest_groups
from scenarist.analysis.time_of_day.week import (
    DAY_NAMES,
    WEEKDAYS,
    WEEKEND,
    DayGroup,
    group_key,
    group_name,
    parse_groups,
)
from scenarist.presentation.wording import counted, listed

# Named by their months, which holds in both hemispheres.
SEASONS = ("Dec–Feb", "Mar–May", "Jun–Aug", "Sep–Nov")


@dataclass(frozen=True)
class Season:
    name: str
    days: int
    profile: np.ndarray


@dataclass(frozen=True)
class GroupDemand:
    weekdays: DayGroup
    days: Days
    detectors: np.ndarray  # a column per detector
    parts: dict[str, Days]  # its weekdays and its weekend days
    folds: tuple[Days, ...]  # each half of its days, against plans timed for the other half
    seasons: tuple[Season, ...]

    @property
    def key(self) -> str:
        return group_key(self.weekdays)

    @property
    def name(self) -> str:
        return group_name(self.weekdays)

    @property
    def profile(self) -> np.ndarray:
        return self.days.profile


@dataclass(frozen=True)
class Demand:
    interval: int
    streams: tuple[str, ...]  # a name for each column of a profile
    detectors: pd.DataFrame  # as in Counts, with `used`, the days that are in the study
    coverage: pd.Series  # by date: how many detectors are used
    by_weekday: pd.DataFrame  # the total's profile, a column per day of the week that has counts
    differences: np.ndarray  # between those columns
    suggested: tuple[DayGroup, ...]
    groups: tuple[GroupDemand, ...]
    notes: tuple[str, ...]

    @property
    def hourly(self) -> float:
        """Vehicles per hour for one vehicle per interval."""
        return 60 / self.interval


def measure_demand(
    counts: Counts, *, settings: TimeOfDaySettings, progress: Progress = silent
) -> Demand:
    scope, notes = settings.scope, list[str]()
    chosen = _chosen_detectors(counts.detectors, scope.detectors)
    rows = np.flatnonzero(
        counts.complete & chosen[counts.detector] & _dates(counts.dates, scope, notes)[counts.day]
    )
    if not len(rows):
        raise InputError(
            "The chosen detectors have no complete day on the chosen dates. The counts run from "
            f"{counts.dates[0]:%Y-%m-%d} to {counts.dates[-1]:%Y-%m-%d}. Widen the choice."
        )
    used = np.bincount(counts.detector[rows], minlength=len(chosen))
    if (idle := chosen & (used == 0)).any():
        names = listed(counts.detectors["detector"][idle], 5)
        notes.append(
            f"Left out, with no complete day: {counted(idle.sum(), 'detector')} ({names})."
        )
    stream, streams = _streams(counts.detectors, used > 0, scope.basis)
    network, weekday = Network(counts, rows, stream), counts.dates.day_of_week.to_numpy()
    present = np.unique(weekday[counts.day[rows]]).tolist()
    daily = [network.profiles(weekday == day) for day in present]
    totals = np.array([profile.sum(axis=1) for profile in _on_common_detectors(network, daily)])
    differences = day_differences(network, daily)
    suggested = suggest_groups(present, differences)
    asked = parse_groups(scope.day_groups) if scope.day_groups else suggested
    if absent := [name for day, name in enumerate(DAY_NAMES) if day not in present]:
        notes.append(f"There is no complete {listed(absent, joiner='or')} to fit a schedule to.")
    groups: list[GroupDemand] = []
    for group in asked:
        progress(len(groups) / len(asked), f"Building the profile: {group_name(group)}")
        if set(group) & set(present):
            groups.append(_group_demand(network, group))
    if not groups:
        raise InputError(f"{notes[-1]} Choose another day group.")
    coverage = pd.Series(np.bincount(counts.day[rows], minlength=len(weekday)), counts.dates)
    return Demand(
        counts.interval,
        streams,
        counts.detectors.assign(used=used),
        coverage,
        pd.DataFrame(totals.T, columns=present),
        differences,
        suggested,
        tuple(groups),
        tuple(notes),
    )


def _chosen_detectors(detectors: pd.DataFrame, patterns: Sequence[str]) -> np.ndarray:
    ids = detectors["detector"].tolist()
    chosen = np.full(len(ids), not patterns)
    for pattern in patterns:
        found = [name == pattern for name in ids]
        if not any(found):
            found = [fnmatchcase(name.lower(), pattern.lower()) for name in ids]
        if not any(found):
            raise InputError(
                f"There is no detector {pattern!r:.40}. The files have {listed(ids, 6)}. "
                "A * stands for any characters."
            )
        chosen |= found
    return chosen


def _dates(dates: pd.DatetimeIndex, scope: Scope, notes: list[str]) -> np.ndarray:
    days = dates.date
    kept = (days >= (scope.first_day or days[0])) & (days <= (scope.last_day or days[-1]))
    if scope.holidays:
        from scenarist.analysis.scenarios.assembly.calendars import calendar_code, holidays_on

        holiday = kept & (holidays_on(calendar_code(scope.holidays), dates) != "")
        notes.append(f"Left out: {counted(holiday.sum(), 'public holiday')}.")
        kept &= ~holiday
    return kept


def _streams(
    detectors: pd.DataFrame, used: np.ndarray, basis: str
) -> tuple[np.ndarray, tuple[str, ...]]:
    if basis == "total":
        return np.zeros(len(used), int), ("All detectors",)
    labels = detectors["direction" if basis == "direction" else "detector"]
    if basis == "direction" and (labels[used] == "").all():
        raise InputError(
            "The files give no direction for any detector. Choose the direction column on the "
            "Data step, or fit to approaches, which keeps every detector apart."
        )
    stream, names = pd.factorize(labels.replace("", "No direction").where(used), sort=True)
    return np.maximum(stream, 0), tuple(names)


def _group_demand(network: Network, group: DayGroup) -> GroupDemand:
    dates = network.counts.dates
    inside = dates.day_of_week.isin(group)
    whole = network.profiles(inside)
    days = network.days(whole, whole)
    parts = {}
    for part in (WEEKDAYS, WEEKEND):
        if set(group) <= set(part):
            parts[group_name(part)] = days
        elif (own := network.profiles(inside & dates.day_of_week.isin(part))).days:
            parts[group_name(part)] = network.days(own, whole)
    by_season = {
        name: own
        for season, name in enumerate(SEASONS)
        if (own := network.profiles(inside & (dates.month % 12 // 3 == season))).days
    }
    profiles = _on_common_detectors(network, list(by_season.values()))
    seasons = map(Season, by_season, (own.days for own in by_season.values()), profiles)
    return GroupDemand(group, days, whole.detectors, parts, _folds(network, whole), tuple(seasons))


def _folds(network: Network, whole: Profiles) -> tuple[Days, ...]:
    """Alternate weeks, or alternate days where no detector was counted in both sets of weeks."""
    dates = network.counts.dates
    days = np.unique(network.counts.day[whole.rows])
    weeks = np.unique((days + dates[0].weekday()) // 7, return_inverse=True)[1]
    for turn in (weeks, np.arange(len(days))):
        odd, even = (
            network.profiles(np.isin(np.arange(len(dates)), days[turn % 2 == half]))
            for half in (0, 1)
        )
        if (odd.counted & even.counted).any():
            return network.days(even, odd), network.days(odd, even)
    return ()


def _on_common_detectors(network: Network, sets: Sequence[Profiles]) -> list[np.ndarray]:
    """Profiles that can be compared: a detector that came or went is not a change in traffic."""
    common = np.all([profiles.counted for profiles in sets], axis=0)
    return [network.streams(profiles, common if common.any() else None) for profiles in sets]
