"""What describes an export format."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from scenarist.analysis.readers.roles import squashed
from scenarist.analysis.readers.table import InputTable


@dataclass(frozen=True)
class Format:
    name: str
    content: str  # a key of layouts.LAYOUTS
    # Column names that it always has, separated by commas; "a|b" is either. For a format with no
    # header, the names to give its columns.
    columns: str
    # Role to column name, where the usual names would miss it; "" where they would mislead.
    roles: Mapping[str, str] = field(default_factory=dict)
    # Answers that the format settles, by question key, and other facts such as its "zone".
    states: Mapping[str, str] = field(default_factory=dict)
    # Further such facts, from one file's title rows or first values.
    inspect: Callable[[InputTable], Mapping[str, str]] | None = None
    title: str = ""  # text that always stands above its header
    row: str = ""  # with no header: a pattern for a row, its cells joined by commas
    widths: tuple[int, ...] = ()  # of fixed-width fields

    def fits(self, table: InputTable) -> bool:
        if self.row:
            rows = [",".join(row) for row in table.head[:20]] if table.header.row is None else []
            return sum(bool(re.fullmatch(self.row, row)) for row in rows) > len(rows) / 2
        present = {squashed(column) for column in table.columns}
        return squashed(self.title) in squashed(title_text(table)) and all(
            present & set(map(squashed, names.split("|"))) for names in self.columns.split(",")
        )


def title_text(table: InputTable) -> str:
    """What stands above the header or on a workbook's description sheet, a line to a row."""
    rows = (*table.header.title, *table.grid.description)
    return "\n".join(",".join(cell for cell in row if cell) for row in rows)


def found_in(text: str, **patterns: str) -> dict[str, str]:
    """The first group of each pattern that the text has."""
    matches = {key: re.search(pattern, text, re.IGNORECASE) for key, pattern in patterns.items()}
    return {key: match[1].strip() for key, match in matches.items() if match}
