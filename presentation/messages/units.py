"""The units of a file's columns."""

from scenarist.presentation.messages import Messages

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
    "scaled": "{column} was read as single vehicles. If it is not, multiply it out first.",
    "one_lane": "{column} is for one lane, and no column gives the number of lanes.",
    "volumes_either_way": "This format gives volumes either way, and does not say which.",
}
CHOICES = {"question": NAMES, "volumes": NAMES}
