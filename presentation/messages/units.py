"""The units of a file's columns."""

from scenarist.presentation.messages import Messages
from scenarist.presentation.wording import listed

# By the keys of analysis.units. Any other key, such as "mph" or "seconds", is its own name.
NAMES = {
    "kmh": "km/h", "mps": "m/s", "mi": "miles", "km": "kilometres", "m": "metres", "ft": "feet",
    "in": "inches", "mm": "millimetres", "cm": "centimetres",
    "hundredths-in": "hundredths of an inch", "tenths-mm": "tenths of a millimetre",
    "fraction": "a fraction of 1", "count": "vehicles in the interval",
    "per-hour": "vehicles an hour", "vph": "vehicles an hour", "s": "seconds", "min": "minutes",
    "running": "a counter's running total", "as-named": "a rate over that time", "fps": "ft/s",
    "min/mi": "minutes a mile", "min/km": "minutes a kilometre",
}  # fmt: skip


def _at(stations: list[str]) -> str:
    return f" at {listed(stations, 4)}" if stations else ""


MESSAGES: Messages = {
    "question": "What unit is {column} in?",
    "unstated": "Nothing in the file gives the unit of {column}.",
    "assumed": lambda column, unit: (
        f"{column} states no unit, and was read as {NAMES.get(unit, unit)}."
    ),
    "borne_out": lambda key, unit: (
        f"The {key.removesuffix('_unit')}s state no unit, and were read as "
        f"{NAMES.get(unit, unit)}, which the files' places, times or other units bear out."
    ),
    "mixed": "{file}: {column} gives more than one unit of speed. Save a file for each unit.",
    "volumes": "What unit are the volumes in?",
    "like_totals": "The values of {column} hardly ever fall.",
    "like_rates": "The values of {column} look like hourly rates, not counts.",
    "count_or_rate": "The values of {column} could be counts or hourly rates.",
    "vehicles_in": "How many vehicles is 1 in {column}?",
    "depth_in": "How many millimetres is 1 in {column}?",
    "no_factor": "{file}: {key} is a number above 0, such as 0.5, not {got!r:.40}.",
    "speed_form": "What does {column} hold?",
    "no_speeds": "Its figures do not look like plain speeds.",
    "speed_mix": "What units are the speeds in?",
    "outruns": lambda stations: (
        f"Speeds{_at(stations)} are 1.6 times the others', as km/h would be."
    ),
    "too_fast": lambda stations: f"Speeds{_at(stations)} are usually over 90, too fast for mph.",
    "speeds_step": lambda stations, time: (
        f"Around {time}, speeds{_at(stations)} change by the ratio of km/h to mph."
    ),
    "one_lane": "{column} is for one lane, and no column gives the number of lanes.",
    "volumes_either_way": "This format gives volumes either way, and does not say which.",
}
_BRIEF = NAMES | {
    "hundredths-in": "0.01 inch", "tenths-mm": "0.1 mm", "count": "plain counts",
    "running": "a running total", "as-named": "the named rate", "min/km": "minutes a km",
}  # fmt: skip
CHOICES = {
    "question": _BRIEF,
    "volumes": _BRIEF,
    "speed_mix": {"convert": "Km/h among mph", "as-written": "All in one unit"},
    "speed_form": {
        "plain": "Speeds",
        "tenths": "Speeds × 10",
        "hundredths": "Speeds × 100",
        "thousandths": "Speeds × 1000",
        "sum": "Sums of speeds",
    },
}
