"""Which representative day each row of a file simulates."""

import datetime as dt

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import caution, note
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.scenarios.calibration.simulated.file_names import DAY_KEY, in_name
from scenarist.analysis.scenarios.calibration.targets import Targets

_EPOCH = dt.date(1970, 1, 1)
# Output of days, or of a period, that the study no longer has. It is passed over with a caution.
OUT_OF_DATE = {
    "simulated.other_dates", "simulated.several_dates", "simulated.stale", "simulated.outside",
    "calibration.no_scenario",
}  # fmt: skip


def day_number(date: dt.date) -> int:
    return (date - _EPOCH).days


def days_of(
    names: np.ndarray,
    dates: np.ndarray,
    source: FileReading,
    targets: Targets,
    only: list[int] | None,
    label: str,
) -> np.ndarray:
    """The position in Targets.days of each scenario's name with each date; -1 for other days."""
    days, explained = np.full(len(dates), -1), np.zeros(len(dates), bool)
    for name in dict.fromkeys(names):
        at = names == name
        try:
            if name:
                days[at] = _named_days(name, dates[at], source, targets)
            else:
                days[at] = _unnamed_days(dates[at], source, targets, only, label)
        except InputError as error:
            if error.note.code not in OUT_OF_DATE:
                raise
            source.note(caution("simulated.not_judged", source.name, cause=error.note))
            explained |= at
    if len(others := np.unique(dates[(days < 0) & ~explained])):
        dated = [_EPOCH + dt.timedelta(day) for day in others[~np.isnan(others)]]
        if (days < 0).all():
            ours = [day.date for day in targets.days]
            cause = note("simulated.other_dates", source.name, dates=dated, ours=ours)
            source.note(caution("simulated.not_judged", source.name, cause=cause))
        else:
            source.note(note("simulated.passed_over", dates=dated or [note("simulated.undated")]))
    return days if only is None else np.where(np.isin(days, only), days, -1)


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
    dates: np.ndarray, source: FileReading, targets: Targets, only: list[int] | None, label: str
) -> np.ndarray:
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
    if key := DAY_KEY.search(label) or DAY_KEY.search(source.name):
        if days := targets.days_called(key[0]) or targets.days_called(key[2]):
            return days
        raise InputError("simulated.stale", source.name, date=key[2])
    hints = filter(None, (in_name(source.name, "date"), in_name(source.name, "scenario")))
    return next(filter(None, map(targets.days_called, hints)), [])
