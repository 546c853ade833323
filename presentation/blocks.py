"""A report as plain data: headings, text, tables and charts.

`exports.document` writes it, and `components.blocks` shows it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from scenarist.analysis.inputs import InputFile
from scenarist.presentation.cells import Formats
from scenarist.presentation.charts import Chart


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1
    new_page: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    title: str
    frame: pd.DataFrame  # its column names are the headings
    formats: Formats | None = None
    note: str = ""
    marked: Collection[int] = ()  # rows to highlight on the screen


@dataclass(frozen=True)
class Listing:
    """Text in a fixed-width font, line for line."""

    text: str


# A string is a paragraph, and None is skipped.
Block = str | Heading | Bullets | Table | Listing | Chart | None


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    blocks: Sequence[Block]
    author: str = ""
    template: InputFile | None = None  # a Word file whose styles it takes
