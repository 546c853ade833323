"""Format 1 read files on guesses without asking, and took no account of weather words."""

from collections.abc import Iterable
from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    reading = settings.setdefault("reading", {})
    reading["weather_words"] = False
    every_file = reading.setdefault("files", {}).setdefault("*", {})
    every_file.setdefault("answers", {})["confirm"] = "yes"
    return settings


def for_these_files(settings: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """A saved study vouches for the files that it has, and not for those added to it later."""
    files = settings.get("reading", {}).get("files", {})
    if files.get("*", {}).get("answers", {}).pop("confirm", None):
        for name in names:
            files.setdefault(name, {}).setdefault("answers", {})["confirm"] = "yes"
        if not any(files["*"].values()):
            del files["*"]
    return settings
