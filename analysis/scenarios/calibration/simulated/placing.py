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
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.questions import Interview
from scenarist.analysis.scenarios.calibration.simulated.places import Gazetteer, Naming
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.scope_settings import period_minutes
from scenarist.presentation.wording import clock, listed

TEXTS = ("scenario", "alternative", "seed", "location", "lane")
UNNAMED = "base, as none is named"  # an alternative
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


@dataclass(frozen=True)
class Source:
    """One file: what the analyst has said of it, and what there is to tell them."""

    interview: Interview
    notes: list[str]

    @property
    def name(self) -> str:
        return self.interview.name

    def in_name(self, what: str) -> str:
        found = _IN_NAME[what].findall(self.name)
        return found[-1] if found else ""


def day_number(date: dt.date) -> int:
    return (date - _EPOCH).days


def run_start(targets: Targets) -> int:
    """The second at which the SUMO export starts: of the day on which its warm-up begins."""
    return (targets.scope.start - targets.warm_up_minutes) % 1440 * 60


def on_the_clock(rows: pd.DataFrame, source: Source, targets: Targets) -> pd.DataFrame:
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
    text = "What time of day is second 0 of the run?"
    answer = source.interview.ask("run_starts", text, {}, clock(zero))
    if answer != clock(zero):
        try:
            minute = period_minutes(f"{answer}-24:00")[0]
        except ValueError:
            raise InputError(
                f"{source.name}: run_starts is a time such as 06:30, not {answer!r:.40}."
            ) from None
        zero = max((minute, minute - 1440, minute + 1440), key=covered)
    if zero:
        source.notes.append(f"Second 0 of the run is taken as {clock(zero)}.")
    return rows.assign(start=rows["second"] + zero * 60)


def within_the_day(rows: pd.DataFrame, targets: Targets) -> pd.DataFrame:
    """Times of day as seconds after the midnight that begins the period's own date."""
    earliest = targets.scope.end * 60 - DAY
    shift, start = np.divmod(rows["second"] - earliest, DAY)
    return rows.assign(start=start + earliest, date=rows["date"] + shift)


def place_rows(
    rows: pd.DataFrame, naming: Naming, source: Source, context: Context, label: str = ""
) -> pd.DataFrame:
    """The rows in the period, on the days wanted. `label` is any name that the run gives itself."""
    scope = context.targets.scope
    if rows["start"].isna().all():
        raise InputError(f"{source.name} has no time that can be read. Write times as 07:15.")
    inside = rows["start"].between(scope.start * 60, scope.end * 60, inclusive="left")
    if not inside.any():
        first, last = (clock(second / 60) for second in rows["start"].agg(["min", "max"]))
        raise InputError(
            f"{source.name} runs from {first} to {last}, outside the study's period of "
            f"{scope.period}. Add output for that period."
        )
    rows = _with_places(rows[inside], naming, source, context)
    rows = rows.assign(day=_days(rows, source, context, label))
    rows = rows[rows["day"] >= 0]
    if (blank := rows["alternative"] == "").any():
        named = source.in_name("alternative") or UNNAMED
        answer = source.interview.ask("alternative", "Which alternative is this?", {}, named)
        rows = rows.assign(alternative=rows["alternative"].mask(blank, answer))
    return rows.assign(seed=rows["seed"].replace("", source.in_name("seed")))


def _with_places(
    rows: pd.DataFrame, naming: Naming, source: Source, context: Context
) -> pd.DataFrame:
    found = {name: context.gazetteer.find(name, naming) for name in rows["location"].unique()}
    unknown = [name or "(blank)" for name, places in found.items() if not places]
    if len(unknown) == len(found):
        ours = listed(place.id for place in context.targets.places)
        raise InputError(
            f"{source.name} names {listed(unknown, 4)}, but the study's locations are {ours}. "
            "Use those ids, or add a table of stations and links on the Export step or with "
            "--links."
        )
    if unknown:
        source.notes.append(f"Not in the study or its links, so not judged: {listed(unknown)}.")
    pairs = [(name, place) for name, places in found.items() for place in places]
    return rows.merge(pd.DataFrame(pairs, columns=["location", "place"]), on="location")


