"""Reading files of climate values."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "monthly": "{file} is not used: it is monthly, and the study takes annual tables.",
    "no_stations": "{file} is not used: it has no stations.",
    "no_values": "{file} is not used: it has no climate values.",
    "of_values": "column of climate values, such as mean temperature",
    "no_years": "{file}: {column} holds no years, but cells such as {cell!r:.40}. Write years "
    "with four digits, or choose another column.",
    "rows_skipped": "Skipped: {n:# row} with no station or no year.",
    "no_position": "Not a position in degrees: {n:# row}.",
    "west": "Longitudes are taken to be west: LTPP's sections are in North America.",
    "no_data": "Read as missing: {n:# value} such as -9999.",
    "impossible": "Read as missing: {n:# impossible value} of {column}.",
    "too_large": "{column} is too large for its unit. Check it before using the profiles.",
    "further": "Taken as further parameters, in their own units: {columns:list}.",
    "not_climate": "Not climate parameters: {columns:list}.",
    "temperature_unit": "What are temperatures in?",
    "depth_unit": "What are precipitation and snow in?",
    "wind_unit": "What is wind speed in?",
    "assumed": lambda column, key, system: (
        f"{column} states no unit; it is taken to be in {CHOICES[key][system]}."
    ),
}
CHOICES: dict[str, dict[str, str]] = {
    "temperature_unit": {"metric": "°C", "us": "°F"},
    "depth_unit": {"metric": "mm", "us": "inches"},
    "wind_unit": {"metric": "m/s", "us": "mph"},
}
