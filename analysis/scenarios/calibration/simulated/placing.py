"""Say which representative day, place and time each row of a file belongs to.

A file's rows arrive with these columns, and leave with `day` and `place` as well:

    coding.TEXTS         categories, "" where the file does not say
    file                 a position among the files that are being read together
    date                 days since 1970, NaN if not given
    second               since that date's midnight, or since the start of the run
    start                since the midnight that begins the period's own date
    seconds              the row's length, NaN if not given
    one per measure given
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.scenarios.calibration.simulated import periods
from scenarist.analysis.scenarios.calibration.simulated.coding import UnlikeFiles, grouped, kept
from scenarist.analysis.scenarios.calibration.simulated.days import days_of
from scenarist.analysis.scenarios.calibration.simulated.places import Gazetteer, Naming
from scenarist.analysis.scenarios.calibration.targets import Series, Targets
from scenarist.analysis.scenarios.corridor import Measure
from scenarist.analysis.times import DAY, clock, parse_time
from scenarist.analysis.units import UnitSystem

_DAY_SECONDS = 60 * DAY
_BEST_CLOCKS: tuple[Measure, ...] = ("volume", "travel_time", "speed")


@dataclass(frozen=True)
class Context:
    """What every file is read against."""

    targets: Targets
    gazetteer: Gazetteer
    only: list[int] | None  # the days that the analyst has asked to judge
    system: UnitSystem
    periods: tuple[str, ...] = ()  # all the study's, where it has several
    proposed: bool = False  # the files were given as alternatives


def run_start(targets: Targets) -> int:
    """The second at which the SUMO export starts: of the day on which its warm-up begins."""
    return (targets.scope.start - targets.warm_up_minutes) % DAY * 60


def on_the_clock(rows: pd.DataFrame, source: FileReading, context: Context) -> pd.DataFrame:
    """Simulation seconds as times of day. Of the usual zeros, the one that covers most is used."""
    targets, scope = context.targets, context.targets.scope
    begins = scope.start - targets.warm_up_minutes
    seconds = rows["second"].dropna().unique()
    spans = rows.groupby("file")["second"].agg(["min", "max"])
    if spans.nunique().max() > 1:
        raise UnlikeFiles(zip(spans.index, grouped(spans["min"], spans["max"])[0], strict=True))

    def covered(zero: int) -> int:
        minutes = seconds / 60 + zero
        return int(((minutes >= scope.start) & (minutes < scope.end)).sum())

    midnight = begins - run_start(targets) // 60
    zeros = [midnight, begins, scope.start]
    # A model with a warm-up of its own is taken to stop when the period does.
    last = rows["seconds"].where(rows["second"] == rows["second"].max()).max()
    if len(seconds) > 1 and not covered(midnight):
        ends = seconds.max() + (np.diff(np.sort(seconds)).min() if np.isnan(last) else last)
        if ends - seconds.min() >= (scope.end - scope.start) * 60:
            zeros.insert(2, scope.end - round(ends / 60))
    zero = max(zeros, key=covered)
    if context.periods and not source.given("run_starts"):
        if periods.from_midnight(seconds, source, context.periods):
            zero = midnight
        else:
            periods.require_period(source, scope.period, context.periods)
    answer = source.ask("run_starts", note("simulated.run_starts"), (), clock(zero))
    if answer != clock(zero):
        try:
            minute = parse_time(answer)
        except ValueError:
            raise InputError("simulated.not_a_start", source.name, answer=answer) from None
        zero = max((minute, minute - DAY, minute + DAY), key=covered)
    if zero:
        source.note(note("simulated.second_zero", zero=zero))
    rows = rows.assign(start=rows["second"] + zero * 60)
    guessed = zero != midnight and not source.given("run_starts")
    return rows.assign(guessed_zero=zero) if guessed else rows


def within_the_day(rows: pd.DataFrame, targets: Targets) -> pd.DataFrame:
    """Times of day as seconds after the midnight that begins the period's own date."""
    earliest = targets.scope.end * 60 - _DAY_SECONDS
    shift, start = np.divmod(rows["second"] - earliest, _DAY_SECONDS)
    return rows.assign(start=start + earliest, date=rows["date"] + shift)


