"""The Look up step: the zone of a new site."""

from typing import Any

from scenarist.analysis.climate.parameters import Parameter
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, fields, finding, folded, message, row, stack
from scenarist.components.step import Step, View
from scenarist.presentation.climate import findings, maps, tables
from scenarist.presentation.messages import worded


def _finding(view: View[ClimateStudy]) -> Any:
    """One heading and one line, whatever is known, so that the form below stays put."""
    matches = view.study.site.matches
    if not matches:
        return finding(
            "Look up the zone of a new site.", "Give its position, its climate, or both."
        )
    return finding(" ".join(map(findings.site_finding, matches)), worded(matches[-1].basis))


def _form(view: View[ClimateStudy]) -> Any:
    position = fields(
        view.text("site.latitude", "Latitude"),
        view.text("site.longitude", "Longitude"),
    )
    climate = fields(*(_value(view, parameter) for parameter in view.study.matrix.used))
    clear = row(controls.set_button("Clear the site", {"site": None}, "quiet"))
    return columns(
        card("By location", position, note="As 39.74 and 104.99 W, or paste both in one."),
        card("By climate", climate, note="Long-term yearly means. Any that you know.", tools=clear),
        widths=(2, 3),
    )


def _value(view: View[ClimateStudy], parameter: Parameter) -> Any:
    units, path = view.study.settings.units, ("site", "climate", parameter.key)
    shown = ""
    if typed := view.study.settings.at(path):
        held = parameter.unit(typed.units).held(typed.value)
        shown = f"{round(parameter.unit(units).shown(held), 3):z.10g}"
    return controls.text_field(path, parameter.heading(units), shown)


def _cautions(view: View[ClimateStudy]) -> Any:
    found = view.study.site
    said = [message(worded(m.caution), tone="warning") for m in found.matches if m.caution]
    for note in found.unused:
        forget = None
        if name := note.values.get("name"):
            forget = controls.set_button("Forget it", {("site", "climate", name): None}, "quiet")
        said.append(message(worded(note), forget, tone="warning"))
    return stack(*said) if said else None


def _matches(view: View[ClimateStudy]) -> Any:
    if not (matches := view.study.site.matches):
        return None
    nearest = (show_block(tables.nearest_table(view.study, match)) for match in matches)
    return stack(
        chart_card(maps.site_map(view.study, matches[-1].zone)),
        folded("The stations that this rests on", *nearest),
    )


STEP = Step("look-up", "Look up", _finding, _form, _cautions, _matches)
