"""What is asked, assumed or refused in reading a corridor's files."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.roles import content_title
from scenarist.presentation.wording import counted, listed, lowered

_CLOCKS = {
    "local": "the local clock",
    "utc": "UTC",
    "standard": "local standard time",
    "offset": "a stated offset from UTC",
}
CHOICES = {
    "measure": {"volume": "Volumes", "speed": "Speeds", "occupancy": "Occupancies"},
    "repeats": {"add": "Parts to add up", "first": "Versions of one"},
    "held": {"whole": "The rows' total", "share": "One row's part"},
    "absent": {"zero": "No vehicles", "missing": "Not measured"},
    "void": {"leave-out": "Left out", "keep": "Kept"},
    "same_start": {"one": "One event", "several": "Separate events"},
    "half_days": {"in-turn": "AM, then PM", "as-written": "As written"},
    "shape": {"plain": "Rearranged", "as-written": "As written"},
    "rows": {"interval": "One interval", "vehicle": "One vehicle"},
    "counts": {"add": "Added to volume", "ignore": "Left out"},
    "blanks": {"dry": "Dry", "missing": "Not measured"},
    "strays": {"set-aside": "Set aside", "keep": "Kept"},
    "station_from": {
        "one": "Nothing: all one",
        "file": "File or sheet",
        "folder": "Folder or book",
        "path": "Folder and file",
    },
    "worst": {"highest": "Highest number", "lowest": "Lowest number"},
    "totals": {
        "separate": "Interval's rain",
        "running": "Rain this hour",
        "accumulated": "Rain since reset",
    },
}


def _set_aside(n: int, rows: list[list[str]]) -> str:
    named = [" to ".join(dict.fromkeys(row)).replace("T", " ") for row in rows]
    more = f", and {n - len(rows):,} more" * (n > len(rows))
    return f"Set aside {counted(n, 'row')} far out of line with the rest: {'; '.join(named)}{more}."


MESSAGES: Messages = {
    "holds": Advised(
        lambda content, **_: (
            f"What does this file hold? Taken as: {lowered(content_title(content))}."
        ),
        "",
        "(Or give --answer content=KIND.)",
    ),
    "holds_what": Advised(
        "{file}: what does this file hold? It has no column of volumes, speeds, travel times or "
        "precipitation by a known name, and is not plainly a log of events. {listing}.",
        "Choose what it holds, and its columns, under the file; or leave it out.",
        "Answer with --answer content=KIND ({choices:list 12 or}; or skip to leave it out), and "
        "name its columns as in --column volume=NAME.",
    ),
    "aside": "Skipped: it only sums up or restates the workbook's other sheets.",
    "left_over": "It also has counts in {columns:list}.",
    "left_out": "Nothing was read from {columns:list}, which could hold a measure.",
    "other_versions": "Left out as another version of a measure: {columns:list}.",
    "unused": "Not used: {columns:list}.",
    "date": "What is the date of its readings?",
    "iso_weeks": "{column} was taken as the ISO week, whose first day is Monday.",
    "no_date": "It has no column of dates.",
    "bad_date": "{file}: write its date like 2024-03-31, not {given!r:.60}.",
    "strays": "What of rows that are far out of line?",
    "set_aside": Advised(
        _set_aside,
        "If they are right, keep them under the file.",
        "If they are right, add --answer strays=keep.",
    ),
    "not_needed": "Skipped: the study needs nothing from it.",
    "no_times": "{file}: no row has a date and time that can be read; {column} begins with "
    "{example!r:.60}. Write times like 2024-03-31 07:15, or choose another column.",
    "no_year": "{file}: the dates in {column} have no year, as in {example!r:.60}. Add a column of "
    "whole dates, such as 2024-03-31.",
    "times_unread": "Many times in {column} cannot be read, such as {example!r:.60}. Their rows "
    "were left out.",
    "repeated_places": "{n:# row repeats/rows repeat} a place, which counts once.",
    # Traffic
    "measure": "What do the cells hold?",
    "measure_unsaid": "Nothing says what was measured.",
    "stations_across": "Each of the columns {columns:list 4} was taken as a station.",
    "segments_across": "Each of the columns {columns:list 4} was taken as a segment.",
    "shared_by_parts": "Each of {columns:list 4} was taken as a volume, with the {shared:list}.",
    "sections": "It has {n} sections, whose headings give the {columns:list}.",
    "calendar": "The columns {columns:list 3} are parts of a date.",
    "half_day_rows": "The columns {columns:list 3} are hours of the half day that {column} marks.",
    "lettered": lambda columns: (
        listed(f"{name} was taken as the {measure}" for measure, name in columns.items())
        + " of one station, and likewise the other columns."
    ),
    "side_by_side": "It has {n} tables side by side.",
    "shape": "What of its layout?",
    "classes_added": "The volume is the sum of {columns:list 4}.",
    "counts": "What of its other counts?",
    "rows": "What is a row?",
    "no_counts": "It has no counts, and its rows keep to no interval.",
    "station_from": "What names the station?",
    "names_differ": "It names no station, and its name differs from those of other such files.",
    "versions": "{differ} They differ in {column} too.",
    "measure_column": "column of volumes, speeds, travel times or precipitation",
    "probe_column": "column of travel times or speeds",
    "roads": "Roads to read (I-5, 405 or all)",
    "no_road": "{file} has no readings on {roads:list}. Name another road.",
    "repeats": "What are rows that share a place and a time?",
    "differ": "Readings differ at {n:# time}, such as {example}. Of versions, the first is kept.",
    "held": "What is a value that spans rows?",
    "held_for": "Each value stands in {n} rows in turn.",
    "rolling": "The values overlap, as sums of the last {n} rows do.",
    "named_span": "{column} is named for {minutes:# minute}, which is not the time between rows.",
    "absent": "What does a missing row mean?",
    "never_zero": "Its counts are often 1 and never 0, and some intervals have no row.",
    "void": "What of rows marked as void?",
    "marked_void": "{column} marks some rows as {words:list}.",
    "half_days": "What of hours that come twice?",
    "no_halves": "Its hours run only from 1 to 12, with no AM or PM.",
    "halves_lost": "Its hours run only from 1 to 12, so any evening was taken for morning. If it "
    "has evenings, save the times with AM and PM, or on the 24-hour clock.",
    "parts": "Rows that share a place and a time were taken as parts of one reading.",
    "long_interval": "Readings are kept at {minutes} minutes, the longest interval in the files.",
    "too_many": Advised(
        "{file} takes the study past {most:,} intervals of readings.",
        "Keep one corridor: name its road under each file, or export less.",
        "Keep one corridor: name its road with --answer roads=I-5, or export less.",
    ),
    "no_lengths": "{file} has speeds but no travel times, and no file gives its segments' lengths. "
    "Add the identification file that came with it.",
    "columns_move": "{file} has a second header, in which {columns:list} change places. Give each "
    "part as a file of its own.",
    "mostly_impossible": "Most of its readings are impossible or unreadable, and were left out.",
    "total_class": "In {column}, {name} equals the others together, so it was not added.",
    # Events
    "spells": Advised(
        "{file} lists spells of weather, which are neither incidents nor a gauge's readings. Use "
        "hourly or daily precipitation instead.",
        "Leave it out; or, to count them as events, choose what it holds.",
        "Leave it out with --answer content=skip, or count them with --answer content=incident.",
    ),
    "event_totals": Advised(
        "{file} gives totals of events ({column}), which do not say when each began. Use a log "
        "with a row for each event instead.",
        "Leave it out; or, if each row is one event, choose what it holds.",
        "Leave it out with --answer content=skip; or, if each row is one event, give "
        "--answer content=incident.",
    ),
    "no_ends": Advised("No column of ends or durations was found.", "If there is one, choose it."),
    "updates": "Rows with one {column} were taken as one event, from the first to the last.",
    "same_start": "What are rows that share a start?",
    "share_a_start": "{n:# row has/rows have} another's start and place, too many for chance.",
    "end_found": "{column} was taken as the end: it follows the start as an end would.",
    "whole_days": "The log has dates without times, so each event takes its whole days.",
    "lanes_described": "Where no lanes blocked are logged, they were taken from the description.",
    "no_lanes": "The log does not say how many lanes were blocked.",
    "worst": "Which severity is the worst?",
    "mostly_highest": "Most of its events have the highest number for severity.",
    "severity_described": "Where no severity is logged, it was taken from the type or description.",
    "severity_unread": "{column} has codes that give no severity, such as {example!r:.40}.",
    "covers": "Dates covered (from..to, or auto)",
    "bad_covers": "{file}: write the dates covered like 2024-01-01..2024-12-31, not {given!r:.60}.",
    # Weather
    "rain_column": lambda isd: "column of precipitation" + " (AA1)" * isd,
    "no_rain": "{file} has no reading of precipitation. Use another file, or remove it.",
    "only_whether": Advised(
        "{file}: {column} says only whether it rained, not how much. Use a file of depths.",
        "If these are depths, choose that column under the file.",
        "If these are depths, give --column precipitation=NAME.",
    ),
    "element": "Which element is the rain?",
    "elements": "It has a row for each element in {column}.",
    "no_offset": "{file} has lost its utc_offset_seconds. Download it again.",
    "clock_unsaid": "Its source gives UTC unless asked for another clock, and does not say.",
    "clock_in_title": "It speaks of a clock other than the local one.",
    "clock_shifted": "Its daily rise and fall comes at the wrong hours for a local clock.",
    "clock_unshifted": "Its times are marked as UTC, yet as written its traffic is least at night.",
    "daily": "These are daily totals: they cannot say which hours were wet.",
    "read_mornings": "Its gauge is read each morning, so most of that rain fell the day before.",
    "rain_ends": "Weather stations usually report the rain that fell before each time.",
    "publisher_ends": "Its publisher stamps each interval with its end.",
    "to_midnight": "Its times begin one interval after midnight, as the ends of intervals would.",
    "daily_totals": "{n:# row totals/rows total} a day's other rows, and so add no rain.",
    "rain_rate": "{column} is a rate, and was turned into the depth in each interval.",
    "rain_starts": "Each time was taken as the start of the interval in which its rain fell.",
    "totals": "What does a report give?",
    "extra_reports": "It has extra reports between its hourly ones.",
    "rising": "Its depths hold or rise, and seldom fall.",
    "blanks_dry": "The station reports precipitation only when there is some: blanks are dry.",
    "blanks": "What is a blank depth?",
    "no_zeros": "Most of its depths are blank or negative, and few or none are zero.",
    "gauge": "Which weather station should be used?",
    "gauges": "It holds {n:,} weather stations, which must not be added up.",
    "one_gauge": "{name} ({n:,} readings)",
    "weather_in_part": "{file} is used only where the other weather files have no reading.",
    "weather_unused": "{file} is used nowhere: another weather file is finer or fuller.",
    # Clocks
    "zone": "What is the corridor's time zone, such as America/Chicago?",
    "zone_needed": lambda clock: (
        f"Its times are on {_CLOCKS[clock]}, and no file names the local zone."
    ),
    "no_zone": "There is no time zone called {name!r:.60}. Use a name such as America/Chicago.",
    "stay": Advised(
        lambda clock: f"Times stay on {_CLOCKS[clock]}, as in the files.",
        "Give the time zone to get local times.",
    ),
    "moved": lambda names, clock, zone: (
        f"{listed(names, 3)}: moved from {_CLOCKS[clock]} to the wall clock of {zone}."
    ),
    "winter": "Standard time was taken as the wall clock, as it is in a northern winter.",
    "as_written": "Times were taken as written, on the corridor's wall clock.",
}
