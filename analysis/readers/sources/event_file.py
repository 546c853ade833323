"""A log of incidents, work zones or special events."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import caution, note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY, as_seconds, span_edge, span_form
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.sources import event_words
from scenarist.analysis.readers.sources.places import column_text, describe_places, text_of
from scenarist.analysis.readers.sources.roads import direction_in, each, route_in
from scenarist.analysis.readers.sources.series_file import no_times
from scenarist.analysis.readers.sources.stamps import (
    Clock,
    ask_clock,
    doubt_half_days,
    holds_dates,
    row_stamps,
)
from scenarist.analysis.readers.sources.void_rows import CALLED_OFF, void_rows, without
from scenarist.analysis.readers.strays import far_from_rest, overlong, set_aside
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm, holds_times
from scenarist.analysis.readers.totals import days_in
from scenarist.analysis.units import DURATIONS, Unit

_NUMBER = r"-?\d+([.,]\d+)*"
_UNHURT = "no|non|not|unkn\\w*|code|severity|type|id"
_LENGTHS = DURATIONS | {
    "days": Unit("d", 1 / DAY, "days"),
    "milliseconds": Unit("ms", 1000, "ms|millis(econds)?"),
}
_ONE_EVENT = [
    "start",
    "seconds",
    "kind",
    "location",
    "road",
    "direction",
    "milepost_mi",
    "latitude",
]
_PARTY = "(veh|vehicle|unit|person|party|driver|occupant) (id|no|num|number|seq\\w*)"
_NEXT_UPDATE = 6 * 3600
_YES_NO = dict.fromkeys(("y", "yes", "true"), "1") | dict.fromkeys(("n", "no", "false"), "0")
_TOTALS = {
    "incident": "incidents", "work_zone": "work_zones", "special_event": "special_events",
    "congestion": "congestion_reports", "advisory": "advisory_notices",
}  # fmt: skip


@dataclass(frozen=True)
class EventFile:
    name: str
    category: str  # of the log as a whole
    events: pd.DataFrame  # start (seconds, as written), seconds, offset, id and the tidy columns
    covers: tuple[float, float] | None  # where the file or the analyst says
    clock: Clock
    tally: Tally


def read_events(table: InputTable, category: str) -> EventFile:
    cells = table.cells(table.columns, whole_rows=True)
    cells = without(cells, void_rows(table, CALLED_OFF))
    start = row_stamps(table, cells)
    known = ~np.isnan(start.seconds)
    if not known.any():
        raise no_times(table)
    offsets = np.full(len(cells), np.nan) if start.offsets is None else start.offsets
    seconds = _lengths(table, cells, start.seconds, offsets, category)
    began = start.seconds
    if category == "incident" and "id" in table.roles and not table.known_format:
        began, seconds = _across_updates(table, text_of(table, cells, "id"), began, seconds)
    kind, description, location = (
        text_of(table, cells, r) for r in ("type", "description", "location")
    )
    words = (kind + ": " + description).where(
        (kind != "") & (description != ""), kind + description
    )
    words = words.str.replace("[\xa0_]", " ", regex=True)
    events = describe_places(table, cells, pd.DataFrame({"id": text_of(table, cells, "id")}))
    for column, find in (("road", route_in), ("direction", direction_in)):
        if column not in table.roles:
            events[column] = events[column].mask(events[column] == "", each(location, find))
    # A type such as "Hazard" stands, whatever works or delays the description goes on to mention.
    vague = kind.str.fullmatch("(?i)|other|event|unknown")
    said = each(kind.mask(vague, description), event_words.category_in)
    for column in table.spare("^(is )?(planned|scheduled)( event| flag)?$"):
        planned = column_text(cells, column).str.fullmatch("(?i)y|yes|true|1|planned|scheduled")
        said = said.mask(planned & (said == ""), "work_zone")
    events = events.assign(
        start=began,
        seconds=np.fmax(seconds, 0),
        offset=offsets,
        category=said.mask(said == "", category) if category == "incident" else category,
        lanes_blocked=_lanes_blocked(table, cells, words),
        road_lanes=each(words, event_words.lanes_of_road).astype(float),
        description=words,
        **_severity(table, cells, words),
    )
    repeated = known & cells.to_pandas().duplicated().to_numpy()
    if "id" not in table.roles and not np.nansum(start.seconds % DAY) and not table.saved_by(3):
        # With no times, one day's events may well look alike, unless the whole log comes twice.
        repeated &= cells.to_pandas().duplicated(keep=False).all()
    tally = Tally()
    tally.add(findings.REPEATED, None, start.seconds, repeated)
    tally.add(findings.NO_END, None, start.seconds, known & ~repeated & np.isnan(seconds))
    tally.add(findings.ENDS_FIRST, None, start.seconds, known & ~repeated & (seconds < 0))
    column = table.roles.get("time") or table.roles["date"]
    if cells[column].null_count:
        table.count_unread(column, [("", cells[column].null_count)])
    doubt_half_days(table, start.seconds)
    clock = ask_clock(table, offsets)
    events = _without_strays(table, events[known & ~repeated], tally)
    # Of an event's rows for each person or update, the worst injury and blockage are the event's.
    named, same = events["id"] != "", ["id", "start", "road", "direction"]
    events = pd.concat([_at_worst(events[named], same), events[~named]]).sort_index()
    if category == "incident" and not table.known_format:
        alike = events.assign(kind=kind, location=location).loc[events.index]
        if _has_rows_for_parties(table, alike[~(named & events.duplicated(same))]):
            events = _at_worst(alike, _ONE_EVENT).drop_duplicates(_ONE_EVENT)[events.columns]
            named = named[events.index]
    again = named & events.duplicated(same, keep="last")
    counts = events.loc[~again, "category"].value_counts()
    table.totals = {_TOTALS[str(kind)]: count for kind, count in counts.items()}
    table.totals |= {"days": days_in(events["start"].to_numpy())}
    return EventFile(table.name, category, events, _ask_covers(table), clock, tally)


def _at_worst(events: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    worst = events.groupby(keys, dropna=False)[["severity_level", "lanes_blocked"]].transform("max")
    return events.assign(**worst)


def _has_rows_for_parties(table: InputTable, events: pd.DataFrame) -> bool:
    """Separate events share a time and a place no oftener than they come one tick apart."""
    if "id" in table.roles and not (table.spare(_PARTY) and events["id"].is_unique):
        return False
    tick = max(np.gcd.reduce(events["start"].to_numpy("int64")), 60)
    gaps = events.sort_values("start").groupby(_ONE_EVENT[1:], dropna=False)["start"].diff()
    shared, chance = int((gaps == 0).sum()), gaps.between(1, tick).sum()
    if tick > 900 or shared <= max(5 * chance, 0.03 * len(events), 2):
        return False
    text, why = note("corridor.same_start"), note("corridor.share_a_start", n=shared)
    return table.ask("same_start", text, ("one", "several"), why=why, proposed="one") == "one"


def _across_updates(
    table: InputTable, ids: pd.Series, start: np.ndarray, seconds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Starts and lengths, where a log gives each update of an event its own time."""
    rows = pd.DataFrame({"id": ids, "start": start, "end": start + np.fmax(seconds, 0)})
    rows = rows.sort_values(["id", "start"])
    gaps = rows.groupby("id")["start"].diff().where(rows["id"] != "")
    soon = gaps <= _NEXT_UPDATE  # some logs number each day's events afresh
    if (soon & (gaps > 0)).mean() < 0.2 or ids.nunique() < 5:
        return start, seconds
    table.guess("id", table.roles["id"], note("corridor.updates", column=table.roles["id"]))
    events = rows.groupby((~soon).cumsum())
    first = events["start"].transform("min").sort_index().to_numpy()
    lengths = events["end"].transform("max").sort_index().to_numpy() - first
    return first, np.where(lengths > 0, lengths, seconds)


