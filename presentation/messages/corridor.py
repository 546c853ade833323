"""What is asked, assumed or refused in reading a corridor's files."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import listed

_CLOCKS = {
    "local": "the local clock",
    "utc": "UTC",
    "standard": "local standard time",
    "offset": "a stated offset from UTC",
}
CHOICES = {
    "measure": {"volume": "Volumes", "speed": "Speeds", "occupancy": "Occupancies"},
    "repeats": {"add": "Parts, such as lanes: add", "first": "Versions: keep the first"},
    "worst": {"highest": "The highest number", "lowest": "The lowest number"},
    "totals": {"separate": "Rain in its own interval", "running": "The hour's rain so far"},
}

MESSAGES: Messages = {
    "not_needed": "Skipped: the study needs nothing from it.",
    "no_times": "{file}: no row has a date and time that can be read; {column} begins with "
    "{example!r:.60}. Write times like 2024-03-31 07:15, or choose another column.",
    "repeated_places": "{n:,} rows repeat a place, which counts once.",
    # Traffic
    "measure": "What do the cells hold?",
    "measure_unsaid": "Its columns look like stations, but nothing says what was measured.",
    "measure_column": "column of volumes, speeds, travel times or precipitation",
    "probe_column": "column of travel times or speeds",
    "roads": "Roads to read (I-5, 405 or all)",
    "no_road": "{file} has no readings on {roads:list}. Name another road.",
    "repeats": "What are rows that share a place and a time?",
    "differ": "Readings differ at {n:# time}, such as {example}.",
    "parts": "Rows that share a place and a time were taken as parts of one reading.",
    "long_interval": "Readings are kept at {minutes} minutes, the longest interval in the files.",
    "too_many": Advised(
        "{file} takes the study past {most:,} intervals of readings.",
        "Keep one corridor: name its road under each file, or export less.",
        "Keep one corridor: name its road with --answer roads=I-5, or export less.",
    ),
    "no_lengths": "{file} has speeds but no travel times, and no file gives its segments' lengths. "
    "Add the identification file that came with it.",
    # Events
    "no_ends": Advised("No column of ends or durations was found.", "If there is one, choose it."),
    "whole_days": "The log has dates without times, so each event takes its whole days.",
    "lanes_described": "Where no lanes blocked are logged, they were taken from the description.",
    "no_lanes": "The log does not say how many lanes were blocked.",
    "worst": "Which severity is the worst?",
    "severity_described": "Where no severity is logged, it was taken from the type or description.",
    "covers": "Dates covered (from..to, or auto)",
    "bad_covers": "{file}: write the dates covered like 2024-01-01..2024-12-31, not {given!r:.60}.",
    # Weather
    "rain_column": lambda isd: "column of precipitation" + " (AA1)" * isd,
    "no_rain": "{file} has no reading of precipitation. Use another file, or remove it.",
    "no_offset": "{file} has lost its utc_offset_seconds. Download it again.",
    "mesonet_clock": Advised(
        "The Mesonet's usual clock, UTC, was assumed.", "If you ordered another, choose it."
    ),
    "daily": "These are daily totals: they cannot say which hours were wet.",
    "rain_starts": "Each time was taken as the start of the interval in which its rain fell.",
    "totals": "What does a report give?",
    "extra_reports": "It has extra reports between its hourly ones.",
    "blanks_dry": "The station reports precipitation only when there is some: blanks are dry.",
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
