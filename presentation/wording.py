"""Counts, lists and names as they are written in a sentence."""

from collections.abc import Iterable

_COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[object], most: int = 8, joiner: str = "and") -> str:
    """'a, b and c', cut short after `most` names."""
    words = [str(name) for name in names]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def lowered(phrase: str) -> str:
    """A title as it reads inside a sentence. An initial abbreviation, such as GPS, is kept."""
    return phrase if phrase[1:2].isupper() else phrase[:1].lower() + phrase[1:]


def capitalised(phrase: str) -> str:
    """A phrase as it reads at the start of a sentence."""
    return phrase[:1].upper() + phrase[1:]


def direction_name(direction: str) -> str:
    return f"{_COMPASS[direction]}bound" if direction in _COMPASS else direction
