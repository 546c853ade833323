"""What a table in no known format holds, by its name, its columns and its values together."""

import re

import numpy as np
import pandas as pd

from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.formats.format import title_text
from scenarist.analysis.readers.formats.hints import VALUE, hints, measure_hinted, mentions
from scenarist.analysis.readers.formats.layouts import EVENTS, LAYOUTS
from scenarist.analysis.readers.formats.measures import (
    is_spelled,
    says_only_whether,
    showery,
    timings,
)
from scenarist.analysis.readers.roles import PLACE_ROLES, says, spaced, unit_in
from scenarist.analysis.readers.sources.event_words import KILLED, category_in
from scenarist.analysis.readers.sources.slots import dates_across, day_slots
from scenarist.analysis.readers.sources.spread import MEASURES, is_part
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

_NAMED_FOR = {
    "work_zone": "work ?zones?|road ?works?|construction|planned closures?|wzdx",
    "special_event": "special ?events?|games|concerts",
    "incident": "incidents?|crash(es)?|accidents?|collisions?|closures?|events?|unf[aä]lle?|"
    "acidentes|accidente?s|incidenti|sin[ie]+stros|ongevallen|nehody|wypadki|дтп",
    "weather": "weather|rain(fall)?|precip\\w*|meteo|wetter|niederschlag",
    "stations": "inventory|meta(data)?|(station|site|detector|sensor) (list|locations)|locations",
}
_OF_EVENTS = (
    r"incident\w*|crash\w*|acci\w*|collision|block\w*|clos\w+|severity|clear\w*|injur\w*|fatal\w*|"
    r"acidentes?|unfall\w*|ongeval\w*|killed|casualt\w+|victim\w*|morts|muertos|heridos|"
    r"\w*(事故|肇事|사고)\w*|дтп|nehod\w*|wypad\w*|kaza\w*|\w*(ulykke|olyck)\w*|onnettomuu\w*|"
    rf"sin[ie]+stros?|{KILLED}"
)
_MANY_EVENTS = r"crashes|(acc?|inc)idente?s|collisions|unfälle|ongevallen|\w*(件数|件數|건수)"
_HOW_MANY = "count|cnt|total|num|n|anzahl|aantal|nombre|nb"
_PLACES = "stations?|sites?|sensors?|detectors?|segments?|counters?"
_PLANNED = {
    "special_event": "venue|attendance|opponent",
    "work_zone": "closures?|permits?|contractor|work",
}
_OF_TRIPS = "(travel|journey|drive|commute) ?times?|distance|origin|destination"
_ENDS = ("end", "end_date", "duration")


def named_for(table: InputTable) -> str | None:
    return unit_in(f"{table.member.stem} {table.grid.sheet}", _NAMED_FOR)


