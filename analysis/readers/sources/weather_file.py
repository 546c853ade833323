"""A table of weather reports to depths over spans of time, for each gauge in it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.country import signs_in
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.formats.hints import hints
from scenarist.analysis.readers.formats.measures import keeps_rising, says_only_whether
from scenarist.analysis.readers.numbers import stands_for_none
from scenarist.analysis.readers.roles import column_named, says, unit_in
from scenarist.analysis.readers.sources import noaa
from scenarist.analysis.readers.sources.noaa import HOUR
from scenarist.analysis.readers.sources.places import numbers_of, text_of
from scenarist.analysis.readers.sources.series_file import no_times
from scenarist.analysis.readers.sources.slots import spread_columns, times_across
from scenarist.analysis.readers.sources.spans import ask_held, depth_span
from scenarist.analysis.readers.sources.stamps import (
    Clock,
    ask_clock,
    ask_stamped_at_end,
    commonest_step,
    doubt_half_days,
    row_stamps,
    warmest_at_night,
)
from scenarist.analysis.readers.sources.void_rows import UNOBSERVED, void_rows, without
from scenarist.analysis.readers.sources.weather_words import SAID, said_in
from scenarist.analysis.readers.strays import far_from_rest, set_aside
from scenarist.analysis.readers.table import CELL_UNIT, InputTable
from scenarist.analysis.readers.totals import days_in
from scenarist.analysis.units import DEPTHS, Unit

_RAIN_WORDS = r"(?:^|[^A-Z])(?:TS|SH|FZ)?RA|\b[Rr]ain\b"
_MISSING = (99.99, 999.9, 999.99, 9999, 9999.9, 99999, -999, -9999)
_RATE = "rate|intensity|(mm|in|inch|inches) (per )?(h|hr|hour)"
_FLUX = "kg m ?2 s( 1)?|mm (per )?s(ec)?|flux"
_PERIOD = "period .*(days|hours|hrs)|(hour|day) count"
_WETTEST_YEAR = 120  # inches, but for rain forests
_MOST_BY_HAND, _PLAIN = 6, r"precip\w*|rain\w*"  # columns, and the words for their depth
_TRACE = 1e-3  # below this is the Mesonet's number for a trace
_MOST_METRES = 0.05  # of rain in a reading


@dataclass(frozen=True)
class WeatherFile:
    name: str
    # gauge, start (seconds, as written), seconds, offset, depth and snow (inches), and said_wet:
    # the report speaks of rain, and gives not even a trace. Also weather_words.SAID.
    spans: pd.DataFrame
    gauges: pd.DataFrame  # by gauge: name, latitude, longitude
    clock: Clock
    tally: Tally


def read_weather(table: InputTable) -> WeatherFile:
    roles, layout, tally = table.roles, table.stated.get("layout"), Tally()
    across = {} if table.known_format else times_across(table)
    if across:
        roles["precipitation"] = next(iter(across))
    if "precipitation" not in roles and "snow" not in roles:
        raise table.lacks(note("corridor.rain_column", isd=layout == "isd"), "precipitation")
    if says_only_whether(table, roles.get("precipitation", "")):
        raise InputError("corridor.only_whether", table.name, column=roles["precipitation"])
    extra = [column_named(name, table.columns) for name in noaa.EXTRA_COLUMNS]
    extra += table.spare(_PERIOD)
    void = void_rows(table, UNOBSERVED)
    if element := table.stated.get("element"):
        void.append((roles["measure_name"], element.__ne__))
    cells = table.cells(
        [*roles.values(), *filter(None, extra), *across, *dict(void)], whole_rows=True
    )
    cells = without(cells, void)
    if layout == "ghcn" and column_named("ELEMENT", table.columns):  # a row for each measure
        checked = noaa.extra_text(cells, "Quality Flag") == ""
        cells = cells.filter(pa.array(checked & (noaa.extra_text(cells, "ELEMENT") == "PRCP")))
    if table.unread.get("", (0, ""))[1].startswith("time,"):  # Open-Meteo's wider daily block
        del table.unread[""]
    reports, period = _reports(table, cells)
    if across:  # a report for each cell
        depths = {start: _depths(table, cells, n)[0][reports.index] for n, start in across.items()}
        reports = pd.concat(
            reports.assign(time=reports["time"] + s, depth=d) for s, d in depths.items()
        )
    time = reports["time"].to_numpy()
    for role, measure in (("precipitation", "depth"), ("snow", "snow")):
        flagged = noaa.flagged(table, cells, roles.get(role, ""))[reports.index]
        flagged = flagged | _of_longer_periods(table, cells)[reports.index]
        coded = reports[measure].isin(_MISSING) | stands_for_none(reports[measure].to_numpy())
        flagged = flagged | (coded.to_numpy() & (layout != "hpcp"))
        tally.add(findings.FLAGGED, None, time, flagged)
        reports[measure] = reports[measure].mask(flagged)
    stray = far_from_rest(time, sparse=layout == "hpcp")
    if set_aside(table, np.column_stack([time[stray]] * 2)):
        tally.add(findings.STRAY, None, time, stray)
        reports = reports[~stray]
    about = {role: text_of(table, cells, role) for role in ("station", "name")}
    about |= {role: numbers_of(table, cells, role) for role in ("latitude", "longitude")}
    gauges = pd.DataFrame(about).loc[reports.index].groupby("station").first()
    if layout == "hpcp":
        reports = noaa.hpcp_hours(reports, noaa.extra_text(cells, "Measurement Flag"), tally)
    days = None
    if layout == "lcd":
        total = column_named("DAILYPrecip", table.columns) or "DailyPrecipitation"
        daily = {"depth": total, "snow": "DailySnowfall"}
        days = reports.assign(
            **{k: _depths(table, cells, name)[0][reports.index] for k, name in daily.items()}
        )
        days = days[days["type"] == "SOD"]
        if reports["depth"].isna().all() and days["depth"].notna().any():
            reports, days = days.assign(time=days["time"] // DAY * DAY), None
    if reports[["depth", "snow"]].isna().all(axis=None):
        raise InputError("corridor.no_rain", table.name)
    spans, clock = _spans(table, reports, period)
    unit = _depth_unit(table, spans)
    # Archives that count rain in tenths of a millimetre count snow in whole ones.
    snow = unit_in(roles.get("snow", ""), DEPTHS) or ("mm" if unit == DEPTHS["tenths-mm"] else "")
    spans["depth"] *= (inches := unit.size)
    spans["snow"] *= DEPTHS.get(snow, unit).size
    _drop_impossible(spans, tally)
    if days is not None:
        days = days.assign(depth=days["depth"] * inches, snow=days["snow"] * inches)
        spans = noaa.with_daily_summaries(spans, days, tally)
    totals = {"days": days_in(spans["start"].to_numpy()), "rain_in": float(spans["depth"].sum())}
    table.totals = {**(totals if len(gauges) == 1 else {"gauges": len(gauges)}), **table.totals}
    return WeatherFile(table.name, spans, gauges, clock, tally)


def _of_longer_periods(table: InputTable, cells: pa.Table) -> np.ndarray:
    """Among single hours or days, the rows that total several of them."""
    for name in table.spare(_PERIOD):
        if np.median([0, *table.values.values(name)]) == 1:
            return table.numbers(name, cells) > 1
    return np.zeros(len(cells), bool)


def _reports(table: InputTable, cells: pa.Table) -> tuple[pd.DataFrame, int | None]:
    """A row for each report, and the seconds that each covers where the format says."""
    roles, stated = table.roles, table.stated
    stamps, period = row_stamps(table, cells), None
    if np.isnan(stamps.seconds).all():
        raise no_times(table)
    trace = np.zeros(len(cells), bool)
    if stated.get("layout") == "isd":
        depth, period = noaa.isd_depths(table, cells)
    else:
        depth, trace = _depths(table, cells, roles.get("precipitation", ""))
    offsets = float(stated.get("offset", "nan")) if stamps.offsets is None else stamps.offsets
    words = text_of(table, cells, "conditions")
    if stated.get("layout") == "gsod":
        words = noaa.gsod_words(words)
    raining = words.str.contains(_RAIN_WORDS)
    if "conditions_2" in roles:
        words += " " + text_of(table, cells, "conditions_2")
    # An airport's report has no code when there is nothing to report.
    blank_is_clear = "conditions" in roles and stated.get("totals") == "running"
    reports = pd.DataFrame(
        {
            "gauge": text_of(table, cells, "station"),
            "time": stamps.seconds,
            "offset": offsets,
            "depth": depth,
            "snow": _depths(table, cells, roles.get("snow", ""))[0],
            "type": text_of(table, cells, "report_type").str.replace("-", ""),
            "said_wet": raining & ~trace,
            **said_in(words, blank_is_clear),
        }
    )
    if "offset" in stated and "time" in roles:  # Open-Meteo's daily block follows its hourly one
        timed = text_of(table, cells, "time").str.contains(":")
        reports = reports[timed] if timed.any() else reports
    return reports.dropna(subset="time"), period


def _depths(table: InputTable, cells: pa.Table, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Depths, and which are traces. A trace is dry, and a suspect value ("0.06s") stands."""
    text = noaa.extra_text(cells, name)
    trace = text.str.fullmatch(r"(?i)ts?|tr|ip|trace( of .*)?|следы .*").to_numpy()
    trace = trace | (text == table.stated.get("trace")).to_numpy()
    dry = text.str.fullmatch("(?i)no (precip\\w*|rain)|dry|nil|осадков нет").to_numpy()
    text = text.mask(trace | dry, "0").str.replace(rf"(?i)(?<=\d)s$|{CELL_UNIT}", "", regex=True)
    values = table.numbers(name, pa.table({name: pa.array(text, pa.string())}))
    if table.known_format or (values >= _MOST_METRES).any():
        trace = trace | ((values > 0) & (values < _TRACE))
    return np.where(trace, 0, values), trace