def place_rows(
    rows: pd.DataFrame,
    naming: Naming,
    layout: FileReading,
    sources: Sequence[FileReading],
    context: Context,
    labels: Sequence[str] = (),
) -> pd.DataFrame:
    """The rows in the period, on the days wanted.

    `layout` is told what holds for all the `sources`. `labels` are names that runs give themselves.
    """
    scope = context.targets.scope
    if rows["start"].isna().all():
        raise InputError("simulated.no_time", layout.name)
    if context.periods:
        periods.require_own_times(rows, scope.period, context.periods)
    inside = rows["start"].between(scope.start * 60, scope.end * 60, inclusive="left")
    if not inside.any():
        first, last = rows["start"].agg(["min", "max"]) / 60
        raise InputError("simulated.outside", layout.name, first=first, last=last, scope=scope)
    guessed = "guessed_zero" in rows
    rows = rows.assign(inside=inside)
    rows = _with_places(rows if guessed else kept(rows, inside), naming, layout, context)
    if len(placed := rows.loc[rows["inside"], "file"].unique()) < len(sources) > 1:
        raise UnlikeFiles(dict.fromkeys(placed, True))
    group, firsts = grouped(rows["file"], rows["scenario"], rows["date"])
    file, name, date = (rows[key].iloc[firsts].to_numpy() for key in ("file", "scenario", "date"))
    days = np.empty(len(firsts), int)
    for at, source in enumerate(sources):
        own, label = file == at, labels[at] if labels else ""
        days[own] = days_of(name[own], date[own], source, context.targets, context.only, label)
    rows = kept(rows.assign(day=days[group]), days[group] >= 0)
    if guessed and len(rows):
        _doubt_the_zero(rows, layout, context.targets)
    return kept(rows, rows["inside"])


def _with_places(
    rows: pd.DataFrame, naming: Naming, source: FileReading, context: Context
) -> pd.DataFrame:
    location = rows["location"].cat.remove_unused_categories().array
    found = [context.gazetteer.find(name, naming) for name in location.categories]
    unknown = [n or "(blank)" for n, own in zip(location.categories, found, strict=True) if not own]
    if len(unknown) == len(found):
        ours = [place.id for place in context.targets.places]
        raise InputError("simulated.no_place", source.name, names=unknown, ours=ours)
    if unknown:
        source.note(note("simulated.unknown_places", names=unknown))
    parts = []  # a link may carry several places
    for turn in range(max(map(len, found))):
        place = np.array([own[turn] if turn < len(own) else 0 for own in found])[location.codes]
        has = np.array([turn < len(own) for own in found])[location.codes]
        parts.append(kept(rows.assign(place=place), has))
    return pd.concat(parts, ignore_index=True)


def _doubt_the_zero(rows: pd.DataFrame, source: FileReading, targets: Targets) -> None:
    """Ask for the run's start where its rises and falls fit the day far better from another.

    It is never moved unasked: that would hide a model whose peak is at the wrong time.
    """
    scope, zero = targets.scope, int(rows["guessed_zero"].iloc[0])
    measure = next((m for m in _BEST_CLOCKS if m in rows), None)
    if measure is None:
        return
    slots = ((rows["start"] / 60 - scope.start) // scope.minutes).rename("slot")
    profiles = rows.groupby(["day", "place", slots])[measure].mean().unstack().dropna(how="all")
    series = [(day, targets.position.get(Series(measure, p))) for day, p in profiles.index]
    profiles = profiles[[at is not None for _, at in series]]
    observed = np.array([targets.days[day].observed[at] for day, at in series if at is not None])

    def misfit(shift: int) -> float:
        window = profiles.reindex(columns=np.arange(len(scope.starts)) + shift).to_numpy()
        one, other = (v - v.mean(axis=1, keepdims=True) for v in (window, observed))
        size = np.sqrt((one**2).sum() * (other**2).sum())
        return 1 - (one * other).sum() / size if size > 0 else np.inf

    if not len(observed) or len(scope.starts) < 4:
        return
    reach = periods.LONGEST_WARM_UP // scope.minutes
    best = min(range(-reach, reach + 1), key=misfit)
    if best and misfit(best) < misfit(0) / 3 < np.inf and misfit(0) > 0.01:
        why = note("simulated.other_start", taken=zero, better=zero - best * scope.minutes)
        source.ask("run_starts", note("simulated.run_starts"), (), None, why=why)
