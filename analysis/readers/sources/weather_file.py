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
from scenarist.analysis.readers.formats.measures import says_only_whether
from scenarist.analysis.readers.numbers import stands_for_none
from scenarist.analysis.readers.roles import column_named, says, unit_in
from scenarist.analysis.readers.sources import noaa
from scenarist.analysis.readers.sources.noaa import HOUR
from scenarist.analysis.readers.sources.places import numbers_of, text_of
from scenarist.analysis.readers.sources.series_file import no_times
from scenarist.analysis.readers.sources.slots import spread_columns, times_across
from scenarist.analysis.readers.sources.stamps import (
    Clock,
    row_stamps,
)
from scenarist.analysis.readers.sources.void_rows import UNOBSERVED, void_rows, without
from scenarist.analysis.readers.sources.weather_spans import depth_spans
from scenarist.analysis.readers.sources.weather_words import said_in
from scenarist.analysis.readers.strays import far_from_rest, set_aside
from scenarist.analysis.readers.table import CELL_UNIT, InputTable
from scenarist.analysis.readers.totals import days_in
from scenarist.analysis.units import DEPTHS, Unit

_RAIN_WORDS = r"(?:^|[^A-Z])(?:TS|SH|FZ)?RA|\b[Rr]ain\b"
_MISSING = (99.99, 999.9, 999.99, 9999, 9999.9, 99999, -999, -9999)
_PERIOD = "period .*(days|hours|hrs)|(hour|day) count"
_WETTEST_YEAR = 120  # inches, but for rain forests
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
    spans, clock = depth_spans(table, reports, period)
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