def _spans(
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


def _depth_unit(table: InputTable, spans: pd.DataFrame) -> Unit:
    """Where the file states none, its values may leave only one."""
    column = table.roles.get("precipitation") or table.roles["snow"]
    if column in spread_columns(table.columns):
        column = " ".join([table.member.stem, table.grid.sheet]).strip()
    if says(column, "tips?|pulses?|clicks") and not table.saved_by(3):
        tip = "0.254" if signs_in(table) & {"US", "miles"} else "0.2"
        size = table.ask_factor("depth_factor", note("units.depth_in", column=column), tip)
        return Unit("", DEPTHS["mm"].factor / size)
    depths = spans["depth" if "precipitation" in table.roles else "snow"].to_numpy()
    wet, layout = depths[(depths > 0) & (depths < 999)], table.stated.get("layout")
    whole, tenths = (bool(np.allclose(wet * n, np.round(wet * n))) for n in (1, 10))
    too_deep_for_inches = 15 if spans["seconds"].max() >= DAY else 4
    likely = None
    if not len(wet):
        likely = "in"
    elif layout == "hpcp":
        likely = "hundredths-in" if whole else "in" if wet.min() < 0.2 else None
    elif not whole and (np.mean(wet > too_deep_for_inches) > 0.02 or (tenths and len(wet) >= 10)):
        likely = "mm"
    elif layout in ("ghcn", "lcd") and not tenths:  # NOAA gives millimetres to one decimal
        likely = "in"
    elif layout == "ghcn" and whole and len(wet) >= 10 and wet.max() > 100:
        likely = "tenths-mm"
    # Inches come in hundredths, and millimetres in tenths.
    metric = tenths or np.quantile(wet, 0.9) > too_deep_for_inches / 5
    yearly = wet.sum() * 365 * DAY / spans["seconds"].sum()
    metric |= wet.sum() > 12 and yearly > 3 * _WETTEST_YEAR
    for name in table.spare(r"temp\w*")[:1]:  # no air is at 45 °C for long
        warmth = np.quantile([0, *table.values.values(name)], 0.95)
        metric = not 45 < warmth < 130 and (metric or yearly > _WETTEST_YEAR)
    fine = wet.max(initial=0) < _MOST_METRES and not np.allclose(wet, wet.round(3))
    proposed = "m" if fine else "mm" if metric else "in"
    return table.ask_unit("precipitation_unit", column, DEPTHS, likely, proposed)


def _drop_impossible(spans: pd.DataFrame, tally: Tally) -> None:
    """The limits are about the world's records: 12 inches in an hour and 72 in a day."""
    most = 12 * np.maximum(spans["seconds"] / HOUR, 1) ** 0.564
    for column in ("depth", "snow"):
        wrong = ((spans[column] < 0) | (spans[column] > most)).to_numpy()
        tally.add(findings.IMPOSSIBLE, None, spans["start"].to_numpy(), wrong)
        spans.loc[wrong, column] = np.nan
