"""The kinds of study on offer, the main one first and largest."""

from collections.abc import Sequence
from typing import Any

from dash import html

from scenarist.components.controls import command_button
from scenarist.components.layout import card, row, stack, tiles
from scenarist.workspace.kinds.kind import Kind

_PROMISES = (
    ("Drop your files", "Detectors, incidents and weather, as your agency exports them."),
    ("See what causes the delay", "The bottlenecks, and a few real days that stand for the year."),
    ("Leave with a memo", "A model of each day, and what each alternative is worth."),
)


def main_offer(offer: Kind[Any]) -> Any:
    words = [html.H1(offer.title), html.P(offer.purpose), _buttons(offer, main=True)]
    path = [html.Li([html.Strong(step), html.Span(detail)]) for step, detail in _PROMISES]
    return html.Section([html.Div(words), html.Ol(path)], className="hero")


def other_offers(offers: Sequence[Kind[Any]]) -> Any:
    cards = [card(offer.title, _buttons(offer, main=False), note=offer.purpose) for offer in offers]
    listing = html.Div(tiles(*cards, width=230), className="offers")
    return stack(html.H2("Other studies", className="section"), listing)


def _buttons(offer: Kind[Any], *, main: bool) -> Any:
    new = command_button(
        "New study",
        {"new": offer.key},
        "primary" if main else "secondary",
        **{"aria-label": f"New study: {offer.title}"},
    )
    example = command_button(
        "Open a simulated example" if main else "Example",
        {"example": offer.key},
        "secondary" if main else "quiet",
        **{"aria-label": f"Open a simulated example: {offer.title}"},
    )
    return row(new, example if offer.example else None)
