"""Inputs bound to a path: a setting, which is saved, or a "view." option, which is not.

assets/page.js reports a control whose value differs from the one that it was shown with.
Emptying a control restores its setting's default.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar

import dash_mantine_components as dmc
from dash import html
from pydantic_core import to_jsonable_python

from scenarist.analysis.settings import SettingPath, path_parts
from scenarist.analysis.stages import Study
from scenarist.analysis.units import Unit
from scenarist.presentation.clicks import Runs, Sets

OPTION = "view"
REFUSAL = "refusal"  # the option that counts up whenever a change is refused
Choices = Mapping[Any, str] | Iterable[str]
Item = TypeVar("Item")
Look = Literal["primary", "secondary", "quiet"]


class Controls:
    """What a `View` offers: each control shows the value at its path."""

    study: Study[Any]
    options: Mapping[str, Any]

    def select(
        self, path: SettingPath, label: str, choices: Choices, *, default: Any = None, **more: Any
    ) -> Any:
        """One choice. `default` is shown while nothing is set; with a placeholder it clears."""
        data = _data(choices)
        chosen = _known(self._current(path, None), data)
        value, clearable = chosen or _known(default, data), "placeholder" in more and bool(chosen)
        more = {"searchable": len(data) > 25, "clearable": clearable, **more}
        more["clearButtonProps"] = {"aria-label": f"Clear {label}"}
        return _bound(dmc.Select, path, label, value, data=data, allowDeselect=False, **more)

    def paged(
        self, option: str, label: str, items: Sequence[Item], size: int
    ) -> tuple[Sequence[Item], Any]:
        """The page of `items` in view, and the control that turns to another if there is one."""
        firsts = range(0, len(items), size)
        pages = {
            str(first): f"{first + 1:,} to {min(first + size, len(items)):,}" for first in firsts
        }
        first = int(asked) if (asked := self.options.get(option)) in pages else 0
        turn = self.select((OPTION, option), label, pages, default=0, bare=True)
        return items[first : first + size], turn if len(pages) > 1 else None

    def segmented(
        self, path: SettingPath, label: str, choices: Choices, *, default: Any = None
    ) -> Any:
        """One of a few choices, all in sight."""
        data = _data(choices)
        value = _known(self._current(path, default), data) or _known(default, data)
        control = dmc.SegmentedControl(data=data, **_binding(path, label, value))
        return _labelled(label, control)

    def multi_select(
        self,
        path: SettingPath,
        label: str,
        choices: Choices,
        *,
        default: Iterable[Any] = (),
        **more: Any,
    ) -> Any:
        values = self.ticked(path, default)
        data = _data(choices)
        data += _data(value for value in values if _known(value, data) is None)
        return _bound(dmc.MultiSelect, path, label, values, data=data, searchable=True, **more)

    def tags(self, path: SettingPath, label: str, **more: Any) -> Any:
        """A list of typed values, such as dates."""
        return _bound(dmc.TagsInput, path, label, self.ticked(path), **more)

    def ticks(
        self, path: SettingPath, label: str, choices: Choices, *, default: Iterable[Any] = ()
    ) -> Any:
        """Any of a few choices, all in sight, so that none moves as another is ticked."""
        boxes = [dmc.Checkbox(size="xs", **choice) for choice in _data(choices)]
        values = self.ticked(path, default)
        return _bound(dmc.CheckboxGroup, path, label, values, children=boxes, className="ticks")

    def ticked(self, path: SettingPath, default: Iterable[Any] = ()) -> list[str]:
        return [str(value) for value in self._current(path, None) or default]

    def text(
        self, path: SettingPath, label: str, *, default: str | None = None, **more: Any
    ) -> Any:
        return text_field(path, label, str(self._current(path, default or "")), **more)

    def number(
        self,
        path: SettingPath,
        label: str,
        *,
        default: float | None = None,
        unit: Unit | None = None,
        **more: Any,
    ) -> Any:
        """With a unit, the value is shown and typed in it, and saved in the one it is held in."""
        factor = unit.factor if unit else 1
        held = self._current(path, default)
        value: Any = "" if held is None else float(f"{held * factor:.10g}")
        if value and self._current(path, None) is None:  # worked out, to more digits than matter
            value = round(value) if abs(value) >= 1000 else float(f"{value:.4g}")
        label = f"{label} ({unit.label})" if unit else label
        more = {"debounce": True, "hideControls": True, **more}
        control = _bound(dmc.NumberInput, path, label, value, factor, **more)
        # One that has been set back drops what is typed next, so a new id has it built afresh.
        control.id["value"] += f"-{self.options.get(REFUSAL, 0)}"
        return control

    def switch(self, path: SettingPath, label: str, *, default: bool = False, **more: Any) -> Any:
        binding = _binding(path, label, bool(self._current(path, default)), prop="checked")
        return dmc.Switch(label=label, **binding, **more)

    def _current(self, path: SettingPath, default: Any) -> Any:
        first, *rest = path_parts(path)
        value = (
            self.options.get(".".join(rest)) if first == OPTION else self.study.settings.at(path)
        )
        return to_jsonable_python(default if value is None else value, fallback=str)


def text_field(path: SettingPath, label: str, value: str, **more: Any) -> Any:
    """For what is not a setting, such as a study's name."""
    return _bound(dmc.TextInput, path, label, value, debounce=True, **more)