def _without_strays(table: InputTable, events: pd.DataFrame, tally: Tally) -> pd.DataFrame:
    start, seconds = events["start"].to_numpy(), events["seconds"].to_numpy()
    far = far_from_rest(start, sparse=True)
    long = overlong(seconds, events["category"].to_numpy()) & ~far
    if (far | long).all() or not set_aside(
        table, np.column_stack([start, start + seconds])[far | long]
    ):
        return events
    tally.add(findings.STRAY, None, start, far)
    tally.add(findings.OVERLONG, None, start, long)
    return events[~far & ~long]


def _lengths(
    table: InputTable, cells: pa.Table, start: np.ndarray, offsets: np.ndarray, category: str
) -> np.ndarray:
    """Seconds from start to end: by the stamps where there are both, else by the duration."""
    roles, seconds = table.roles, np.full(len(cells), np.nan)
    if "end" not in roles and "time" in roles and span_form(table.sample(roles["time"])):
        ends = span_edge(cells[roles["time"]].combine_chunks(), "end")
        if holds_times(ends[:20].drop_null().to_pylist(), TimeForm.STAMP):
            return table.times("end", pa.table({"end": ends})).seconds - start
        return (table.clock("end", pa.table({"end": ends})).seconds - start) % DAY
    if not {"end", "end_date", "duration"} & set(roles):
        table.note(note("corridor.no_ends"))
    if "end" in roles and "end_date" not in roles and not holds_dates(table, roles["end"]):
        # A time of day alone. One before the start is on the next day, unless that is nearly a day.
        seconds = table.clock(roles["end"], cells).seconds - start % DAY
        seconds = np.where(seconds < -DAY / 4, seconds + DAY, seconds)
    elif "end" in roles or "end_date" in roles:
        end = row_stamps(table, cells, "end", "end_date")
        seconds = end.seconds - start
        if end.offsets is not None:
            seconds -= np.nan_to_num(end.offsets - offsets)
    untimed = np.nansum(start % DAY) == 0 or (
        "time" not in roles and "date" in roles and table.values.is_date_only(roles["date"])
    )
    if untimed and np.nansum(seconds % DAY) == 0 and "duration" not in roles:
        # Few incidents last a day, so a column of times may have been missed.
        if category == "incident" and any(_may_be_clock(table, name) for name in table.spare()):
            table.guess("time", "", note("corridor.whole_days"))
        table.note(note("corridor.whole_days"))
        return np.nan_to_num(seconds) + DAY
    if "duration" in roles and np.isnan(seconds).any():
        seconds = np.where(np.isnan(seconds), _durations(table, cells), seconds)
    return seconds


