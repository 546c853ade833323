"""Format 1 read files on guesses without asking, and took no account of weather words."""

from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    reading = settings.setdefault("reading", {})
    reading["weather_words"] = False
    every_file = reading.setdefault("files", {}).setdefault("*", {})
    every_file.setdefault("answers", {})["confirm"] = "yes"
    return settings
