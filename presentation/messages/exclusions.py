"""Why a date is left out of a study."""

from collections import Counter
from functools import partial

import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.presentation.messages import Advised, Messages, worded
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.wording import counted, listed

_SOURCES = {
    "incident": "the incident log",
    "work_zone": "the work zone log",
    "special_event": "the special event log",
    "weather": "the weather data",
}
# Reasons that differ from date to date are counted under one heading.
_CAUSES = {
    "exclusions.holiday": "Holiday",
    "exclusions.gaps": "Too many {source} readings missing",
    "exclusions.set_aside": "Set aside",
}


def _where(roadway: str, period: str, **_: object) -> str:
    return " ".join(filter(None, (roadway_name(roadway), period)))


def cause_of(reason: Note) -> str:
    if reason.code == "exclusions.elsewhere":
        return f"{cause_of(reason.values['reason'])} ({_where(**reason.values)})"
    return _CAUSES.get(reason.code, "").format(**reason.values) or worded(reason)


def detail_of(reason: Note) -> str:
    """What the reason adds to its cause."""
    return reason.values.get("detail", worded(reason)) if reason.code in _CAUSES else ""


def _too_few(dates: pd.DatetimeIndex, used: int, fewest: int, reasons: list[Note]) -> str:
    causes = Counter(map(cause_of, reasons)).most_common()
    account = "; ".join(f"{cause.lower()}: {count:,}" for cause, count in causes)
    return (
        f"Of the {counted(len(dates), 'day')} from {dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}, "
        f"{used} can be used, and a study needs at least {fewest}."
    ) + (account and f" Left out: {account}.")


def _more_days(reasons: list[Note], flag: str = "", **_: object) -> str:
    if any(reason.code == "exclusions.not_covered" for reason in reasons):
        return f"Add files for the same dates as the traffic, or ignore that source{flag}."
    return "Choose other dates, stations or another period, or add more data."


MESSAGES: Messages = {
    "outside_dates": "Outside the chosen dates",
    "weekend": "Weekend",
    "other_weekday": "Not a chosen day of the week",
    "holiday": "Holiday: {detail}",
    "by_analyst": "Left out by the analyst",
    "no_traffic": "No traffic readings",
    "not_covered": lambda sources: f"Not covered by {listed(map(_SOURCES.get, sources), 8, 'or')}",
    "no_readings": "No {source} readings in the period",
    "gaps": "{share:.0%} of the {source} readings are missing",
    "set_aside": lambda detail: "Set aside" + (detail and f": {detail}"),
    "elsewhere": lambda reason, **where: f"{worded(reason)} ({_where(**where)})",
    "too_few": Advised(_too_few, _more_days, partial(_more_days, flag=" (--ignore)")),
}
