"""Say which representative day, place and time each row of a file belongs to.

A file's rows arrive with these columns, and leave with `day`, `place` and `start` as well:

    scenario, alternative, seed, location, lane     text, "" where the file does not say
    date                 days since 1970, NaN if not given
    second               since that date's midnight, or since the start of the run
    seconds              the row's length, NaN if not given
    one per measure      in held units, but volume is NaN or vehicles an hour or in the row
"""

import datetime as dt
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.scenarios.calibration.simulated.places import Gazetteer, Naming
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.times import DAY, clock, parse_time

TEXTS = ("scenario", "alternative", "seed", "location", "lane")
UNNAMED = "base, as none is named"  # an alternative
_DAY_SECONDS = 60 * DAY
_EPOCH = dt.date(1970, 1, 1)
_KEY = re.compile(r"scenario-(\d+)_(\d{4}-\d\d-\d\d)")
_IN_NAME = {
    "scenario": re.compile(r"(?<![a-z])scenario[-_ =]?(\d+)", re.IGNORECASE),
    "date": re.compile(r"(\d{4}-\d\d-\d\d)"),
    "seed": re.compile(r"(?<![a-z])(?:seed|run|rep|replication)[-_ =]?(\d+)", re.IGNORECASE),
    "alternative": re.compile(
        r"(?<![a-z])(?:alt|alternative|option)(?:[-_ =]|(?=\d))([^_./]+)", re.IGNORECASE
    ),
}


@dataclass(frozen=True)
class Context:
    """What every file is read against."""

    targets: Targets
    gazetteer: Gazetteer
    only: list[int] | None  # the days that the analyst has asked to judge


def _in_name(source: FileReading, what: str) -> str:
    found = _IN_NAME[what].findall(source.name)
    return found[-1] if found else ""


def day_number(date: dt.date) -> int:
    return (date - _EPOCH).days


def run_start(targets: Targets) -> int:
    """The second at which the SUMO export starts: of the day on which its warm-up begins."""
    return (targets.scope.start - targets.warm_up_minutes) % DAY * 60


def on_the_clock(rows: pd.DataFrame, source: FileReading, targets: Targets) -> pd.DataFrame:
    """Simulation seconds as times of day. Of the usual zeros, the one that covers most is used."""
    scope = targets.scope
    begins = scope.start - targets.warm_up_minutes
    seconds = rows["second"].dropna().unique()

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
    answer = source.ask("run_starts", note("simulated.run_starts"), (), clock(zero))
    if answer != clock(zero):
        try:
            minute = parse_time(answer)
        except ValueError:
            raise InputError("simulated.not_a_start", source.name, answer=answer) from None
        zero = max((minute, minute - DAY, minute + DAY), key=covered)
    if zero:
        source.note(note("simulated.second_zero", zero=zero))
    return rows.assign(start=rows["second"] + zero * 60)


def within_the_day(rows: pd.DataFrame, targets: Targets) -> pd.DataFrame:
    """Times of day as seconds after the midnight that begins the period's own date."""
    earliest = targets.scope.end * 60 - _DAY_SECONDS
    shift, start = np.divmod(rows["second"] - earliest, _DAY_SECONDS)
    return rows.assign(start=start + earliest, date=rows["date"] + shift)


def place_rows(
    rows: pd.DataFrame, naming: Naming, source: FileReading, context: Context, label: str = ""
) -> pd.DataFrame:
    """The rows in the period, on the days wanted. `label` is any name that the run gives itself."""
    scope = context.targets.scope
    if rows["start"].isna().all():
        raise InputError("simulated.no_time", source.name)
    inside = rows["start"].between(scope.start * 60, scope.end * 60, inclusive="left")
    if not inside.any():
        first, last = rows["start"].agg(["min", "max"]) / 60
        raise InputError("simulated.outside", source.name, first=first, last=last, scope=scope)
    rows = _with_places(rows[inside], naming, source, context)
    rows = rows.assign(day=_days(rows, source, context, label))
    rows = rows[rows["day"] >= 0]
    if (blank := rows["alternative"] == "").any():
        named = _in_name(source, "alternative") or UNNAMED
        answer = source.ask("alternative", note("simulated.which_alternative"), (), named)
        rows = rows.assign(alternative=rows["alternative"].mask(blank, answer))
    return rows.assign(seed=rows["seed"].replace("", _in_name(source, "seed")))