def content_of(table: InputTable, has_days: bool) -> tuple[str, bool]:
    """The likeliest content, and whether the evidence leaves no other."""
    roles = {key: table.roles_in(layout) for key, layout in LAYOUTS.items()}
    named = named_for(table)
    measures = [column for role, column in roles["detectors"].items() if role in MEASURES]
    if day_slots(table.columns) or dates_across(table.columns):
        rainy = unit_in(f"{table.columns[0]} {title_text(table)}", _NAMED_FOR) == "weather"
        return "weather" if rainy or named == "weather" else "detectors", not (named or rainy)
    timed = has_days or any(table.counted_dates()) or any(map(table.has_six_digits, table.columns))
    timed |= any(table.dated()) or bool(
        {"time", "date", "day"} & {*roles["weather"], *roles["incident"]}
    )
    placed = {"milepost", "latitude", "road", "direction", "detector", "length"} & {
        *roles["stations"]
    }
    listed = "segments" if _is_segment_list(roles["segments"]) else "stations"
    if not timed and not measures:
        return (listed if placed else "detectors"), True
    if measures and says_only_whether(table, roles["weather"].get("precipitation", "")):
        roles["weather"] = {}
    readings, signs = _readings(roles, bool(measures)), _signs_of_events(table, named)
    steps = [n for n in table.spare("duration") if len(set(table.sample(n))) == 1]  # of an interval
    hinting = (name for name in table.columns if measure_hinted(name) and name not in steps)
    hinted = {measure_hinted(n) for n in hinting if _has_figures(table, n)}
    if (
        readings == "detectors"
        and table.spare("travel ?time|journey ?time|time in seconds")
        and not signs
    ):
        # Beside travel times, a bare count is of the vehicles that were timed.
        counts = [name for name in table.columns if measure_hinted(name) == "volume"]
        if "occupancy" not in hinted and not any(says(n, "volume|vol|flow") for n in counts):
            return "probe", not counts
    if named not in EVENTS and "speed" in hinted and table.spare("travel ?time") and not readings:
        return "probe", not signs  # a flag of closures may stand beside them
    if readings and not signs and readings != "detectors":
        return readings, True
    airy = sum(hints(name, "weather") for name in table.columns) > 1 and not signs
    airy |= says(title_text(table), "weather station")
    if (
        airy
        and ("precipitation" in hinted or not hinted)
        and not {"volume", "occupancy", "station"} & roles["detectors"].keys()
    ):
        return "weather", True  # and its speed is the wind's
    # Flags of incidents and closures may stand beside readings.
    laned = [name for name in table.columns if measure_hinted(name) in MEASURES and is_part(name)]
    if (len(measures) > 1 and not signs) or (len(measures + laned) > 1 and _is_polled(table)):
        return "detectors", True
    sample, station = table.values, roles["stations"].get("station")
    places = [c for role, c in roles["detectors"].items() if role in PLACE_ROLES and not signs]
    # A log's dates come daily too, but many of its headings speak of events.
    regular = sample.beat(places) is not None and len(_of_events(table)) < 3
    varied = [name for name in measures if sample.varies(name)]
    stamps = sum(table.holds(name, TimeForm.WRITTEN) for name in table.columns)
    ended = bool(set(_ENDS) & set(roles["incident"])) or (stamps > 1 and not measures)
    slight = signs == 1 and named not in EVENTS and not readings and len({*sample.times}) > 50
    if slight and regular and _is_polled(table) and any(map(sample.varies, table.columns)):
        return "detectors", False  # a heading such as "10 minute block" makes no log of them
    if signs and not (regular and readings and (varied or readings != "detectors")):
        unmeasured = not any(map(sample.varies, table.columns))
        return "incident", signs + ended + (unmeasured or not (regular or varied)) > 1
    if signs:  # on a steady beat, with readings: a column of incidents may stand beside those
        plain = named not in EVENTS and (len(measures) > 1 or readings != "detectors" or not ended)
        return (
            (readings or "detectors", True) if plain else ("incident", signs + ended > 1 and ended)
        )
    once_each = station and sample.distinct([station]) == len(sample.cells) > 1
    once_each = once_each and sum(map(is_part, table.columns)) < 2
    counted = any(measure_hinted(n) == "volume" and sample.varies(n) for n in table.columns)
    if placed and once_each and not varied and not ended and not (counted and regular):
        return listed, named == listed or says(table.member.stem, _PLACES)
    if measures:  # counts at odd times may be those of the vehicles in each crash
        odd = not regular and roles["detectors"].get("volume") in varied and len(sample.cells) > 11
        return "detectors", named != "weather" and not odd
    said = any(hints(cell, "precipitation") for row in table.head[:20] for cell in row)
    said |= hints(title_text(table)[:500], "precipitation")
    if not hinted and ((said and table.spare(VALUE)) or (regular and showery(table))):
        return "weather", False
    if named == "weather" or ("precipitation" in hinted and "volume" not in hinted):
        return "weather", True
    # A duration is an event's or a trip's. Trips are timed on a beat, or over a distance.
    of_trips = says(" ".join([table.member.stem, *table.columns]), _OF_TRIPS)
    of_trips |= regular and len(sample.cells) > 11
    if of_trips and "travel_time" in hinted and not hinted & {"volume", "speed"}:
        return "probe", True
    titled = says(f"{table.member.stem} {table.grid.sheet}", "(travel|journey) ?times?")
    if not hinted and (titled or (timings(table) and "length" in roles["probe"])):
        return "probe", False
    if hinted & set(MEASURES) or (regular and any(map(sample.varies, table.columns))):
        return "detectors", True  # what its columns hold is settled, or asked, next
    if ended or {"type", "description"} & set(roles["incident"]):
        return "incident", ended
    return (
        "detectors" if any(hints(name, "vehicle") for name in table.columns) else "incident"
    ), False


def _has_figures(table: InputTable, name: str) -> bool:
    """Among depths, the dry hours may be said in words."""
    worded = measure_hinted(name) == "precipitation" and not table.saved_by(3)
    worded = worded and any(re.fullmatch(r"\d+[.,]\d+", text) for text in table.values.texts(name))
    return worded or len(table.values.values(name)) > 0 or is_spelled(table, name)