def _days(rows: pd.DataFrame, source: Source, context: Context, label: str) -> np.ndarray:
    """Each row's position in Targets.days; -1 for the rows of other days."""
    days = np.full(len(rows), -1)
    for name, at in rows.groupby("scenario").indices.items():
        dates = rows["date"].to_numpy()[at]
        if name:
            days[at] = _named_days(str(name), dates, source, context.targets)
        else:
            days[at] = _unnamed_days(dates, source, context, label)
    others = np.unique(rows["date"].to_numpy()[days < 0])
    dated = listed([_EPOCH + dt.timedelta(day) for day in others[~np.isnan(others)]], 4)
    if (days < 0).all():
        ours = listed([day.date for day in context.targets.days], 20)
        raise InputError(
            f"{source.name} is dated {dated}, but the representative days are {ours}. Simulate "
            "those, starting from a new template, or remove the file."
        )
    if (days < 0).any():
        source.notes.append(
            f"Passed over, as not of a representative day: {dated or 'undated rows'}."
        )
    return days if context.only is None else np.where(np.isin(days, context.only), days, -1)


def _dated(dates: np.ndarray, among: list[int], targets: Targets) -> np.ndarray:
    days = np.full(len(dates), -1)
    for at in among:
        days[dates == day_number(targets.days[at].date)] = at
    return days


def _named_days(name: str, dates: np.ndarray, source: Source, targets: Targets) -> np.ndarray:
    """A date wins over a scenario's number, which changes when the scenarios are edited."""
    days = _dated(dates, list(range(len(targets.days))), targets)
    if (undated := np.isnan(dates)).any():
        among = targets.require_days_called(name)
        if len(among) > 1:
            raise InputError(f"{source.name}: scenario {name} has several days. Date its rows.")
        days[undated] = among[0]
    for at in sorted(set(days[days >= 0].tolist()) - set(targets.days_called(name))):
        title = targets.days[at].title
        source.notes.append(f"By their date, the rows of scenario {name} are judged as {title}.")
    return days


def _unnamed_days(dates: np.ndarray, source: Source, context: Context, label: str) -> np.ndarray:
    targets, only = context.targets, context.only
    said = source.interview.given("scenario")
    everyone = list(range(len(targets.days)))
    days = _dated(dates, everyone, targets)
    if not said and (days >= 0).any():
        return days
    if len(np.unique(dates[~np.isnan(dates)])) > 1 and not (days >= 0).any():
        raise InputError(
            f"{source.name} covers several dates, and none is a representative day. Those are "
            f"{listed([day.date for day in targets.days], 20)}."
        )
    among = targets.require_days_called(said) if said else _hinted(source, targets, label) or only
    among = among or everyone
    if (dated := _dated(dates, among, targets)).max() >= 0:
        return dated
    choices = {
        str(
            day.scenario if len(targets.days_called(str(day.scenario))) == 1 else day.date
        ): day.title
        for day in targets.days
    }
    default = list(choices)[among[0]] if len(among) == 1 else None
    if said and default:
        choices = {said if key == default else key: title for key, title in choices.items()}
    why = "It does not say which representative day was simulated."
    answer = source.interview.ask("scenario", "Which scenario is it?", choices, default, why=why)
    if not (chosen := targets.days_called(answer)) or len(chosen) > 1:
        raise InputError(f"{source.name}: scenario {answer} has several days. Give one's date.")
    if not np.isnan(dates).all():
        source.notes.append(
            f"Its own date is another, but it is judged as {targets.days[chosen[0]].title}."
        )
    return np.full(len(dates), chosen[0])


def _hinted(source: Source, targets: Targets, label: str) -> list[int]:
    """The days that the run's own label or the file's name points to."""
    if key := _KEY.search(label) or _KEY.search(source.name):
        if days := targets.days_called(key[0]) or targets.days_called(key[2]):
            return days
        raise InputError(
            f"{source.name} simulates {key[2]}, which is no longer a representative day. "
            "Export the simulator files again and repeat the run, or remove the file."
        )
    hints = filter(None, (source.in_name("date"), source.in_name("scenario")))
    return next(filter(None, map(targets.days_called, hints)), [])
