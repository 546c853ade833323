"""The span of time over which each weather report's depth fell."""

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.formats.hints import hints
from scenarist.analysis.readers.formats.measures import keeps_rising
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.sources.noaa import HOUR
from scenarist.analysis.readers.sources.spans import ask_held, depth_span
from scenarist.analysis.readers.sources.stamps import (
    Clock,
    ask_clock,
    ask_stamped_at_end,
    commonest_step,
    doubt_half_days,
    warmest_at_night,
)
from scenarist.analysis.readers.sources.weather_words import SAID
from scenarist.analysis.readers.table import InputTable

_RATE = "rate|intensity|(mm|in|inch|inches) (per )?(h|hr|hour)"
_FLUX = "kg m ?2 s( 1)?|mm (per )?s(ec)?|flux"
_MOST_BY_HAND, _PLAIN = 6, r"precip\w*|rain\w*"  # columns, and the words for their depth


def depth_spans(
    table: InputTable, reports: pd.DataFrame, period: int | None
) -> tuple[pd.DataFrame, Clock]:
    measured = reports.dropna(subset="depth").sort_values(["gauge", "time"])
    gaps = pd.Series(np.diff(measured["time"]))
    steady = len(gaps) > 20 and gaps.median() > HOUR and (gaps == gaps.median()).mean() > 0.9
    if steady and not table.known_format:  # every three hours' weather, with every twelve's rain
        reports = measured
    times = reports["time"].to_numpy()
    in_turn = reports.sort_values(["gauge", "time"])["time"].to_numpy()
    step = period or min(commonest_step(np.diff(in_turn)) or (HOUR if times[0] % DAY else DAY), DAY)
    if not table.known_format and step < DAY and not keeps_rising(measured["depth"].to_numpy()):
        reports, step = _once_in_each_span(table, reports, int(step))
        times = reports["time"].to_numpy()
    if step == DAY and not period:
        table.note(note("corridor.daily"))
        if _rate_seconds(table) == 1:
            reports = reports.assign(depth=reports["depth"] * DAY)
        mornings = np.mean(np.abs(times % DAY - 7.5 * HOUR) <= 2 * HOUR) > 0.9
        mornings &= reports["offset"].isna().all() and not table.known_format
        earlier = mornings and ask_stamped_at_end(table, note("corridor.read_mornings"))
        reports = reports.assign(start=(times // DAY - earlier) * DAY, offset=np.nan)
        clock = Clock("local", table.stated.get("zone"))
    else:
        if not table.known_format and (summaries := _daily_totals(reports)).any():
            table.note(note("corridor.daily_totals", n=int(summaries.sum())))
            reports = reports[~summaries]
        doubt_half_days(table, times)
        shifted = warmest_at_night(table, reports["time"])
        clock = ask_clock(table, reports["offset"].to_numpy(), shifted)
        column = table.roles.get("precipitation", "")
        per = _rate_seconds(table)
        # Gauges report what fell in the past hour. Models, which give rates, stamp its start.
        gauged = not per and _is_of_gauge(table, clock)
        at_end = ask_stamped_at_end(table, note("corridor.rain_ends") if gauged else None)
        if not at_end and "stamps" not in table.stated and not table.given("stamps"):
            table.note(note("corridor.rain_starts"))
        totals = _ask_totals(table, reports)
        if totals == "separate" and not table.known_format and _ask_blanks_dry(table, reports):
            reports = reports.assign(depth=np.fmax(reports["depth"], 0))
        if totals == "accumulated":
            reports, at_end = _increments(reports), True
        if totals == "running" and (period or HOUR) == HOUR:
            step = HOUR
            reports = pd.concat(_hourly(table, own) for _, own in reports.groupby("gauge"))
        elif per in (1, DAY) or (step < HOUR and (per or says(column, "h|hr|hour|1h|hourly"))):
            reports = reports.assign(depth=reports["depth"] * step / (per or HOUR))
            table.note(note("corridor.rain_rate", column=column))
        reports = reports.assign(start=reports["time"] - step * at_end)
    keys = ["gauge", "start", "offset"]
    spans = (
        reports.groupby(keys, dropna=False)[["depth", "snow", "said_wet", *SAID]]
        .max()
        .reset_index()
    )
    return spans.assign(seconds=step, said_wet=spans["said_wet"].astype(float) > 0), clock


def _rate_seconds(table: InputTable) -> int:
    """The time that the depths are a rate over; 0 if they are none."""
    column = table.roles.get("precipitation", "")
    about = f"{column} {table.legend(column)}"
    if says(about, _FLUX) and not table.saved_by(3):
        table.stated.setdefault("precipitation_unit", "mm")  # a kilogram on a square metre
        return 1
    return DAY if says(about, "(mm|in) (per )?day") else HOUR if says(about, _RATE) else 0


def _once_in_each_span(
    table: InputTable, reports: pd.DataFrame, step: int
) -> tuple[pd.DataFrame, int]:
    """Of depths that repeat or overlap, the last in each of their spans; and the span."""
    span, why = depth_span(table, reports, step)
    if not why or says(table.roles.get("precipitation", ""), _RATE) or not ask_held(table, why):
        return reports, step
    if why.code == "corridor.named_span":  # it looks back from the span's last row
        table.stated["stamps"] = "start"
    reports = reports.sort_values(["gauge", "time"])
    reports = reports.assign(time=reports["time"] // span * span)
    return reports.groupby(["gauge", "time"], as_index=False).last(), span


def _daily_totals(reports: pd.DataFrame) -> np.ndarray:
    """The rows, one a day at the same time, that hold the sum of that day's others."""
    rows = reports.reset_index(drop=True).assign(day=lambda own: own["time"] // DAY)
    by_day, clock = [rows["gauge"], rows["day"]], rows["time"] % DAY
    half = rows["depth"].groupby(by_day).transform("sum") / 2
    sums = pd.Series(np.isclose(rows["depth"], half, rtol=0.03))
    showery = (rows["depth"] > 0).groupby(by_day).transform("sum") > 2
    days = len(rows[showery].drop_duplicates(["gauge", "day"]))
    found = clock[sums & showery].value_counts()
    if found.empty or found.iloc[0] < max(0.8 * days, 2):
        return np.zeros(len(rows), bool)
    sums &= clock == found.index[0]
    return (sums & (sums.groupby(by_day).cumsum() == 1)).to_numpy()


def _is_of_gauge(table: InputTable, clock: Clock) -> bool:
    """A station's own record has other elements, or its own names or clock.

    A few columns with plain names and no title are the analyst's own table.
    """
    elements = sum(hints(name, "weather") for name in table.columns)
    exported = len(table.columns) > _MOST_BY_HAND or bool(table.header.title)
    exported |= bool(table.guesses) or not says(table.roles.get("precipitation", ""), _PLAIN)
    own = exported and (elements > 1 or clock.kind in ("utc", "standard"))
    return not table.known_format and bool(own or "precipitation" in table.guesses)


def _ask_totals(table: InputTable, reports: pd.DataFrame) -> str:
    """Airports report between the hours too, and adding those up can triple a day's rain."""
    reports = reports.dropna(subset="depth").sort_values(["gauge", "time"])
    gaps = np.diff(reports["time"])
    has_extras = commonest_step(gaps) == HOUR and np.mean((gaps > 0) & (gaps < HOUR - 600)) > 0.02
    kinds, text = ("separate", "running", "accumulated"), note("corridor.totals")
    by_storm = says(table.roles.get("precipitation", ""), "storm|event")
    if not table.known_format and (by_storm or keeps_rising(reports["depth"].to_numpy())):
        return table.ask("totals", text, kinds, why=note("corridor.rising"), proposed="accumulated")
    default = None if has_extras else "separate"
    why = note("corridor.extra_reports")
    return table.ask("totals", text, kinds, default, why=why, proposed="running")


def _increments(reports: pd.DataFrame) -> pd.DataFrame:
    """What fell since the report before. A total that drops has begun again from zero."""
    reports = reports.dropna(subset="depth").sort_values(["gauge", "time"])
    rise = reports.groupby("gauge")["depth"].diff()
    return reports.assign(depth=rise.mask(rise < 0, reports["depth"]).round(6))


def _omits_zeros(reports: pd.DataFrame) -> bool:
    depth = reports["depth"]
    return len(depth) >= 24 and (depth > 0).any() and (depth != 0).all()


def _ask_blanks_dry(table: InputTable, reports: pd.DataFrame) -> bool:
    """Some services write nothing, or -1, for a dry hour, and keep 0 for a trace."""
    depth = reports["depth"]
    if len(depth) < 24 or (depth >= 0).mean() >= 0.5 or (depth == 0).sum() >= (depth > 0).sum():
        return False
    text, why = note("corridor.blanks"), note("corridor.no_zeros")
    return table.ask("blanks", text, ("dry", "missing"), why=why, proposed="dry") == "dry"


def _hourly(table: InputTable, reports: pd.DataFrame) -> pd.DataFrame:
    """Reports moved to the end of their hour, which is when the gauge is reset."""
    if (reports["type"] == "FM15").any():
        reports = reports[reports["type"].isin(["FM15", "FM16"])]
    routine = reports[reports["type"] != "FM16"]
    if _omits_zeros(routine):
        table.note(note("corridor.blanks_dry"))
        reports = reports.assign(depth=reports["depth"].fillna(0))
    measured = routine.dropna(subset="depth")
    timed = next(each for each in (measured, routine, reports) if len(each))
    counts = ((timed["time"] // 60 - 1) % 60 + 1).value_counts()
    usual = counts.index[counts >= 0.6 * counts.max()]
    # Five-minute reports fall on round minutes; the routine one, such as :53, seldom does.
    reset = 60 * max(
        usual, key=lambda minute: (minute > 45 and minute % 5 != 0, minute < 60, minute)
    )
    reports = reports.assign(
        time=np.ceil((reports["time"] // 60 * 60 - reset) / HOUR) * HOUR + reset
    )
    reports[SAID] = reports.groupby("time")[SAID].transform("max")
    # A special report's depth counts only in an hour whose routine report has none.
    is_routine = (reports["type"] == "FM15") & reports["depth"].notna()
    return reports[is_routine | ~reports["time"].isin(reports["time"][is_routine])]
