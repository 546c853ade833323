"""The way out of an error, even when it hides the control that caused it."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.settings import Settings
from scenarist.components.controls import command_button, set_button
from scenarist.components.layout import folded
from scenarist.components.tables import table

Address = tuple[str, ...]
_ELSEWHERE = ("units", "reading")  # their controls are never hidden
_LONGEST_VALUE = 60


def remedies(cause: Note, settings: Settings, can_undo: bool) -> list[Any]:
    """Buttons that reset the setting which the error names, or take back the last change."""
    blamed = [
        path
        for path in _chosen(settings)
        if any(f"{name}.".startswith(f"{'.'.join(path)}.") for name in _named(cause))
    ]
    resets = [set_button(f"Reset “{_words(path[-1])}”", {path: None}) for path in blamed[:2]]
    undo = command_button("Undo the last change", {"undo": True}, "secondary")
    return [*resets, undo] if can_undo else resets


def chosen_settings(settings: Settings) -> Any:
    """All that differs from its default, each with a button that restores it."""
    rows = []
    for path, value in _chosen(settings).items():
        name = ": ".join(map(_words, path))
        reset = set_button("Reset", {path: None}, "quiet", of=name)
        rows.append((name, _brief(value), reset))
    listing = table(pd.DataFrame(rows, columns=["Setting", "Your choice", "Action"]))
    return (
        folded("Your choices in this study, any of which you can reset", listing) if rows else None
    )


def _chosen(settings: Settings, above: Address = ()) -> dict[Address, Any]:
    chosen: dict[Address, Any] = {}
    for name, field in type(settings).model_fields.items():
        value, default = getattr(settings, name), field.get_default(call_default_factory=True)
        if name in _ELSEWHERE or value == default:
            continue
        if isinstance(default, Settings):
            chosen |= _chosen(value, (*above, name))
        else:
            chosen[*above, name] = value
    return chosen


def _named(cause: Any) -> Iterator[str]:
    if isinstance(cause, Note):
        yield from filter(None, [cause.setting])
        yield from _named(list(cause.values.values()))
    elif isinstance(cause, list | tuple):
        for each in cause:
            yield from _named(each)


def _words(name: str) -> str:
    return name if len(name) == 1 else name.replace("_", " ").capitalize()


def _brief(value: Any) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    parts = list(value) if isinstance(value, list | tuple | Mapping) else [value]
    if any(isinstance(part, Settings) for part in parts):
        return f"{len(parts)} made"
    text = ", ".join(map(str, parts)) or "None"
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
