"""A report's blocks on the page, so that the screen and the document share one description."""

from collections.abc import Iterable
from typing import Any

from dash import html

from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, stack
from scenarist.components.tables import table
from scenarist.presentation.blocks import Block, Bullets, Heading, Listing, Table
from scenarist.presentation.charts import Chart


def show_blocks(blocks: Iterable[Block]) -> Any:
    return stack(*map(show_block, blocks))


def show_block(block: Block, tools: Any = None) -> Any:
    """A table or a chart gets a card, with `tools` beside its title."""
    match block:
        case str():
            return html.P(block) if block else None
        case Heading():
            return (html.H2 if block.level == 1 else html.H3)(block.text, className="section")
        case Bullets():
            return bullets(block.items)
        case Table():
            cells = table(block.frame, block.formats, block.marked)
            return card(block.title, cells, note=block.note, tools=tools)
        case Listing():
            return html.Pre(block.text, className="listing")
        case Chart():
            return chart_card(block, tools)
    return None