def button(
    label: str, action: str, argument: str = "", look: Look = "secondary", **more: Any
) -> Any:
    """Runs one of the step's actions. A double click runs it once, unless `repeats=True`."""
    click = Runs(action, argument, more.pop("repeats", False))
    return command_button(label, click.command(), look, **more)


def set_button(
    label: str, changes: Mapping[Any, Any], look: Look = "secondary", **more: Any
) -> Any:
    """Gives settings or options new values, all in one undo step."""
    command = Sets(changes).command() | ({"repeats": True} if more.pop("repeats", False) else {})
    return command_button(label, command, look, **more)


def command_button(label: Any, command: Mapping[str, Any], look: Look, **more: Any) -> Any:
    """With `keyboard="Enter"` or "Escape", that key in a text field of its row presses it.

    Where many have the same label, `of` tells a screen reader what this one acts on.
    """
    if target := more.pop("of", None):
        more["aria-label"] = f"{label} {target}"
    more["data-command"] = json.dumps(command)
    if "keyboard" in more:
        more["data-key"] = more.pop("keyboard")
    return html.Button(label, type="button", className=f"button {look}", **more)


def _data(choices: Choices) -> list[dict[str, str]]:
    pairs = choices.items() if isinstance(choices, Mapping) else ((c, c) for c in choices)
    labels = {str(value): str(label) for value, label in pairs}
    return [{"value": value, "label": label} for value, label in labels.items()]


def _known(value: Any, data: list[dict[str, str]]) -> str | None:
    return str(value) if any(choice["value"] == str(value) for choice in data) else None


def _bound(
    widget: Callable[..., Any],
    path: SettingPath,
    label: str,
    value: Any,
    factor: float = 1,
    **more: Any,
) -> Any:
    if "description" in more:
        more["inputWrapperOrder"] = ["label", "input", "description"]
    # A control in a table has its column's heading, and needs no label in sight.
    named = {"aria-label": label} if more.pop("bare", False) else {"label": label}
    typed = widget in (dmc.TextInput, dmc.NumberInput)
    return widget(**named, **_binding(path, label, value, "value", factor, typed), **more)


def _binding(
    path: SettingPath,
    label: str,
    value: Any,
    prop: str = "value",
    factor: float = 1,
    typed: bool = False,
) -> dict[str, Any]:
    binding = {"path": path_parts(path), "shown": value, "factor": factor, "typed": typed}
    # Hexadecimal, because Dash splits and matches ids as text and a path may hold anything.
    name = json.dumps([path_parts(path), label]).encode().hex()
    return {"id": {prop: name}, prop: value, "data-binding": json.dumps(binding)}


def _labelled(label: str, control: Any) -> Any:
    parts = [html.Div(label, className="field-label"), control]
    return html.Div(parts, className="field", role="group", **{"aria-label": label})