def _may_be_clock(table: InputTable, column: str) -> bool:
    cells = set(table.sample(column))
    return len(cells) > 5 and all(re.match(r"\d", cell) and len(cell) < 20 for cell in cells)


def _durations(table: InputTable, cells: pa.Table) -> np.ndarray:
    column, text = table.roles["duration"], text_of(table, cells, "duration")
    if says(column, "h?h ?mm") and not text.str.contains(":").any():  # 130 or 1.30
        figures = _figures(text) * (100 if text.str.contains("[.,]").any() else 1)
        return 60 * (figures.round() // 100 * 60 + figures.round() % 100).to_numpy()
    if says(column, "(?<!h )mm ss"):
        text = text.str.replace(r"^(\d+):(\d\d)$", r"\1 m \2 s", regex=True)
    plain = text.str.fullmatch(_NUMBER).to_numpy()
    seconds = each(text, event_words.seconds_in).to_numpy(float, copy=True)
    if plain.any():
        values = table.numbers(column, cells.filter(plain))
        # A typical incident lasts well over 4 minutes and well under 4 hours.
        likely = "minutes" if 4 < np.median(values) < 240 else None
        other = "hours" if np.median(values) <= 4 else "seconds"
        other = "days" if 0 < np.median(values) < 0.1 else other  # as a spreadsheet holds a time
        unit = table.ask_unit("duration_unit", column, _LENGTHS, likely, other)
        seconds[plain] = values * unit.size
    return np.where(seconds < 20 * 365 * DAY, seconds, np.nan)


def _lanes_blocked(table: InputTable, cells: pa.Table, words: pd.Series) -> np.ndarray:
    logged = text_of(table, cells, "lanes_blocked")
    figures = _figures(logged)
    if logged.str.fullmatch(r"\d([,;&] ?[1-9])+").any():  # then its figures name lanes
        figures = logged.str.count("[1-9]").where(logged.str.fullmatch(r"[\d,;& ]+"))
    lanes = figures.where(figures.between(0, 20)).fillna(each(logged, event_words.lanes_logged))
    described = each(words, event_words.lanes_in)
    if (lanes.isna() & described.notna()).any():
        table.note(note("corridor.lanes_described"))
    elif "lanes_blocked" not in table.roles:
        table.note(note("corridor.no_lanes"))
    return lanes.fillna(described).to_numpy(float)


def _severity(table: InputTable, cells: pa.Table, words: pd.Series) -> dict[str, pd.Series]:
    logged = text_of(table, cells, "severity")
    level, figures = each(logged, event_words.level_of_code).astype(float), _figures(logged)
    figures = figures.where(figures.between(0, 10))  # 99 is "unknown", and must not set the scale
    killed, injured = (_harmed(table, cells, h) for h in (event_words.KILLED, event_words.INJURED))
    if killed is not None:
        level = level.mask(level.isna() & killed, 3)
    if killed is not None and injured is not None:
        level = level.mask(level.isna() & injured, 2)
        level = level.fillna(1 if "severity" in table.roles else np.nan)
    elif figures.notna().any():
        # Most events are slight, so a scale whose top is the usual figure runs the other way.
        known = figures.dropna()
        upturned = len(known) >= 20 and 0.5 < (known == known.max()).mean() < 1
        usual, why = None if upturned else "highest", note("corridor.mostly_highest")
        text, ends = note("corridor.worst"), ("highest", "lowest")
        worst = table.ask("worst_severity", text, ends, usual, why=why, proposed="lowest")
        top = max(figures.max(), 3)
        rank = figures if worst == "highest" else top + 1 - figures
        level = level.fillna((1 + 2 * (rank - 1) / (top - 1)).round().clip(1, 3))
    unread = logged[level.isna() & (logged != "")]
    if len(unread) > 0.1 * len(logged):
        column = table.roles["severity"]
        table.note(caution("corridor.severity_unread", column=column, example=unread.iloc[0]))
    described = each(words, event_words.level_in).astype(float)
    if injured is not None and not table.saved_by(3):
        level = level.mask(level.isna() & injured & ~(described > 2), 2)
    if (level.isna() & described.notna()).any():
        table.note(note("corridor.severity_described"))
    return {"severity": logged, "severity_level": level.fillna(described)}


def _harmed(table: InputTable, cells: pa.Table, harm: str) -> pd.Series | None:
    """Counts of the killed and the injured need no scale, as a severity's number does."""
    named = [] if "severity" in table.chosen_columns else table.spare(harm)
    texts = (column_text(cells, n).str.lower() for n in named if not says(n, _UNHURT))
    counts = [n for text in texts if (n := _figures(text.replace(_YES_NO))).notna().any()]
    return pd.concat(counts, axis=1).gt(0).any(axis=1) if counts else None


def _figures(text: pd.Series) -> pd.Series:
    return pd.to_numeric(text.str.replace(",", "."), errors="coerce").astype(float)


def _ask_covers(table: InputTable) -> tuple[float, float] | None:
    answer = table.ask("covers", note("corridor.covers"), (), "auto")
    if answer == "auto":
        return None
    try:
        first, last = as_seconds(re.findall(r"\d{4}-\d\d-\d\d", answer))
    except ValueError:
        first, last = 1, 0
    if first > last:
        raise InputError("corridor.bad_covers", table.name, given=answer)
    return first, last + DAY
