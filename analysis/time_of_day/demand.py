"""The traffic that the schedules must fit: the chosen detectors and days, by group of days."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.time_of_day.counts import Counts
from scenarist.analysis.time_of_day.network import Network, Profiles
from scenarist.analysis.time_of_day.schedule import Days
from scenarist.analysis.time_of_day.settings import CountScope
from scenarist.analysis.time_of_day.sharing import day_differences, suggest_groups
from scenarist.analysis.time_of_day.week import group_key, parse_groups
from scenarist.analysis.times import DAY_NAMES, WEEKDAYS, WEEKEND, DayGroup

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
    notes: tuple[Note, ...]


def measure_demand(counts: Counts, scope: CountScope, progress: Progress) -> Demand:
    notes: list[Note] = []
    chosen = _chosen_detectors(counts.detectors, scope.detectors)
    rows = np.flatnonzero(
        counts.complete & chosen[counts.detector] & _dates(counts.dates, scope, notes)[counts.day]
    )
    if not len(rows):
        raise InputError(
            "time_of_day.no_day_chosen",
            setting="scope",
            first=counts.dates[0],
            last=counts.dates[-1],
        )
    used = np.bincount(counts.detector[rows], minlength=len(chosen))
    if (idle := chosen & (used == 0)).any():
        names = counts.detectors["detector"][idle].tolist()
        notes.append(note("time_of_day.idle_detectors", n=len(names), names=names))
    stream, streams = _streams(counts.detectors, used > 0, scope.basis)
    network, weekday = Network(counts, rows, stream), counts.dates.day_of_week.to_numpy()
    present = np.unique(weekday[counts.day[rows]]).tolist()
    daily = [network.profiles(weekday == day) for day in present]
    totals = np.array([profile.sum(axis=1) for profile in _on_common_detectors(network, daily)])
    differences = day_differences(network, daily)
    suggested = suggest_groups(present, differences)
    asked = parse_groups(scope.day_groups) if scope.day_groups else suggested
    if absent := [name for day, name in enumerate(DAY_NAMES) if day not in present]:
        notes.append(note("time_of_day.absent_days", days=absent))
    groups: list[GroupDemand] = []
    for group in asked:
        progress(len(groups) / len(asked), note("progress.profiles"))
        if set(group) & set(present):
            groups.append(_group_demand(network, group))
    if not groups:
        raise InputError("time_of_day.empty_groups", setting="scope.day_groups", why=notes[-1])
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
                "time_of_day.no_detector", setting="scope.detectors", pattern=pattern, ids=ids
            )
        chosen |= found
    return chosen


def _dates(dates: pd.DatetimeIndex, scope: CountScope, notes: list[Note]) -> np.ndarray:
    days = dates.date
    kept = (days >= (scope.first_day or days[0])) & (days <= (scope.last_day or days[-1]))
    if scope.holidays:
        from scenarist.analysis.scenarios.assembly.calendars import calendar_code, holidays_on

        holiday = kept & (holidays_on(calendar_code(scope.holidays), dates) != "")
        notes.append(note("time_of_day.holidays", n=int(holiday.sum())))
        kept &= ~holiday
    return kept


def _streams(
    detectors: pd.DataFrame, used: np.ndarray, basis: str
) -> tuple[np.ndarray, tuple[str, ...]]:
    if basis == "total":
        return np.zeros(len(used), int), ("All detectors",)
    labels = detectors["direction" if basis == "direction" else "detector"]
    if basis == "direction" and (labels[used] == "").all():
        raise InputError("time_of_day.no_direction", setting="scope.basis")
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
            parts[group_key(part)] = days
        elif (own := network.profiles(inside & dates.day_of_week.isin(part))).days:
            parts[group_key(part)] = network.days(own, whole)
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