def _is_polled(table: InputTable) -> bool:
    """Readings come on a short beat, as many each time. A busy log's hours differ."""
    rows = np.unique(table.values.times, return_counts=True)[1]
    return (table.values.beat() or DAY) <= 3600 and bool(np.mean(rows == np.median(rows)) > 0.8)


def planned_kind(table: InputTable) -> str | None:
    """That of a log of closures, permits or fixtures which never speaks of an incident."""
    about = " ".join([table.member.stem, *table.columns])
    told = [{category_in(cell[:200]) for cell in row} - {""} for row in table.head]
    works = len(told) / 2 < sum("work_zone" in row for row in told) < len(told)  # all need no guess
    if works and "type" not in table.roles_in(LAYOUTS["incident"]):
        return None if any("incident" in row for row in told) else "work_zone"
    starts = [table.values.seconds(name) for name in table.dated()][:1]
    # Plans begin on a few round minutes, and what is unplanned on any.
    scattered = len(np.unique(np.nan_to_num(starts) // 60 % 60)) > 20
    settled = all(told) or any(row - {"work_zone"} for row in told)
    kind = None if settled or says(about, r"incidents?|crash\w*") else unit_in(about, _PLANNED)
    return None if scattered and not says(about, r"permits?|contractor|work|venue") else kind


def is_of_spells(table: InputTable) -> bool:
    """Whether a log's events are themselves rain, snow or fog."""
    kinds = pd.Series(table.sample(table.roles["type"]) if "type" in table.roles else [], dtype=str)
    spells = kinds.str.fullmatch(r"(?i)((light|heavy|dense|freezing) )?(rain|snow|fog|hail|storm)")
    return spells.sum() > len(kinds) / 2


def totals_of_events(table: InputTable) -> str | None:
    """The column that counts the events of each day or hour, where a row is no single event."""
    sample = table.values
    named = [n for n in table.spare() if sample.varies(n) and _counts_events(n)]
    # Events begin at any minute, and a log by date alone numbers them.
    if not named or np.nansum(sample.times % 3600) or "id" in table.roles:
        return None
    return next((name for name in named if sample.values(name).max() < 10_000), None)


def _counts_events(name: str) -> bool:
    """As "Total crashes" does, but not "Crash number" or "Total injured"."""
    rest = re.sub(rf"\b({_HOW_MANY}|number|no|nr|of|de|daily|all)\b", "", spaced(name)).strip()
    if not rest:
        return says(name, _HOW_MANY)
    many = says(name, _HOW_MANY) and says(rest, "(crash|accident|incident|collision)$")
    return many or says(rest, f"({_MANY_EVENTS})$")


def is_aside(table: InputTable) -> bool:
    """Whether it is a sheet that only sums up, or restates, its workbook's other sheets."""
    plain = rf"((avg|average|mean|total) )?({'|'.join(MEASURES.values())})( \(.*\))?"
    measures = [name for name in table.grid.sheets if re.fullmatch(plain, name, re.IGNORECASE)]
    restates = len(measures) > 1 and table.grid.sheet not in measures
    sums_up = len(table.grid.sheets) > 1 and says(table.grid.sheet, "summary|stats|pivot")
    return (sums_up and not any(table.dated())) or (restates and bool(dates_across(table.columns)))


def _is_segment_list(roles: dict[str, str]) -> bool:
    return "station" in roles and bool({"order", "length"} & set(roles))


def _readings(roles: dict[str, dict[str, str]], measured: bool) -> str | None:
    """What the usual names of its columns say that it measures."""
    detectors = roles["detectors"].keys()
    if "travel_time" in roles["probe"] and "volume" not in detectors:
        return "probe"
    if {"precipitation", "snow"} & roles["weather"].keys():
        both = {"volume", "occupancy"} & detectors or (measured and "station" in detectors)
        return "detectors+weather" if both else "weather"
    return "detectors" if measured else None


def _signs_of_events(table: InputTable, named: str | None) -> int:
    """How many of its name, its headings and its cells speak of events."""

    def tells_of_events(column: str) -> bool:
        cells = [cell for cell in table.sample(column)[:40] if cell.lower() != cell.upper()]
        return sum(bool(category_in(cell[:200])) for cell in cells) > 0.3 * len(table.head[:40])

    told = any(map(tells_of_events, table.columns[:100]))
    return (named in EVENTS) + bool(_of_events(table)) + told


def _of_events(table: InputTable) -> list[str]:
    return [name for name in table.columns if mentions(name, _OF_EVENTS)]