def _with_places(
    rows: pd.DataFrame, naming: Naming, source: FileReading, context: Context
) -> pd.DataFrame:
    found = {name: context.gazetteer.find(name, naming) for name in rows["location"].unique()}
    unknown = [name or "(blank)" for name, places in found.items() if not places]
    if len(unknown) == len(found):
        ours = [place.id for place in context.targets.places]
        raise InputError("simulated.no_place", source.name, names=unknown, ours=ours)
    if unknown:
        source.note(note("simulated.unknown_places", names=unknown))
    pairs = [(name, place) for name, places in found.items() for place in places]
    return rows.merge(pd.DataFrame(pairs, columns=["location", "place"]), on="location")


def _days(rows: pd.DataFrame, source: FileReading, context: Context, label: str) -> np.ndarray:
    """Each row's position in Targets.days; -1 for the rows of other days."""
    days = np.full(len(rows), -1)
    for name, at in rows.groupby("scenario").indices.items():
        dates = rows["date"].to_numpy()[at]
        if name:
            days[at] = _named_days(str(name), dates, source, context.targets)
        else:
            days[at] = _unnamed_days(dates, source, context, label)
    others = np.unique(rows["date"].to_numpy()[days < 0])
    dated = [_EPOCH + dt.timedelta(day) for day in others[~np.isnan(others)]]
    if (days < 0).all():
        ours = [day.date for day in context.targets.days]
        raise InputError("simulated.other_dates", source.name, dates=dated, ours=ours)
    if (days < 0).any():
        source.note(note("simulated.passed_over", dates=dated or [note("simulated.undated")]))
    return days if context.only is None else np.where(np.isin(days, context.only), days, -1)


def _dated(dates: np.ndarray, among: list[int], targets: Targets) -> np.ndarray:
    days = np.full(len(dates), -1)
    for at in among:
        days[dates == day_number(targets.days[at].date)] = at
    return days


def _named_days(name: str, dates: np.ndarray, source: FileReading, targets: Targets) -> np.ndarray:
    """A date wins over a scenario's number, which changes when the scenarios are edited."""
    days = _dated(dates, list(range(len(targets.days))), targets)
    if (undated := np.isnan(dates)).any():
        among = targets.require_days_called(name)
        if len(among) > 1:
            raise InputError("simulated.needs_dates", source.name, name=name)
        days[undated] = among[0]
    for at in sorted(set(days[days >= 0].tolist()) - set(targets.days_called(name))):
        source.note(note("simulated.by_date", name=name, title=targets.days[at].title))
    return days


def _unnamed_days(
    dates: np.ndarray, source: FileReading, context: Context, label: str
) -> np.ndarray:
    targets, only = context.targets, context.only
    said = source.given("scenario")
    everyone = list(range(len(targets.days)))
    days = _dated(dates, everyone, targets)
    if not said and (days >= 0).any():
        return days
    if len(np.unique(dates[~np.isnan(dates)])) > 1 and not (days >= 0).any():
        raise InputError(
            "simulated.several_dates", source.name, ours=[day.date for day in targets.days]
        )
    among = targets.require_days_called(said) if said else _hinted(source, targets, label) or only
    among = among or everyone
    if (dated := _dated(dates, among, targets)).max() >= 0:
        return dated
    numbers = [day.scenario for day in targets.days]
    choices = {
        str(day.scenario if numbers.count(day.scenario) == 1 else day.date): day.title
        for day in targets.days
    }
    default = list(choices)[among[0]] if len(among) == 1 else None
    if said and default:
        choices = {said if key == default else key: title for key, title in choices.items()}
    why = note("simulated.no_day_named")
    answer = source.ask("scenario", note("simulated.which_scenario"), choices, default, why=why)
    if not (chosen := targets.days_called(answer)) or len(chosen) > 1:
        raise InputError("simulated.needs_a_date", source.name, name=answer)
    if not np.isnan(dates).all():
        source.note(note("simulated.own_date", title=targets.days[chosen[0]].title))
    return np.full(len(dates), chosen[0])


def _hinted(source: FileReading, targets: Targets, label: str) -> list[int]:
    """The days that the run's own label or the file's name points to."""
    if key := _KEY.search(label) or _KEY.search(source.name):
        if days := targets.days_called(key[0]) or targets.days_called(key[2]):
            return days
        raise InputError("simulated.stale", source.name, date=key[2])
    hints = filter(None, (_in_name(source, "date"), _in_name(source, "scenario")))
    return next(filter(None, map(targets.days_called, hints)), [])
